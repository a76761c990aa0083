"""The course's data. Each function reads a small file and returns a new table.

Nothing is downloaded. `data/README.md` gives each file's origin, credit and terms.
"""

import numpy as np
import pandas as pd

from course_lib.paths import DATA

__all__ = [
    "ames",
    "anscombe",
    "antigen_test",
    "boston",
    "compas",
    "computing_jobs",
    "flights",
    "hotel_bookings",
    "kidney_tumours",
    "loans",
    "respiratory",
    "sms_answers",
    "sms_spam",
    "spam_predictions",
    "stock_index",
    "train_riders",
    "wages",
]


def sms_spam() -> pd.DataFrame:
    """Text messages, mostly from the UK and Singapore, published in 2011. One row a message.

    - `text`: the message. `[#]`, `[email]` and `[link]` stand for a hidden number or address.
    - `is_spam`: 1 for spam, 0 for a real message.

    Repeated and obscene messages were removed by rule. Some flirting and rudeness remain.
    """
    return _read("sms_spam.csv")


def spam_predictions() -> pd.DataFrame:
    """What lesson 03's filter said of the messages that it was not trained on. One row a message.

    - `text`, `is_spam`: as in `sms_spam()`.
    - `is_flagged`: 1 if the filter called the message spam, otherwise 0.
    """
    return _read("spam_predictions.csv")


def antigen_test() -> pd.DataFrame:
    """A rapid COVID test against the laboratory's PCR test. One row a pair of swabs.

    - `symptoms`: True if the person had symptoms when the swabs were taken.
    - `pcr`: the laboratory's result, which we take as the truth. 1 is positive, 0 negative.
    - `antigen`: the rapid test's result. 1 is positive, 0 negative.

    The rows are rebuilt from a study's totals and percentages, so their order means nothing.
    It is one test, at two universities in 2020. It is not medical advice.
    """
    return _expanded("antigen_counts.csv")


def ames() -> pd.DataFrame:
    """House sales in Ames, Iowa, from 2006 to 2010. One row a sale.

    - `price`: the sale price, in US dollars.
    - `living_area`: the living area above ground, in square feet (100 are about 9.3 m²).
    - `year_built`: the year in which the house was built.
    - `basement_area`: the area of the basement, in square feet. 0 if there is none.
    - `garage_cars`: how many cars fit in the garage. 0 if there is none.
    - `lot_area`: the area of the land, in square feet.
    """
    return _read("ames.csv")


def boston() -> pd.DataFrame:
    """House values around Boston in 1970. One row a census district, not a house.

    - `CRIM`: crimes per person in the town.
    - `ZN`: the percentage of housing land set aside for plots over 25,000 square feet.
    - `INDUS`: the percentage of the town's land used by businesses other than shops.
    - `CHAS`: 1 if the district borders the Charles River, otherwise 0.
    - `NOX`: nitrogen oxides in the air, in parts per 10 million.
    - `RM`: the mean number of rooms in a home.
    - `AGE`: the percentage of owner-occupied homes that were built before 1940.
    - `DIS`: a weighted distance to five centres of employment (no unit is given).
    - `RAD`: an index of access to the main roads into Boston.
    - `TAX`: the property tax, in dollars per $10,000 of value.
    - `PTRATIO`: pupils per teacher in the town.
    - `LSTAT`: the percentage of people whom the authors called "lower status". That is a
      loaded label, built from schooling and kind of work.
    - `MEDV`: the median value of owner-occupied homes, in thousands of US dollars.
      It is capped at 50, and 16 districts are at the cap.

    The original has one more column, `B`, which builds in the racist assumption that racial
    segregation raises house prices. It is left out here, and it is why scikit-learn removed
    `load_boston`. Use `ames` for your own work.
    """
    return _read("boston.csv")


def wages() -> pd.DataFrame:
    """Men aged 18 to 70 who worked for pay, from a US survey of March 1988. One row a man.

    - `wage`: his wage, in US dollars a week, at the prices of 1992.
    - `education`: his years of education.
    - `experience`: his age, minus his years of education, minus 6. It can be below 0.
    - `part_time`: 1 if he worked part time, otherwise 0.
    """
    return _read("wages.csv")


def anscombe() -> pd.DataFrame:
    """Anscombe's quartet: four invented sets of 11 points with nearly the same best line.

    - `set`: "I", "II", "III" or "IV".
    - `x`, `y`: the point. They have no units.
    """
    return _read("anscombe.csv")


def computing_jobs(*, prepared: bool = False) -> pd.DataFrame:
    """Jobs sent to a shared computer, and how long they ran. One row a job.

    - `protocol`: the kind of calculation, as a letter.
    - `compounds`: how many compounds (data points) the job works on.
    - `input_fields`: how many input fields (characteristics) it works on.
    - `iterations`: the largest number of rounds that the calculation may take.
    - `num_pending`: how many other jobs were waiting when it was launched.
    - `hour`: the time of launch, in hours after midnight (13.5 is 13:30).
    - `day`: the day of launch, "Mon" to "Sun".
    - `length`: how long it ran: "very fast" (up to 1 minute), "fast" (1 to 5 minutes),
      "moderate" (5 to 30 minutes) or "long" (over 30 minutes).

    With `prepared=True`, the features are ready for a linear model. Each protocol and each day
    becomes a column of 0s and 1s, and the four counts become logarithms, so that none is huge.
    """
    jobs = _read("computing_jobs.csv")
    if prepared:
        counts = ["compounds", "input_fields", "iterations", "num_pending"]
        jobs[counts] = np.log1p(jobs[counts])
        jobs = pd.get_dummies(jobs, columns=["protocol", "day"], dtype=float)
    return jobs


def train_riders() -> pd.DataFrame:
    """People who entered Chicago's Clark and Lake train station, 2001 to 2016. One row a day.

    - `date`: the day. The rows are in order of time.
    - `riders`: how many people entered.
    """
    return _read("train_riders.csv", dates="date")


def flights() -> pd.DataFrame:
    """A sample of the flights from New York in 2013. One row a flight, in order of time.

    - `month`, `hour`: when it was planned to leave. The hour is local, from 5 to 23.
    - `distance`: the distance between the two airports, in miles.
    - `departure_delay`, `arrival_delay`: how many minutes late it left and arrived.
      A negative number means early.

    Flights with no recorded arrival delay, such as cancelled ones, are left out.
    """
    return _read("flights.csv")


def stock_index() -> pd.DataFrame:
    """The DAX, an index of German share prices, 1991 to 1998. One row a working day, in order.

    - `close`: its value at the end of the day, in points.
    """
    return _read("stock_index.csv")


def kidney_tumours() -> pd.DataFrame:
    """Children with Wilms' tumour, a cancer of the kidney, in two US trials. One row a child.

    - `trial`: 3 for the earlier trial, and 4 for the later one.
    - `age_months`: the child's age.
    - `stage`: how far the tumour had spread, from 1 to 4.
    - `unfavourable`: 1 if a central laboratory found the more dangerous kind of cells.
    - `days_followed`: the days until a relapse, or else until the child's record ends.
    - `relapse`: 1 if the cancer came back in that time.

    It is not medical advice.
    """
    return _read("kidney_tumours.csv")


def compas() -> pd.DataFrame:
    """The COMPAS risk score in Broward County, Florida. The rows are rebuilt from published counts.

    - `group`: the defendant's recorded race, "Black" or "white".
    - `rearrested`: 1 if arrested again within two years. That is not the same as a new crime.
    - `flagged`: 1 if the score was medium or high.
    """
    return _expanded("compas_counts.csv")


def sms_answers() -> pd.DataFrame:
    """What two small language models said of lesson 03's test messages. One row an answer.

    - `message`: the message's row number in `sms_spam()`, which has the truth.
    - `wording`: "A" to "F" for six prompts to one model, or "judge" for the other model.
    - `answer`: what the model answered. It is missing where the model wrote nothing.
    - `p_spam`: the weight that the model gave to spam, against a real message, from 0 to 1.
    """
    return _read("sms_answers.csv")


def loans() -> pd.DataFrame:
    """Applications for credit. One row an application. Some values are missing.

    - `years_in_job`, `job`, `home`, `age`: about the person who applied.
    - `records`: 1 if the source notes "records" about the person. It does not say of what.
    - `income`, `expenses`, `assets`, `debt`: the person's money. The source gives no unit.
    - `amount`, `price`, `months`: the loan, the price of what it buys, and its length.
    - `bad`: 1 if the credit was labelled bad, and 0 if good.
    """
    return _read("loans.csv")


def hotel_bookings() -> pd.DataFrame:
    """Stays at a resort hotel in Portugal, July 2016 to August 2017. One row a booking.

    - `arrival`, `days_ahead`, `nights`: the first day, how early it was booked, and its length.
    - `adults`, `children`, `room`, `meals`: the guests, the type of room, and the meals a day.
    - `channel`: how it was booked, such as "direct" or "online agent".
    - `earlier_price`: the usual price at that time of year, which the source took from older stays.
    - `price`: the mean price of a night.
    """
    return _read("hotel_bookings.csv", dates="arrival")


def respiratory() -> pd.DataFrame:
    """A trial of a treatment for a breathing illness. One row a visit, and five visits a patient.

    - `patient`: the patient's number, from 1 to 111.
    - `centre`: where the patient took part, 1 or 2.
    - `treated`: 1 for the treatment, and 0 for a placebo, which has no medicine in it.
    - `sex`, `age`: about the patient. The age is in years.
    - `month`: 0 for the visit at the start of the trial, then 1 to 4.
    - `good`: 1 if the patient's breathing was good at this visit, and 0 if poor.
    """
    return _read("respiratory.csv")


def _read(name: str, dates: str = "") -> pd.DataFrame:
    # Only an empty cell is missing: a message that says "NA" or "None" must stay text.
    return pd.read_csv(
        DATA / name,
        encoding="utf-8",
        parse_dates=dates.split(),
        keep_default_na=False,
        na_values=[""],
    )


def _expanded(name: str) -> pd.DataFrame:
    """One row for each case that the file's last column counts."""
    counts = _read(name)
    cases = counts.pop(counts.columns[-1])
    return counts.loc[counts.index.repeat(cases)].reset_index(drop=True)

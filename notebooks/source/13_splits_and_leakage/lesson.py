# %% [markdown] teaches="cross_validation leakage" part="Your own model" needs="01 05 07 11"
r"""
# 13 · Splits and leakage: was the test fair?

A team builds an app that warns you, on the evening before, that your flight will be late. Its model scores very well on held-out
flights. In real use, it is far worse. The metric was right, and so was the code. What was wrong with the test?

@time

**You will be able to** find a column that is known too late, write a cross-validation, choose a split that fits your data, and
find steps that make a score too good.
"""

# %%
import numpy as np
import pandas as pd

from course_lib import check, datasets, hint, metrics, plots, quiz, solution, widgets

# %% [markdown]
r"""
## When is each column known?

The app is invented, but these flights from New York are real. `month` and `hour` say when a flight was planned to leave. The delays are
in minutes, and a negative delay means early. We call a flight late if it arrives more than <<15>> minutes after the plan.
"""

# %% name="flights"
flights = datasets.flights()
is_late = (flights["arrival_delay"] > 15).to_numpy(dtype=int)
flights.head(3)

# %% [markdown]
r"""
The team removes `arrival_delay`, because it is the answer, and uses the other columns as features. `make_pipeline` joins two steps into one model,
called a **pipeline**: put the features on one scale, then fit. (`solver` only says how the fit is computed.) The score is lesson 05's AUC, for which guessing gives <<0.5>>.
"""

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

model = make_pipeline(StandardScaler(), LogisticRegression(solver="newton-cholesky"))
train, test, late_train, late_test = train_test_split(flights, is_late, random_state=0)


def auc_with(columns):
    model.fit(train[columns], late_train)
    return metrics.roc_auc(late_test, model.predict_proba(test[columns])[:, 1])


team_auc = auc_with(["month", "hour", "distance", "departure_delay"])
print(f"AUC on held-out flights: {team_auc:.2f}")

# %% [markdown] tags=["slide"]
r"""
# Will tomorrow's flight be late?

@output flights

From the first four columns, the AUC on held-out flights is **<<team_auc:.2f>>**.

@notes
The flights are real, and the app is invented. It warns you on the evening before. Late means an arrival delay of more than <<15>> minutes.
Guessing has an AUC of <<0.5>>. Ask who would buy this app.
"""

# %% [markdown] guess="C"
r"""
The app must warn you on the evening before the flight. Which feature makes its test unfair?

- `hour`
- `distance`
- `departure_delay`
- None, because the test flights were held out

@notes
No held-out flight was used in training. Ask somebody to give a reason after the vote.
"""

# %% name="timeline"
planned = ["month", "hour", "distance"]
plots.timeline(
    {"timetable": planned, "take-off": ["departure_delay"], "landing": ["arrival_delay"]},
    predict_after="timetable",
    title="On the evening before, nobody knows the departure delay",
)

# %% [markdown] tags=["reveal"]
r"""
A plane that leaves late usually arrives late, and the model learned that. But on the evening before, the plane has not left.
The table hides this: it was written after the flights, so every column is full.
"""

# %% [markdown] tags=["slide"]
r"""
# A table does not show when each column was filled in

@output timeline

@notes
The table was written after the flights, so every column is full. In real use, everything to the right of the line is still empty.
"""

# %% [markdown]
r"""
We test again, with only what the app will know.
"""

# %% name="honest"
aucs = {"with the departure delay": team_auc, "timetable only": auc_with(planned), "guessing": 0.5}
plots.bars(
    pd.Series(aucs).round(2).to_frame("AUC"),
    title="Most of the lead over guessing came from one column",
)

# %% tags=["build-only"]
honest_auc = auc_with(planned)
assert team_auc > 0.85 and 0 < honest_auc - 0.5 < (team_auc - 0.5) / 2
assert is_late[flights["departure_delay"] > 15].mean() > 0.75

# %% [markdown]
r"""
The AUC is now **<<honest_auc:.2f>>, not <<team_auc:.2f>>**. The higher score came from **leakage**: the training or the test uses information that the model will not have in real use.
Holding out rows did not help, because the held-out rows had the same column.

The column itself is not wrong. An app for people who wait at the other airport could use it, because they ask after take-off.
So first say **when** the prediction is made. Then ask of each column: would I have this value at that moment?

A test is a practice run of the real use. If the practice is easier than the use, the score is too good. The rest of this lesson finds other ways in which that happens.
"""

# %% [markdown] tags=["slide"]
r"""
# Leakage is information that real use will not have

@output honest

@notes
Ask whether another split would have shown the fault. No: the held-out rows have the same column. Then ask for an app that may use it: one that
answers after take-off. The rule is to name the moment of the prediction, and ask of each column whether it is known by then.
"""

# %%
quiz("q13_known_when")

# %% tags=["build-only"]
days, fold = np.array([2, 4, 3, 5, 6, 10]), np.array([1, 1, 2, 2, 3, 3])
parcel_errors = [np.abs(days[fold == n] - days[fold != n].mean()).mean() for n in (1, 2, 3)]
assert parcel_errors == [3, 1.5, 4.5]

# %% [markdown]
r"""
## Hold out every row once

Our test used only a quarter of the flights, and another quarter would give another score. We can test on every row, if the rows take turns.

We cut the rows into parts, called **folds**. In each **round**, we hold out one fold, and train a new model on the others. This is **cross-validation**.

Here are the delivery times of six invented parcels, in days. The model predicts the mean of its training data. The bold fold is held out.

| Round | Fold 1 | Fold <<"2">> | Fold <<"3">> | Prediction | MAE |
|---|---|---|---|---|---|
| 1 | **<<days[0]>>, <<days[1]>>** | <<days[2]>>, <<days[3]>> | <<days[4]>>, <<days[5]>> | <<days[2:].mean()>> | <<parcel_errors[0]>> |
| <<"2">> | <<days[0]>>, <<days[1]>> | **<<days[2]>>, <<days[3]>>** | <<days[4]>>, <<days[5]>> | <<days[fold != 2].mean()>> | <<parcel_errors[1]>> |
| <<"3">> | <<days[0]>>, <<days[1]>> | <<days[2]>>, <<days[3]>> | **<<days[4]>>, <<days[5]>>** | <<days[:4].mean()>> | <<parcel_errors[2]>> |

In round 1, the model trains on the last four parcels, and predicts their mean, <<days[2:].mean()>>. Its errors on the held-out parcels are
<<days[2:].mean() - days[0]>> and <<days[2:].mean() - days[1]>> days, so its MAE is <<parcel_errors[0]>>.

Each parcel is predicted once, by a model that did not train on it. The cross-validated MAE is the mean of the three
rounds: <<np.mean(parcel_errors):.0f>> days. The three models serve only for this test. For real use, you train one more on all the rows.
"""

# %% [markdown] tags=["slide"]
r"""
# Cross-validation holds out every row once

| Round | Fold 1 | Fold <<"2">> | Fold <<"3">> | Prediction | MAE |
|---|---|---|---|---|---|
| 1 | **<<days[0]>>, <<days[1]>>** | <<days[2]>>, <<days[3]>> | <<days[4]>>, <<days[5]>> | <<days[2:].mean()>> | <<parcel_errors[0]>> |
| <<"2">> | <<days[0]>>, <<days[1]>> | **<<days[2]>>, <<days[3]>>** | <<days[4]>>, <<days[5]>> | <<days[fold != 2].mean()>> | <<parcel_errors[1]>> |
| <<"3">> | <<days[0]>>, <<days[1]>> | <<days[2]>>, <<days[3]>> | **<<days[4]>>, <<days[5]>>** | <<days[:4].mean()>> | <<parcel_errors[2]>> |

The bold fold is held out. The model predicts the mean of the others.

@notes
These are the delivery times of six invented parcels, in days. Work the first round on the board, and let the room do the second.
The cross-validated MAE is the mean of the last column, <<np.mean(parcel_errors):.0f>> days.
"""

# %% [markdown] exercise="two_folds"
# ### Your turn: two folds

# %% [markdown]
r"""
### Your turn: write a cross-validation

`values` is a NumPy array. `fold` is an array with each row's fold number, and `np.unique(fold)` gives each number once. There are at least two
folds, all of the same size. The model predicts the mean of its training data. Return its cross-validated MAE.
"""


# %% answer="cross_validated_error"
def cross_validated_error(values, fold):
    ### BEGIN SOLUTION
    errors = []
    for number in np.unique(fold):
        training, held_out = values[fold != number], values[fold == number]
        errors.append(np.mean(np.abs(held_out - training.mean())))
    return np.mean(errors)
    ### END SOLUTION


# %% [markdown]
r"""
`cross_val_score` runs the same loop for any model, and gives one score for each round. A **splitter** chooses the folds: `KFold` with `shuffle=True` chooses them at random.
"""

# %% name="five"
from sklearn.model_selection import KFold, cross_val_score

at_random = KFold(5, shuffle=True, random_state=0)
cross_val_score(model, flights[planned], is_late, cv=at_random, scoring="roc_auc").round(2)

# %% tags=["build-only"]
five = cross_val_score(model, flights[planned], is_late, cv=at_random, scoring="roc_auc")
leaky = cross_val_score(model, flights.iloc[:, :4], is_late, cv=at_random, scoring="roc_auc")
assert leaky.min() > 0.85

# %% [markdown]
r"""
Their mean is <<five.mean():.2f>>, and it rests on all <<len(flights):,>> flights. With the departure delay, it would be <<leaky.mean():.2f>>. Cross-validation makes a score depend less on luck. It does not remove a leak.
"""

# %% [markdown] tags=["slide"]
r"""
# Cross-validation reduces luck, but removes no leak

| Flights, five random folds | Mean AUC |
|---|---|
| With the departure delay | <<leaky.mean():.2f>> |
| Timetable only | <<five.mean():.2f>> |
| Guessing | <<0.5>> |

`cross_val_score(model, X, y, cv=KFold(...))` runs the rounds for you.

@notes
Each of the <<len(flights):,>> flights was held out once. Ask how many models were trained for one row of the table: five.
"""

# %%
quiz("q13_rounds")

# %% [markdown] tags=["stop"]
# It splits real data by group and by time.

# %% [markdown]
r"""
## Three kinds of split

A **split** is the choice of which rows to hold out. Rows often come in **groups**, such as several scans of one patient, or near copies of one spam text. Rows also have an order in time.

- A **random split** ignores both.
- A **split by group** holds out whole groups.
- A **split by time** trains on earlier rows, and holds out the rows that come next.

Move the slider through the rounds. Which split never puts one group on both sides? Which never trains on a later row?
"""

# %%
widgets.splits(folds=4, groups=8)

# %% [markdown] tags=["slide"]
r"""
# Each kind of split holds out different rows

@output

@notes
The rows are invented. A letter is a group, such as a patient, and time runs to the right. Move through the rounds, and ask which counts stay at 0.
A split by group never trains on a held-out group. A split by time never trains on a later row. Neither does the job of the other.
"""

# %% [markdown] extra_minutes=5
r"""
The random split breaks both rules, and that can leak. A model that has trained on one scan of a patient can recognise the patient in the next scan, and repeat the label. So it scores well on a random split,
even if it knows nothing about the illness. On a new patient, it fails.

## New groups

We flag the long jobs on a shared computer. A miss costs <<10>>, and a false alarm costs 1, so we use a low threshold. Each job belongs to one of
<<datasets.computing_jobs()["protocol"].nunique()>> **protocols**, or kinds of calculation. These are our groups.

`get_dummies` makes a column of 0s and 1s for each text value, and `log1p` makes large amounts smaller. `GroupKFold` keeps each group inside one fold. `cross_val_predict` gives each row's
prediction from the round in which it was held out.
"""

# %%
from sklearn.model_selection import GroupKFold, cross_val_predict

jobs = datasets.computing_jobs()
is_long = (jobs.pop("length") == "long").to_numpy()  # pop also removes the column
amounts = ["compounds", "input_fields", "iterations", "num_pending"]
jobs[amounts] = np.log1p(jobs[amounts])


def mean_cost(table, rounds):
    features = pd.get_dummies(table, dtype=float)
    chances = cross_val_predict(model, features, is_long, cv=rounds, method="predict_proba")
    counts = metrics.confusion_counts(is_long, chances[:, 1] >= 0.1)
    return (10 * counts.fn + counts.fp) / len(table)


# %% [markdown] guess="C"
r"""
A model flags long computing jobs. On random folds its mistakes cost <<mean_cost(jobs, at_random):.2f>> a job, and flagging no job costs <<10 * is_long.mean():.2f>>. What is the cost when we hold out whole protocols?

- About the same as on random folds
- About one and a half times as high
- About three times as high

@notes
A miss costs <<10>>, and a false alarm costs 1. A protocol is a kind of calculation, and there are <<jobs["protocol"].nunique()>>. The model and the jobs stay the same. Only the folds change.
"""

# %%
by_protocol = list(GroupKFold(5).split(jobs, groups=jobs["protocol"]))
costs = {
    "random folds": mean_cost(jobs, at_random),
    "new protocols": mean_cost(jobs, by_protocol),
    "new protocols, without that column": mean_cost(jobs.drop(columns="protocol"), by_protocol),
    "baseline: flag no job": 10 * is_long.mean(),
}

# %%
plots.bars(
    pd.Series(costs).round(2).to_frame("mean cost of a job"),
    title="On a new protocol, the model's mistakes cost more",
)

# %% tags=["build-only"]
known_cost, new_cost, mended_cost, no_model = costs.values()
assert 2.7 < new_cost / known_cost < 3.5 and 1.8 < mended_cost / known_cost < 2.2
assert new_cost < no_model < 1 - is_long.mean()  # flagging no job is the cheaper baseline
assert mean_cost(jobs, KFold(2, shuffle=True, random_state=0)) < 0.2  # fewer rows are not the cause

# %% [markdown] tags=["reveal"]
r"""
The cost rises from **<<known_cost:.2f>> to <<new_cost:.2f>>**. On random folds, the model learns which protocols are slow. That says nothing about a new protocol.
A model without the `protocol` column must use the other features, and does better there: <<mended_cost:.2f>>. That is still about twice what random folds promised. With so few groups, these are rough estimates.

Random folds are right for new jobs of known protocols. For new protocols, they leak. **The split must imitate the use.**
"""

# %% [markdown] tags=["slide"]
r"""
# The split must imitate the use

@output

@notes
Ask which number is right. The first is for new jobs of known protocols. For new protocols, the protocol column is useless, and the model does better
without it. Only the split by group could show that. With so few groups, these are rough estimates.
"""

# %% [markdown]
r"""
### Your turn: check a split

Each argument is a NumPy array with one group number for each row. Return the share of the **held-out rows** whose group is also in the training data.
`np.isin(a, b)` gives a mask: for each value of `a`, is it in `b`?
"""


# %% answer="known_group_share"
def known_group_share(training_groups, held_out_groups):
    ### BEGIN SOLUTION
    return np.mean(np.isin(held_out_groups, training_groups))
    ### END SOLUTION


# %% [markdown]
r"""
## A series in time

A hotel wants to predict the price of a night for later stays. Its bookings are in order of arrival. Should it use `Ridge`, which is a linear regression, or a decision tree,
which sorts the rows by yes-or-no questions?

`TimeSeriesSplit` holds out <<1000:,>> bookings at a time, and trains on all those before them. We compare it with random folds, on the same last <<5000:,>> bookings.

A prediction of the future needs its own baseline, the **naive forecast**: what comes next will be like the latest value that we know.
For a daily series, that is yesterday's value. Here it is the mean price of the latest <<250>> training bookings, which is about a week.
"""

# %%
from sklearn.linear_model import Ridge
from sklearn.model_selection import TimeSeriesSplit
from sklearn.tree import DecisionTreeRegressor

hotel = datasets.hotel_bookings()
price = hotel["price"].to_numpy()
bookings = pd.get_dummies(hotel.drop(columns=["arrival", "price"])).to_numpy(dtype=float)
by_time = TimeSeriesSplit(5, test_size=1000)
tree = DecisionTreeRegressor(max_depth=10, random_state=0)


def hotel_mae(model, splitter):
    predicted = np.zeros(len(price))
    for training, held_out in splitter.split(bookings):  # the row numbers of each round
        model.fit(bookings[training], price[training])
        predicted[held_out] = model.predict(bookings[held_out])
    return metrics.mae(price[-5000:], predicted[-5000:])


naive_errors = []
for training, held_out in by_time.split(bookings):
    naive_errors.append(metrics.mae(price[held_out], np.full(1000, price[training][-250:].mean())))

# %% name="hotel"
errors = pd.DataFrame()
for name, splitter in {"MAE on random folds": at_random, "MAE by time": by_time}.items():
    errors.loc["tree", name] = hotel_mae(tree, splitter)
    errors.loc["linear regression", name] = hotel_mae(Ridge(), splitter)
errors.loc["naive forecast"] = np.mean(naive_errors)
plots.bars(errors, title="The tree wins on random folds, and loses on the future")

# %% tags=["build-only"]
(tree_random, tree_time), (line_random, line_time), (naive_mae, _) = errors.to_numpy()
assert tree_random + 1 < line_random and line_time + 1 < tree_time < naive_mae
assert 6 < 250 / (len(hotel) / hotel["arrival"].nunique()) < 8
assert hotel.groupby("arrival")["earlier_price"].nunique().max() == 1
other_days = GroupKFold(5).split(bookings, groups=hotel["arrival"])
without_the_day = cross_val_predict(tree, bookings, price, cv=other_days)
tree_by_day = metrics.mae(price[-5000:], without_the_day[-5000:])
assert 0 < line_random - tree_by_day < (line_random - tree_random) / 4

# %% [markdown]
r"""
Random folds choose the tree: <<tree_random:.1f>> against <<line_random:.1f>>. By time, the order is reversed: **<<tree_time:.1f>> against <<line_time:.1f>>**.

On random folds, other guests of the same day are in the training data. The column `earlier_price`, the usual price for the date, lets the tree find those
guests and copy their prices. If we hold out whole days, its lead almost disappears: its MAE is <<tree_by_day:.1f>>. The future is harder still: there is nobody to copy from, and prices change.

So the hotel should use the linear regression. It also beats the naive forecast. Always check that. If a model loses to it, you do not need the model, however good its score looks.
"""

# %% [markdown] tags=["slide"]
r"""
# A hotel predicts the price of later stays

Should it use a decision tree, or a linear regression?

@step
The baseline is the **naive forecast**: what comes next is like the latest value that we know.

@notes
The bookings are real. Ask which split imitates this use: the split by time. Then ask for the naive forecast of tomorrow's weather.
"""

# %% [markdown] tags=["slide"]
r"""
# The wrong split chooses the wrong model

@output hotel

@notes
A hotel predicts the price of a night for later stays. Ask why the tree gains from random folds: it copies the prices of other guests of the same day.
The baseline is the naive forecast: the mean price of about the last week of training. It uses only the past, so both panels show the same number.
"""

# %% [markdown] exercise="choose_the_split"
# ### Your turn: choose the split

# %% [markdown] tags=["stop"]
# It checks the steps before and after the split.

# %% [markdown] extra_minutes=5
r"""
## Many features, few rows

We invent <<100>> patients with <<5000:,>> measurements each. `rng` makes random numbers: `normal` makes the measurements, and `integers` makes
a label of 0 or 1. The labels have no connection with the measurements, so the baseline accuracy is one half.

`SelectKBest` keeps the <<20>> features that differ most between the two classes. This is **feature selection**. `fit_transform` chooses them, and returns only their columns.
"""

# %%
from sklearn.feature_selection import SelectKBest

rng = np.random.default_rng(0)
noise = rng.normal(size=(100, 5000))
labels = rng.integers(2, size=100)
selected = SelectKBest(k=20).fit_transform(noise, labels)

# %% [markdown] guess="B"
r"""
The labels are random. We keep the best <<20>> of <<5000:,>> random features, then cross-validate a model on them. What is its accuracy?

- About <<"0.5">>
- Above <<"0.75">>
- Below <<"0.25">>

@notes
There are <<100>> invented patients, and nothing to learn. We keep the features that differ most between the two classes. Every score is on a held-out fold.
"""

# %%
both_steps = make_pipeline(SelectKBest(k=20), LogisticRegression())
select_first = cross_val_score(LogisticRegression(), selected, labels, cv=at_random).mean()
select_inside = cross_val_score(both_steps, noise, labels, cv=at_random).mean()

# %%
plots.bars(
    pd.Series(
        [select_first, select_inside, 0.5],
        ["select, then split", "select inside each round", "baseline: toss a coin"],
    ).to_frame("cross-validated accuracy"),
    title="Selecting features before the split makes random data look useful",
)

# %% tags=["build-only"]
assert select_first > 0.75 and abs(select_inside - 0.5) <= 0.12

# %% [markdown] tags=["reveal"]
r"""
The accuracy is <<select_first:.2f>>, with nothing to learn. Among so many features, some match the labels by chance. We chose them with **all** the
labels, so they match the held-out labels too. The model never saw those labels, but our choice of columns did. A new patient's label cannot help to choose the columns.

The pipeline `both_steps` selects again in each round, from the training rows only. It scores <<select_inside:.2f>>, which is near one half.
**Put every step that learns from data inside the pipeline.** That includes **preprocessing**, such as scaling or filling in missing values.
Steps that do not see the labels usually leak far less.
"""

# %% [markdown] tags=["slide"]
r"""
# Every step that learns belongs inside the pipeline

@output

@notes
Ask where the held-out labels were used. The selection saw them all, and kept features that match them by chance.
A pipeline selects again in each round, from the training rows only. The same rule holds for scaling, and for filling in missing values.
"""

# %%
quiz("q13_which_leaks")

# %% [markdown]
r"""
## Trap: tuning and reporting on the same folds

**Tuning** means trying several settings of a model, such as a tree's `max_depth`, and keeping the best. A score is partly skill and partly luck. When we keep the highest score, we also keep the best luck,
and luck does not repeat.

To see this, we remove the skill. We invent <<50>> settings that only toss a coin, and score each on <<60>> rows. Then we report in two ways:

- the score of the best setting, on the rows that chose it;
- a **nested** score: in each round, choose the best setting on the training rows, and score it on the held-out fold.

`mean(axis=0)` gives the mean of each column, and `argmax` the position of the highest. We repeat the study <<500>> times.
"""

# %% name="nested"
best, nested = [], []
for _ in range(500):
    right = rng.integers(2, size=(60, 50))  # a column for each setting: 1 where it is right
    best.append(right.mean(axis=0).max())
    scores = []
    for training, held_out in at_random.split(right):
        winner = right[training].mean(axis=0).argmax()
        scores.append(right[held_out, winner].mean())
    nested.append(np.mean(scores))
plots.histograms(
    {"Score of the best setting": best, "Nested score": nested},
    bins=(np.arange(10, 51) - 0.5) / 60,
    marks={"true accuracy": 0.5},
    x_label="reported accuracy",
    y_label="studies",
    title="Among coin tosses, the winner always looks better than chance",
)

# %% tags=["build-only"]
assert min(best) > 0.5 and np.mean(best) > 0.62 and abs(np.mean(nested) - 0.5) < 0.015
assert min(nested) >= 10 / 60 and max(best + nested) < 49.5 / 60

# %% [markdown]
r"""
The best coin scores **<<np.mean(best):.2f>>** on average. The nested score is sometimes too high and sometimes too low, and its mean is **<<np.mean(nested):.2f>>**: the rows that judge the winner did not choose it.

So tuning is one more step that learns from data. A real model scores too well on its own training rows. To choose its setting, it needs a second cross-validation inside each round. This is **nested cross-validation**.
In scikit-learn, `GridSearchCV` does the tuning, and you give that whole search to `cross_val_score`. With plenty of data, a test set that you open once does the same job.

How sure is the result? On a test set, you can use lesson 11's intervals. **The range of the folds' scores is not a confidence interval.** Cut the same rows into more folds, and it grows, because a small fold's score varies more.
"""

# %% [markdown] tags=["slide"]
r"""
# Tuning also belongs inside each round

@output nested

@notes
Each study has <<50>> settings that toss a coin, and <<60>> rows. The best scores <<np.mean(best):.2f>> on average, because it was chosen for its luck.
Nested cross-validation chooses on the training rows, and scores on the held-out fold: <<np.mean(nested):.2f>>. A test set that is opened once does the same job.
"""

# %%
quiz("q13_tuned_score")

# %% [markdown]
r"""
## Takeaways

- Say when the prediction is made. Use only the columns that are known by then.
- Cross-validation holds out each fold in turn, so every row is tested once. The range of the folds is not an interval.
- The split must imitate the use. For new groups, hold out whole groups. For the future, split by time, and compare with the naive forecast.
- Every step that learns from data must see only the training rows. A pipeline does this for you.
- The score that chose a setting tends to be too good. Report a nested score, or a test score.

You can now judge Cases 5 and 6 of the [case files](17_case_files.ipynb).
"""

# %% [markdown] tags=["onward"]

# %% [markdown] tags=["slide"]
r"""
# Takeaways: test the model as it will be used

- Use only the columns that are **known in time**.
- New groups: split **by group**. The future: split **by time**.
- Every step that learns goes **inside the pipeline**.
- After tuning, report a **nested** score or a test score.
- The spread of the folds is **not an interval**.

@notes
Ask each person for a data set of their own. What is one row, which rows belong together, and what will be new when the model is used?
The answer to the last question decides the split.
"""

# %% [markdown] tags=["divider"]
r"""
## Going further

@time

### How much do the folds differ?

People often report the lowest and the highest score of the folds, as if they were the ends of a confidence interval. We try that on the flights, with three numbers of folds.
"""

# %% name="spread"
spreads = {}
for count in [2, 10, 50]:
    folds = KFold(count, shuffle=True, random_state=0)
    scores = cross_val_score(model, flights[planned], is_late, cv=folds, scoring="roc_auc")
    spreads[f"{count} folds"] = (scores.mean(), scores.min(), scores.max())
plots.intervals(
    spreads,
    title="The same flights give a narrow range or a wide one",
    x_label="AUC: lowest fold, mean, highest fold",
)

# %% tags=["build-only"]
means, lows, highs = np.transpose(list(spreads.values()))
assert np.ptp(means) < 0.015 and (np.diff(highs - lows) > 0.04).all()

# %% [markdown]
r"""
We know the same about the model in all three rows. But more folds are smaller folds, and a small fold's score varies more. The range shows how many folds we chose, so
**it is not a confidence interval.** For an interval, use a test set and the methods of lesson 11.
"""

# %% [markdown] tags=["slide"]
r"""
# The spread of the folds is not a confidence interval

@output spread

@notes
This is the model for late flights, from the timetable only. Ask whether we know less about it in the last row. We do not: the folds are smaller, so each varies more.
For an interval, use a test set and lesson 11.
"""

# %% [markdown] tags=["sources"]
r"""
## Sources

- The computing jobs: M. Kuhn and K. Johnson (2013), *Applied Predictive Modeling*. The costs are invented.
- The flights: the US Bureau of Transportation Statistics, by way of the R package `nycflights13`. We use a sample, without cancelled flights.
- The hotel: N. Antonio, A. de Almeida and L. Nunes (2019), *Hotel booking demand datasets*, Data in Brief 22.
- Selecting features before the split: the experiment follows T. Hastie, R. Tibshirani and J. Friedman (2009), *The Elements of Statistical Learning*, 2nd edition, section 7.10.2.
- Tuning: G. C. Cawley and N. L. C. Talbot (2010), "On over-fitting in model selection and subsequent selection bias in performance evaluation", *Journal of Machine Learning Research* 11.
- The spread of folds: Y. Bengio and Y. Grandvalet (2004), "No unbiased estimator of the variance of K-fold cross-validation", *Journal of Machine Learning Research* 5.
"""

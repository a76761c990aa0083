# %% [markdown] needs="08"
r"""
# 17 · Case files: would you believe it?

Someone shows you a good score, and its code. The code runs. Should you act on it?

Here are six such claims. The data is real, but the authors and their costs are invented. For each, give a
**verdict**: is it **sound** (supported by its test), and if not, why not? Then compute the honest number. A verdict may fit several claims, or none.

@time

**You will be able to** judge an evaluation that someone else wrote, and repair it.

Run the cell below, then go to any case.

Case 1 needs the first sittings of lessons 01 to 08. Case 2 needs lesson 05, Case 3
lesson 11, Case 4 lesson 12, and the others lesson 13.
"""

# %%
import numpy as np

from course_lib import check, datasets, hint, metrics, plots, quiz, solution

# %% [markdown] tags=["slide"]
r"""
# The code runs. Would you act on its number?

1. Read the **claim**, and then its **code**.
2. **Vote** for a verdict. Name the line that decides it.
3. Say how you would get the **honest number**.

The data is real. The authors and their costs are invented.

@notes
Each case stands alone, so show any of them. Give pairs three minutes with the code before each vote. If the room is divided, let two
people defend their verdicts, and vote again. Do not say how many claims are sound.
"""

# %%
quiz("q17_it_runs")

# %% [markdown]
r"""
## Case 1: a stock index

The DAX is one number that sums up German share prices. Each evening, a bank wants a forecast of tomorrow's value.
An invented consultant offers the mean of the last ten days. `close[day - 10 : day]` holds the ten values before `day`.
`np.full` repeats one value.
"""

# %% name="code_1"
close = datasets.stock_index()["close"].to_numpy()
days = np.arange(10, len(close))
truth = close[days]
forecast = np.array([close[day - 10 : day].mean() for day in days])
baseline = np.full(len(days), truth.mean())
ratio = metrics.mae(truth, forecast) / metrics.mae(truth, baseline)
print(f"R² {metrics.r2(truth, forecast):.3f}, MAE ratio {ratio:.2f}")

# %% [markdown]
r"""
> "I tested my forecast on <<len(days):,>> days, and its R² is <<metrics.r2(truth, forecast):.3f>>. Its MAE is only **<<ratio:.2f>>** times that of a guess that takes no skill. You should buy it."
"""

# %% [markdown] tags=["slide"]
r"""
# Case 1: a stock index

Each evening, a bank wants a forecast of tomorrow's DAX.

> "I tested my forecast on <<len(days):,>> days, and its R² is <<metrics.r2(truth, forecast):.3f>>. Its MAE is only **<<ratio:.2f>>** times that of a guess that takes no skill. You should buy it."

@notes
The DAX sums up German share prices. The forecast is the mean of the last ten days. Ask who would buy it, before you show the code.
"""

# %% [markdown] tags=["slide"]
r"""
# Case 1: the code

@code code_1

@notes
Read the lines aloud. Each forecast uses the ten values before its day, and `np.full` repeats one value.
"""

# %% [markdown] guess="E"
r"""
What is your verdict? Which line decides it?

- The claim is sound
- Training rows are scored
- The test rows helped to make a choice
- A column is not known in time
- The baseline is too weak
- The real decision is not scored
- Rows that belong together count as separate

@notes
Expect votes for B, because nothing is held out. But nothing is trained either: each forecast uses only earlier days.
"""

# %% [markdown]
r"""
**Your turn.** Give your verdict's letter, in quotes, and the honest value of the bold number. It may be the same. Change as little as you can.
"""

# %% answer="case_1"
### BEGIN SOLUTION
#: verdict = ...
#: honest = ...
verdict = "E"
day_before = close[days - 1]
honest = metrics.mae(truth, forecast) / metrics.mae(truth, day_before)
### END SOLUTION

# %% name="picture_1"
plots.lines(
    np.arange(1, 41),
    {"truth": truth[-40:], "forecast": forecast[-40:], "day before": close[days - 1][-40:]},
    title="The day before stays nearer to the truth than the forecast does",
    x_label="the last 40 days",
    y_label="DAX, in points",
)

# %% tags=["build-only"]
forecast_mae, naive_mae = (metrics.mae(truth, each) for each in (forecast, close[days - 1]))
assert forecast_mae > 2 * naive_mae
assert metrics.mae(truth[-40:], forecast[-40:]) > metrics.mae(truth[-40:], close[-41:-1])

# %% [markdown] tags=["reveal"]
r"""
The author's baseline is the mean of all days. The index moved between <<truth.min():,.0f>> and <<truth.max():,.0f>>, so any recent value beats it.
R² is high because it uses that same baseline.

Anyone can say "tomorrow will be like today". That guess has MAE <<naive_mae:.0f>>. The forecast follows each turn late, and has <<forecast_mae:.0f>>.
So the honest ratio is **<<forecast_mae / naive_mae:.2f>>**: the bank would pay to double its error.
"""

# %% [markdown] tags=["slide"]
r"""
# Case 1: the honest number

@output picture_1

Verdict **E**. The honest ratio is **<<forecast_mae / naive_mae:.2f>>**.

@notes
Ask what the bank can do for free: repeat today's value. Its MAE is <<naive_mae:.0f>>, against <<forecast_mae:.0f>>, and its R² is <<metrics.r2(truth, close[days - 1]):.3f>>.
R² compares with the mean of all the days, which any recent value beats.
"""

# %%
quiz("q17_after_a_flaw")

# %% [markdown] tags=["stop"]
# To do only that case, run the notebook's first code cell, and go on from here.

# %% [markdown]
r"""
## Case 2: refusing loans

An invented lender will refuse applications automatically, if the precision reaches <<"0.9">>. `bad` marks a loan that went wrong.
`max` keeps the candidate whose `key` is highest.
"""

# %% name="code_2"
from sklearn.linear_model import LogisticRegression

loans = datasets.loans().sample(frac=1, random_state=0)  # shuffled
past, pilot, rest = loans[:2000], loans[2000:2200], loans[2200:]
columns = ["years_in_job", "records", "amount", "price", "months", "age"]
screen = LogisticRegression(solver="newton-cholesky").fit(past[columns], past["bad"])
risk = screen.predict_proba(pilot[columns])[:, 1]
candidates = np.sort(risk)[:-9]  # each flags ten or more
cut = max(candidates, key=lambda at: metrics.precision(pilot["bad"], risk >= at))
print(f"Precision {metrics.precision(pilot['bad'], risk >= cut):.2f}")

# %% [markdown]
r"""
> "The model never trained on the pilot rows. Only <<pilot['bad'].mean():.0%>> of them are bad, but our precision is **<<metrics.precision(pilot['bad'], risk >= cut):.2f>>**. We meet the goal."
"""

# %% [markdown] tags=["slide"]
r"""
# Case 2: refusing loans

A lender will refuse applications automatically, if the precision is at least <<"0.9">>.

> "The model never trained on the pilot rows. Only <<pilot['bad'].mean():.0%>> of them are bad, but our precision is **<<metrics.precision(pilot['bad'], risk >= cut):.2f>>**. We meet the goal."

@notes
A positive is a loan that went wrong. Ask who is harmed if the precision is lower than the claim.
"""

# %% [markdown] tags=["slide"]
r"""
# Case 2: the code

@code code_2

@notes
Read the lines aloud. `max` keeps the candidate whose `key` is highest.
"""

# %% [markdown] guess="C"
r"""
What is your verdict? Which line decides it?

- The claim is sound
- Training rows are scored
- The test rows helped to make a choice
- A column is not known in time
- The baseline is too weak
- The real decision is not scored
- Rows that belong together count as separate

@notes
Expect votes for B. Ask which rows `fit` receives. Then ask what else was learned from data.
"""

# %% [markdown]
r"""
**Your turn.** Give your verdict's letter, in quotes, and the honest value of the bold number. It may be the same. Change as little as you can.
"""

# %% answer="case_2"
### BEGIN SOLUTION
#: verdict = ...
#: honest = ...
verdict = "C"
flagged = screen.predict_proba(rest[columns])[:, 1] >= cut
honest = metrics.precision(rest["bad"], flagged)
### END SOLUTION

# %% name="picture_2"
curves = {}
for name, rows in {"pilot": pilot, "rest": rest}.items():
    scores = screen.predict_proba(rows[columns])[:, 1]
    curves[name] = [metrics.precision(rows["bad"], scores >= at) for at in candidates]
finding = "The author chose the peak of a lucky sample"
peak = {"chosen": (cut, max(curves["pilot"]))}
plots.lines(
    candidates, curves, title=finding, x_label="threshold", y_label="precision", points=peak
)


# %% tags=["build-only"]
def on_pilot_and_rest(seed):
    shuffled = datasets.loans().sample(frac=1, random_state=seed)
    first, *later = shuffled[:2000], shuffled[2000:2200], shuffled[2200:]
    fitted = LogisticRegression(solver="newton-cholesky").fit(first[columns], first["bad"])
    parts = [(part["bad"].to_numpy(), fitted.predict_proba(part[columns])[:, 1]) for part in later]
    bad, scored = parts[0]
    chosen = max(np.sort(scored)[:-9], key=lambda at: bad[scored >= at].mean())
    return [y[score >= at].mean() for at in (chosen, 0.6) for y, score in parts]


repeats = np.array([on_pilot_and_rest(seed) for seed in range(200)])
claimed_2, honest_2 = repeats[0, :2]
tuned_gap, fixed_gap = (repeats[:, ::2] - repeats[:, 1::2]).mean(axis=0)
assert claimed_2 == max(curves["pilot"]) > 0.9 > honest_2
assert tuned_gap > 0.05 and abs(fixed_gap) < 0.02, (tuned_gap, fixed_gap)

# %% [markdown] tags=["reveal"]
r"""
The pilot rows chose among many thresholds, and then judged the winner. It flags only <<(risk >= cut).sum()>> loans, so its precision is partly luck, and `max` favours good luck.
New rows do not repeat that luck. On `rest`, the precision is **<<honest_2:.2f>>**, which misses the goal.

Over <<len(repeats)>> shuffles, choosing like this adds <<tuned_gap:.2f>> on average. Our gap is larger, because this pilot was lucky at most thresholds.
"""

# %% [markdown] tags=["slide"]
r"""
# Case 2: the honest number

@output picture_2

Verdict **C**. On unused rows, the precision is **<<honest_2:.2f>>**.

@notes
The pilot rows chose the threshold, and then judged it. But their curve is higher almost everywhere. Ask whether the gap could be only the luck of one split.
"""

# %% tags=["build-only"] name="gaps"
gaps = repeats[:, ::2] - repeats[:, 1::2]
plots.histograms(
    {"threshold chosen on the pilot": gaps[:, 0], "threshold fixed beforehand": gaps[:, 1]},
    title="Luck goes both ways, but choosing moves the gap up",
    x_label="precision on the pilot, minus precision on the rest",
    y_label="shuffles",
    marks={"no gap": 0},
)

# %% [markdown] tags=["slide"]
r"""
# Case 2: the same test, on <<len(repeats)>> shuffles

@output gaps

@notes
With the author's method, the mean gap is <<tuned_gap:.2f>>. With a threshold of <<0.6>>, fixed beforehand, it is <<abs(fixed_gap):.2f>>. So our split's gap is partly the method, and partly chance.
"""

# %% [markdown] tags=["stop"]
# To do only that case, run the notebook's first code cell, and go on from here.

# %% [markdown]
r"""
## Case 3: hotel prices

A hotel predicts the price of each booking. It needs an MAE below <<"27">>. An invented analyst trains on the bookings in 2016, and tests on <<30>> random
arrival days in 2017. `earlier_price` is the usual price, from older stays.
"""

# %% name="code_3"
from sklearn.linear_model import LinearRegression

stays = datasets.hotel_bookings()
old, new = stays[stays["arrival"] < "2017"], stays[stays["arrival"] >= "2017"]
picked = new["arrival"].drop_duplicates().sample(30, random_state=0)
audit = new[new["arrival"].isin(picked)]
details = ["earlier_price", "adults", "children", "meals", "days_ahead"]
quoted = LinearRegression().fit(old[details], old["price"]).predict(audit[details])
interval = metrics.bootstrap_interval(metrics.mae, audit["price"], quoted)
print(f"MAE from {interval.low:.1f} to {interval.high:.1f}")

# %% [markdown]
r"""
> "On <<len(audit)>> bookings, the confidence interval of the MAE ends at **<<interval.high:.1f>>**. Older prices alone have MAE <<metrics.mae(audit['price'], audit['earlier_price']):.1f>>. We are safely below the limit."
"""

# %% [markdown] tags=["slide"]
r"""
# Case 3: hotel prices

A hotel predicts the price of each booking. It needs an MAE below <<"27">>.

> "On <<len(audit)>> bookings, the confidence interval of the MAE ends at **<<interval.high:.1f>>**. Older prices alone have MAE <<metrics.mae(audit['price'], audit['earlier_price']):.1f>>. We are safely below the limit."

@notes
The model trains on the bookings in 2016, and is tested on <<30>> random arrival days in 2017. `earlier_price` comes from older stays.
"""

# %% [markdown] tags=["slide"]
r"""
# Case 3: the code

@code code_3

@notes
Read the lines aloud. `audit` holds every booking of the chosen days.
"""

# %% [markdown] guess="G"
r"""
What is your verdict? Which line decides it?

- The claim is sound
- Training rows are scored
- The test rows helped to make a choice
- A column is not known in time
- The baseline is too weak
- The real decision is not scored
- Rows that belong together count as separate

@notes
Expect votes for D, because of `earlier_price`. That comes from older stays. Ask how many things were drawn at random.
"""

# %% [markdown]
r"""
**Your turn.** Give your verdict's letter, in quotes, and the honest value of the bold number. It may be the same. Change as little as you can.
"""

# %% answer="case_3"
### BEGIN SOLUTION
#: verdict = ...
#: honest = ...
verdict = "G"
by_day = metrics.bootstrap_interval(metrics.mae, audit["price"], quoted, clusters=audit["arrival"])
honest = by_day.high
### END SOLUTION

# %% name="picture_3"
errors, arrival = (audit["price"] - quoted).abs(), audit["arrival"]
mixed = errors.sample(frac=1, random_state=0).set_axis(errors.index)
plots.histograms(
    {"real days": errors.groupby(arrival).mean(), "mixed days": mixed.groupby(arrival).mean()},
    title="Real days differ far more than mixed days do",
    x_label="MAE of one day",
    y_label="number of days",
)

# %% tags=["build-only"]
whole_days = metrics.bootstrap_interval(
    metrics.mae, audit["price"], quoted, clusters=audit["arrival"]
)
assert interval.high < 27 < whole_days.high
assert errors.groupby(arrival).mean().std() > 2 * mixed.groupby(arrival).mean().std()
widening = (whole_days.high - whole_days.low) / (interval.high - interval.low)
fitted = LinearRegression().fit(old[details], old["price"])
year_mae = metrics.mae(new["price"], fitted.predict(new[details]))
assert year_mae < 27

# %% [markdown] tags=["reveal"]
r"""
The author drew <<30>> days, but resampled <<len(audit)>> bookings, as if all days were alike. They would be, if we mixed the bookings between them (lower picture).
Real days are easy or hard as a whole. So the MAE depends on which days were drawn, and there are only <<30>>.

Resampling whole days gives <<whole_days.low:.1f>> to **<<whole_days.high:.1f>>**. The model may meet the goal, but this test does not show it.
"""

# %% [markdown] tags=["slide"]
r"""
# Case 3: the honest number

@output picture_3

Verdict **G**. By whole days, the interval ends at **<<whole_days.high:.1f>>**.

@notes
The author drew <<30>> days, but resampled <<len(audit)>> bookings. In the lower picture, the bookings are mixed between the days. The honest interval is <<widening:.1f>> times as wide. Ask what would narrow it: more days.
On all the days in 2017, the MAE is <<year_mae:.1f>>. So the goal is met, but the author's test could not show it.
"""

# %% [markdown] tags=["stop"]
# To do only that case, run the notebook's first code cell, and go on from here.

# %% [markdown]
r"""
## Case 4: the cost of loans

Accepting a bad loan costs a lender <<5>>, and refusing a good one costs 1. An invented student builds a model from the application forms.
`min` keeps the threshold whose `key` is lowest.
"""

# %% name="code_4"
from sklearn.linear_model import LogisticRegression

forms = datasets.loans().sample(frac=1, random_state=0)  # shuffled
train, valid, test = forms[:2000], forms[2000:3000], forms[3000:]
fields = ["years_in_job", "records", "amount", "price", "months", "age"]
model = LogisticRegression(solver="newton-cholesky").fit(train[fields], train["bad"])


def cost(rows, at):
    refuse = model.predict_proba(rows[fields])[:, 1] >= at
    counts = metrics.confusion_counts(rows["bad"], refuse)
    return (5 * counts.fn + counts.fp) / len(rows)


best = min(np.arange(1, 100) / 100, key=lambda at: cost(valid, at))
print(f"Cost {cost(test, best):.2f}")
print(f"Refuse all {cost(test, 0):.2f}, accept all {cost(test, 1):.2f}")

# %% tags=["build-only"]
refused = 1 * (model.predict_proba(test[fields])[:, 1] >= best)
accuracy_4 = metrics.accuracy(test["bad"], refused)
assert accuracy_4 < 1 - test["bad"].mean() and cost(test, 0) < cost(test, 1)
saving = metrics.bootstrap_interval(
    lambda bad, flag: np.mean(np.where(bad == 1, 5 * (1 - flag), flag)),
    test["bad"],
    np.ones(len(test), dtype=int),
    versus=refused,
)
assert saving.low > 0

# %% [markdown]
r"""
> "I tried many thresholds. My accuracy is <<accuracy_4:.2f>>, lower than if we accept everyone. Still, we save money: an application costs **<<cost(test, best):.2f>>**, against <<cost(test, 0):.2f>> with no model."
"""

# %% [markdown] tags=["slide"]
r"""
# Case 4: the cost of loans

Accepting a bad loan costs <<5>>. Refusing a good one costs 1.

> "I tried many thresholds. My accuracy is <<accuracy_4:.2f>>, lower than if we accept everyone. Still, we save money: an application costs **<<cost(test, best):.2f>>**, against <<cost(test, 0):.2f>> with no model."

@notes
The model uses only the application forms. Ask who would use a model with such an accuracy.
"""

# %% [markdown] tags=["slide"]
r"""
# Case 4: the code

@code code_4

@notes
Read the lines aloud. A threshold of 0 refuses everyone, and a threshold of 1 refuses nobody.
"""

# %% [markdown] guess="A"
r"""
What is your verdict? Which line decides it?

- The claim is sound
- Training rows are scored
- The test rows helped to make a choice
- A column is not known in time
- The baseline is too weak
- The real decision is not scored
- Rows that belong together count as separate

@notes
Expect votes for C, because of the search. Ask which rows it uses. Ask anyone who sees a flaw to name its line.
"""

# %% [markdown]
r"""
**Your turn.** Give your verdict's letter, in quotes, and the honest value of the bold number. It may be the same. Change as little as you can.
"""

# %% answer="case_4"
### BEGIN SOLUTION
#: verdict = ...
#: honest = ...
verdict = "A"
honest = cost(test, best)
### END SOLUTION

# %% name="picture_4"
grid = np.arange(61) / 100
lines = {"model": [cost(test, at) for at in grid], "refuse all": [cost(test, 0)] * len(grid)}
finding, chosen = "The saving holds on the test rows", {"chosen": (best, cost(test, best))}
plots.lines(grid, lines, title=finding, x_label="threshold", y_label="cost", points=chosen)

# %% [markdown] tags=["reveal"]
r"""
Each part has one job: `train` fits, `valid` chooses, and `test` only judges. So **<<cost(test, best):.2f>>** stands.
The model beats the cheaper baseline by more than luck: the saving's confidence interval is <<saving.low:.2f>> to <<saving.high:.2f>>.

The accuracy is low because the model makes many cheap mistakes, to avoid costly ones. A strange number is a reason to check, not a flaw.

Another threshold is a little cheaper on this curve. Moving to it now would let the test rows choose.
"""

# %% [markdown] tags=["slide"]
r"""
# Case 4: the honest number

@output picture_4

Verdict **A**. The cost of **<<cost(test, best):.2f>>** stands.

@notes
The search used only the validation rows. A paired bootstrap puts the saving between <<saving.low:.2f>> and <<saving.high:.2f>>. The chosen point is not the lowest on this curve: ask why
we must not move it now. Then ask what a sound claim still leaves open, such as who is refused.
"""

# %% [markdown] tags=["stop"]
# To do only that case, run the notebook's first code cell, and go on from here.

# %% [markdown]
r"""
## Case 5: a childhood cancer

When treatment starts, doctors want to know which children will **relapse**: their kidney cancer will come back. An invented researcher uses
age, the tumour's stage, the length of the child's record, and the kind of cells. This is not medical advice.
"""

# %% name="code_5"
from sklearn.linear_model import LogisticRegression

children = datasets.kidney_tumours()
earlier, later = children[children["trial"] == 3], children[children["trial"] == 4]
features = ["age_months", "stage", "days_followed", "unfavourable"]
predictor = LogisticRegression(solver="newton-cholesky")
predictor.fit(earlier[features], earlier["relapse"])
auc = metrics.roc_auc(later["relapse"], predictor.predict_proba(later[features])[:, 1])
print(f"AUC {auc:.2f}")

# %% [markdown]
r"""
> "I trained on one medical trial, and tested once on a later one, with <<len(later):,>> other children. I tuned nothing. The AUC is **<<auc:.2f>>**, where guessing gives <<"0.5">>. Doctors can rely on it."
"""

# %% [markdown] tags=["slide"]
r"""
# Case 5: a childhood cancer

When treatment starts, doctors want to know whose cancer will come back.

> "I trained on one medical trial, and tested once on a later one, with <<len(later):,>> other children. I tuned nothing. The AUC is **<<auc:.2f>>**, where guessing gives <<"0.5">>. Doctors can rely on it."

@notes
These are real children with a cancer of the kidney, so say that before you start. This is not medical advice.
"""

# %% [markdown] tags=["slide"]
r"""
# Case 5: the code

@code code_5

@notes
The features are age, the tumour's stage, the length of the child's record, and the kind of cells.
"""

# %% [markdown] guess="D"
r"""
What is your verdict? Which line decides it?

- The claim is sound
- Training rows are scored
- The test rows helped to make a choice
- A column is not known in time
- The baseline is too weak
- The real decision is not scored
- Rows that belong together count as separate

@notes
Expect votes for A, because the split is so careful. Ask the room to fill in one row for a child who arrives today.
"""

# %% [markdown]
r"""
**Your turn.** Give your verdict's letter, in quotes, and the honest value of the bold number. It may be the same. Change as little as you can.
"""

# %% answer="case_5"
### BEGIN SOLUTION
#: verdict = ...
#: honest = ...
verdict = "D"
known = ["age_months", "stage", "unfavourable"]
repaired = LogisticRegression(solver="newton-cholesky").fit(earlier[known], earlier["relapse"])
honest = metrics.roc_auc(later["relapse"], repaired.predict_proba(later[known])[:, 1])
### END SOLUTION

# %% name="picture_5"
followed, relapsed = later["days_followed"], later["relapse"] == 1
plots.histograms(
    {"relapsed": followed[relapsed], "did not relapse": followed[~relapsed]},
    title="A relapse ends the record, so its length gives the outcome away",
    x_label="days in the record",
    y_label="number of children",
)

# %% tags=["build-only"]
at_start = ["age_months", "stage", "unfavourable"]
fitted = LogisticRegression(solver="newton-cholesky").fit(earlier[at_start], earlier["relapse"])
honest_5 = metrics.roc_auc(later["relapse"], fitted.predict_proba(later[at_start])[:, 1])
alone = metrics.roc_auc(later["relapse"], -followed)
assert 0.65 < honest_5 < 0.75 and alone > 0.9

# %% [markdown] tags=["reveal"]
r"""
`days_followed` stops counting at a relapse. So a short record is a result of the outcome, and nobody knows it when treatment starts.
The model learned that a short record means a relapse, so it recognises relapses that have already happened. In real use, every record has only begun.

No split can find this leak, because the test rows have the column too. Without it, the AUC is **<<honest_5:.2f>>**: better than guessing, but far from the claim.
"""

# %% [markdown] tags=["slide"]
r"""
# Case 5: the honest number

@output picture_5

Verdict **D**. Without `days_followed`, the AUC is **<<honest_5:.2f>>**.

@notes
That column alone gives AUC <<alone:.2f>>, with no model. Ask why the careful split did not help: the test rows have the column too.
Ask for such columns in other work, such as the date on which a bill was paid.
"""

# %% [markdown] tags=["stop"]
# To do only that case, run the notebook's first code cell, and go on from here.

# %% [markdown]
r"""
## Case 6: extra scans

A relapse is the return of a cancer. A hospital's software orders extra scans when a child's probability of relapse is at least <<0.2>>. A missed relapse costs <<4>>, and a needless scan
costs 1. An invented team asks a language model to build and test a model for it. `class_weight` makes a rare class count more in training. This is not medical advice.
"""

# %% name="code_6"
from sklearn.linear_model import LogisticRegression

patients = datasets.kidney_tumours()
trial_3, trial_4 = patients.query("trial == 3"), patients.query("trial == 4")
signs = ["age_months", "stage", "unfavourable"]
weighted = LogisticRegression(solver="newton-cholesky", class_weight="balanced")
weighted.fit(trial_3[signs], trial_3["relapse"])
scanned = weighted.predict(trial_4[signs])
outcome = metrics.confusion_counts(trial_4["relapse"], scanned)
mean_cost = (4 * outcome.fn + outcome.fp) / len(trial_4)
print(f"Cost {mean_cost:.2f}, with no scans {4 * trial_4['relapse'].mean():.2f}")

# %% [markdown]
r"""
> "I handled the rare class with class weights, and tested on a later trial. The cost for each child falls from <<4 * trial_4['relapse'].mean():.2f>> to **<<mean_cost:.2f>>**. The model is ready to use."
"""

# %% [markdown] tags=["slide"]
r"""
# Case 6: extra scans

Software orders scans at a probability of <<0.2>> or more. A missed relapse costs <<4>>, and a needless scan costs 1.

> "I handled the rare class with class weights, and tested on a later trial. The cost for each child falls from <<4 * trial_4['relapse'].mean():.2f>> to **<<mean_cost:.2f>>**. The model is ready to use."

@notes
The answer is invented, in the manner of a language model. A relapse means that a child's cancer comes back. This is not medical advice.
"""

# %% [markdown] tags=["slide"]
r"""
# Case 6: the code

@code code_6

@notes
The features are age, the tumour's stage, and the kind of cells. All are known when treatment starts.
"""

# %% [markdown] guess="F"
r"""
What is your verdict? Which line decides it?

- The claim is sound
- Training rows are scored
- The test rows helped to make a choice
- A column is not known in time
- The baseline is too weak
- The real decision is not scored
- Rows that belong together count as separate

@notes
Expect votes for E, but scanning everyone costs more than scanning nobody. Ask where the software's rule stands in the code.
"""

# %% [markdown]
r"""
**Your turn.** Give your verdict's letter, in quotes, and the honest value of the bold number. It may be the same. Change as little as you can.
"""

# %% answer="case_6"
### BEGIN SOLUTION
#: verdict = ...
#: honest = ...
verdict = "F"
scanned = weighted.predict_proba(trial_4[signs])[:, 1] >= 0.2
in_use = metrics.confusion_counts(trial_4["relapse"], scanned)
honest = (4 * in_use.fn + in_use.fp) / len(trial_4)
### END SOLUTION

# %% name="picture_6"
plots.histograms(
    {"with class weights": weighted.predict_proba(trial_4[signs])[:, 1]},
    title="Every child is above the threshold that the software uses",
    x_label="probability of relapse",
    y_label="number of children",
    bins=np.linspace(0, 1, 41),
    marks={"software": 0.2, "test": 0.5},
)

# %% tags=["build-only"]
unweighted = LogisticRegression(solver="newton-cholesky").fit(trial_3[signs], trial_3["relapse"])
honest_6, unweighted_cost = (
    (4 * counts.fn + counts.fp) / len(trial_4)
    for each in (weighted, unweighted)
    for scans in [each.predict_proba(trial_4[signs])[:, 1] >= 0.2]
    for counts in [metrics.confusion_counts(trial_4["relapse"], scans)]
)
f1_with, f1_without = (
    metrics.f1(trial_4["relapse"], each.predict(trial_4[signs])) for each in (weighted, unweighted)
)
assert weighted.predict_proba(trial_4[signs])[:, 1].min() > 0.2 and f1_with > f1_without
assert unweighted_cost < mean_cost < 4 * trial_4["relapse"].mean() < honest_6

# %% [markdown] tags=["reveal"]
r"""
`predict` uses a threshold of <<0.5>>, but the software uses <<0.2>>. So the test scored decisions that nobody will make.

The weights train the model as if half of the children relapsed, when only <<trial_3["relapse"].mean():.0%>> did. That raises every probability above <<0.2>>, so in real use every child is scanned.
This costs **<<honest_6:.2f>>**, which is worse than no scans. The low threshold already allows for the costly miss, and the weights allow for it a second time.
Without them, the cost at <<0.2>> is <<unweighted_cost:.2f>>.

F1 would not have warned the team. With `predict`, it even prefers the weights, by <<f1_with:.2f>> to <<f1_without:.2f>>. The test must use the real rule.
"""

# %% [markdown] tags=["slide"]
r"""
# Case 6: the honest number

@output picture_6

Verdict **F**. In real use, the cost is **<<honest_6:.2f>>**.

@notes
`predict` uses <<0.5>>, but the software uses <<0.2>>. Without class weights, the cost in use is <<unweighted_cost:.2f>>. Ask whether F1 would have warned the team.
No: with `predict`, it prefers the weights, by <<f1_with:.2f>> to <<f1_without:.2f>>.
"""

# %%
quiz("q17_first_step")

# %% [markdown]
r"""
## Takeaways

Ask these questions of any evaluation: a colleague's, a language model's, or your own.

1. **Use.** Does the code score the decision that will really be made?
2. **Columns.** Is each one known when the prediction is needed?
3. **Rows.** Did the test rows help to train, or to choose anything?
4. **Baseline.** What is the best that you could do with no skill?
5. **Chance.** How many separate things were tested?

Code that runs can answer the wrong question. A language model can write such code, with a confident summary.
So read the code, not only the summary.

If you doubt a claim, name the line, repair it, and measure again. If it passes, accept it.
"""

# %% [markdown] tags=["onward"]

# %% [markdown] tags=["slide"]
r"""
# Five questions for any evaluation

1. **Use:** is the real decision scored?
2. **Columns:** is each one known in time?
3. **Rows:** did the test rows train or choose anything?
4. **Baseline:** what is the best with no skill?
5. **Chance:** how many separate things were tested?

@notes
Ask which question decided each case. Then let pairs put the five questions to an evaluation of their own, or to one that a language model wrote.
"""

# %% [markdown] tags=["sources"]
r"""
## Sources

- The DAX, 1991 to 1998: Erste Bank AG, Vienna, as `EuStockMarkets` in R.
- The loans: L. A. Belanche Muñoz, as `credit_data` in R's `modeldata`.
- The hotel: N. Antonio, A. de Almeida and L. Nunes (2019), "Hotel booking demand datasets", *Data in Brief* 22.
- The children: the National Wilms Tumor Study, in N. E. Breslow and N. Chatterjee (1999), "Design and analysis of two-phase studies with binary outcome applied to Wilms tumour prognosis", *Applied Statistics* 48.
"""

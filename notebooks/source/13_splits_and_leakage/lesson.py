# %% [markdown] teaches="cross_validation leakage" part="Your own model" needs="01 12"
r"""
# 13 · Splits and leakage: was the test fair?

A model scores well on held-out data. You start to use it, and it makes far more mistakes. The metric was right, and so was
the code. The fault was in the **split**: the choice of which rows to hold out. How do you make a test that matches the real use?

@time

**You will be able to** run cross-validation, choose a split that fits your data, and find steps that make a score too good.
"""

# %%
import numpy as np
import pandas as pd

from course_lib import check, datasets, hint, metrics, plots, quiz, solution, widgets

# %% [markdown]
r"""
## Hold out every row once

Here are the delivery times of six invented parcels, in days. Our model is very small: it predicts the mean of its training data.

One split would test only a few parcels. So we cut the rows into parts, called **folds** (폴드). In each **round**, we hold out one
fold, and train a new model on the others. This is **cross-validation** (교차 검증). With $k$ folds, it is called $k$-fold cross-validation.
"""

# %%
days = np.array([2, 4, 3, 5, 6, 10])
fold = np.array([1, 1, 2, 2, 3, 3])

for number in [1, 2, 3]:
    training, held_out = days[fold != number], days[fold == number]
    mean = training.mean()
    error = np.mean(np.abs(held_out - mean))
    print(f"Round {number}: train on {training}, predict {mean} for {held_out}, MAE {error}")

# %% tags=["build-only"]
parcel_errors = [np.abs(days[fold == n] - days[fold != n].mean()).mean() for n in (1, 2, 3)]
assert parcel_errors == [3, 1.5, 4.5]

# %% [markdown]
r"""
Each parcel is predicted once, by a model that did not train on it. The cross-validated MAE is the mean of the three
rounds: <<np.mean(parcel_errors):.0f>> days. The three models serve only for this test. For real use, you train one more on all the rows.
"""

# %% [markdown] tags=["slide"]
r"""
# Cross-validation holds out every row once

| Round | Fold <<1>> | Fold <<2>> | Fold <<3>> | Predict | MAE |
|---|---|---|---|---|---|
| <<1>> | **<<days[0]>>, <<days[1]>>** | <<days[2]>>, <<days[3]>> | <<days[4]>>, <<days[5]>> | <<days[2:].mean()>> | <<parcel_errors[0]>> |
| <<2>> | <<days[0]>>, <<days[1]>> | **<<days[2]>>, <<days[3]>>** | <<days[4]>>, <<days[5]>> | <<days[fold != 2].mean()>> | <<parcel_errors[1]>> |
| <<3>> | <<days[0]>>, <<days[1]>> | <<days[2]>>, <<days[3]>> | **<<days[4]>>, <<days[5]>>** | <<days[:4].mean()>> | <<parcel_errors[2]>> |

The bold fold is held out. The model predicts the mean of the others.

@notes
These are the delivery times of six invented parcels, in days. Work the first round on the board, and let the room do the second.
The cross-validated MAE is the mean of the last column, <<np.mean(parcel_errors):.0f>> days.
"""

# %% [markdown] exercise="two_folds"
# ### Your turn: two folds

# %% [markdown] extra_minutes=5
r"""
## Real jobs

We return to the computing jobs of lesson 12, and flag the long ones. A miss costs <<10>>, and a false alarm costs 1.
The features and the model are as in that lesson: `get_dummies` makes a column of 0s and 1s for each text value, and `log1p` makes
large amounts smaller. `make_pipeline` joins two steps: put the features on one scale, then fit.
"""

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

jobs = datasets.computing_jobs()
is_long = (jobs["length"] == "long").to_numpy(dtype=int)
features = pd.get_dummies(jobs.drop(columns="length"), dtype=float)
amounts = ["compounds", "input_fields", "iterations", "num_pending"]
features[amounts] = np.log1p(features[amounts])
model = make_pipeline(StandardScaler(), LogisticRegression(solver="newton-cholesky"))

# %% [markdown]
r"""
A **splitter** chooses the folds. `KFold` with `shuffle=True` chooses them at random. Its `split` gives the row numbers for each
round, and `.iloc` picks those rows. `~` turns each True of a mask into False, and each False into True.
We keep one threshold, <<0.18>>, so that only the folds will change. Lesson 12 chose <<"0.1">>, but its picture shows almost the same cost at both.
"""

# %%
from sklearn.model_selection import KFold


def cost_of_each_job(rounds, threshold=0.18):
    costs = np.zeros(len(jobs))
    for training, held_out in rounds:
        model.fit(features.iloc[training], is_long[training])  # forgets the round before
        flagged = model.predict_proba(features.iloc[held_out])[:, 1] >= threshold
        truth = is_long[held_out]
        costs[held_out] = 10 * ((truth == 1) & ~flagged) + 1 * ((truth == 0) & flagged)
    return costs


at_random = KFold(5, shuffle=True, random_state=0)
random_costs = cost_of_each_job(at_random.split(features))
print(f"Mean cost, cross-validated: {random_costs.mean():.2f}")
print(f"Baseline (flag no job):     {10 * is_long.mean():.2f}")

# %% [markdown]
r"""
All <<len(jobs):,>> jobs were tested. The model costs <<random_costs.mean():.2f>> a job, against <<10 * is_long.mean():.2f>> with no model.

For a common metric, `cross_val_score` runs this loop for you, and gives one score for each round.
"""

# %%
from sklearn.model_selection import cross_val_score

cross_val_score(model, features, is_long, cv=at_random, scoring="roc_auc").round(2)

# %% tags=["build-only"]
assert 10 * is_long.mean() < 1 - is_long.mean()  # flagging no job is the cheaper baseline
assert abs(cost_of_each_job(at_random.split(jobs), 0.1).mean() - random_costs.mean()) < 0.01

# %% [markdown] tags=["slide"]
r"""
# On random folds, the model costs <<random_costs.mean():.2f>> a job

We flag long computing jobs. A miss costs <<10>>, and a false alarm costs 1.

With no model, the cost is **<<10 * is_long.mean():.2f>>**.

@step
`cross_val_score(model, X, y, cv=KFold(...))` runs the rounds for you.

@notes
These are the jobs and the invented costs of lesson 12. Each of the <<len(jobs):,>> jobs was held out once, in one of five random folds.
Ask how many models were trained: five. The baseline flags no job.
"""

# %% [markdown]
r"""
These are five values of ROC AUC, whose baseline is <<"0.5">>. When a class is rare, the splitter `StratifiedKFold` gives each fold the same share of it.
"""

# %%
quiz("q13_rounds")

# %% [markdown] tags=["stop"]
# It splits real data by group and by time.

# %% [markdown]
r"""
## Three kinds of split

Rows often come in **groups**: several scans of one patient, or several orders of one customer. Rows also have an order in time.

- A **random split** ignores both.
- A **split by group** (그룹 분할) holds out whole groups.
- A **split by time** (시간순 분할) trains on earlier rows, and holds out the rows that come next.

Move the slider through the rounds. Which count is always 0 for the split by group? Which is always 0 for the split by time?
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

# %% [markdown]
r"""
A split by group never trains on a held-out row's group. A split by time never trains on a later row. A random split can do both. Whether that is a mistake depends on how the model will be used.

Each job belongs to one of <<jobs["protocol"].nunique()>> **protocols**, or kinds of calculation. `GroupKFold` holds out whole protocols.
"""

# %% [markdown] guess="C"
r"""
Random folds give a cost of <<random_costs.mean():.2f>>, and flagging no job costs <<10 * is_long.mean():.2f>>. What is the cost when we hold out whole protocols?

- About the same as on random folds
- About one and a half times as high
- About three times as high

@notes
A protocol is a kind of calculation, and there are <<jobs["protocol"].nunique()>>. The model, the threshold and the jobs stay the same. Only the folds change.
"""

# %%
from sklearn.model_selection import GroupKFold

group_costs = cost_of_each_job(GroupKFold(5).split(features, groups=jobs["protocol"]))
mean_costs = {
    "random folds": random_costs.mean(),
    "whole protocols held out": group_costs.mean(),
    "baseline: flag no job": 10 * is_long.mean(),
}

# %%
plots.bars(
    pd.DataFrame({"mean cost of a job": mean_costs}).round(2),
    title="On a new protocol, most of the model's saving is lost",
)

# %% tags=["build-only"]
assert 2.7 < group_costs.mean() / random_costs.mean() < 3.5
assert (random_costs.mean() + 10 * is_long.mean()) / 2 < group_costs.mean() < 10 * is_long.mean()
extra = pd.Series(group_costs - random_costs).groupby(jobs["protocol"]).sum()
assert extra.max() > extra.sum() / 2
as_before = [
    cost_of_each_job(rounds, 0.1).mean()
    for rounds in (at_random.split(jobs), GroupKFold(5).split(jobs, groups=jobs["protocol"]))
]
assert as_before[1] > 2.7 * as_before[0]
assert (
    10 * is_long.mean()
    > cost_of_each_job(KFold(2, shuffle=True, random_state=0).split(jobs)).mean() * 3
)

# %% [markdown] tags=["reveal"]
r"""
The cost rises from **<<random_costs.mean():.2f>> to <<group_costs.mean():.2f>>**, against <<10 * is_long.mean():.2f>> with no model. On random folds, the model has
learned from other jobs of the same protocol. For a new protocol, it has no such jobs. One protocol, <<extra.idxmax()>>, makes
<<extra.max() / extra.sum():.0%>> of the rise. With so few groups, the second number is a rough estimate. Lesson 12's threshold gives a
similar rise, from <<as_before[0]:.2f>> to <<as_before[1]:.2f>>.

The two numbers answer different questions. Use the first for new jobs of known protocols, and the second for new protocols.
**The split must imitate the use.**
"""

# %% [markdown] tags=["slide"]
r"""
# The split must imitate the use

@output

@notes
Ask which number is right. The first is for new jobs of known protocols, and the second is for new protocols.
Protocol <<extra.idxmax()>> makes <<extra.max() / extra.sum():.0%>> of the rise, so the second number is a rough estimate.
"""

# %% [markdown]
r"""
## Leakage

**Leakage** (데이터 누수) means that training or testing uses information that the model will not have in real use. It usually makes the score too good.
If the model is meant for new groups, then a group on both sides of the split is leakage.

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
Groups are not always marked. Spammers send one text many times with small changes, and these **near twins** form a group.
The optional part of lesson 03 found a twin in the training data for about a third of the test spam. That spam was caught more often. But it was
still caught after the twins were removed from training. So that split leaks, but we have not shown that the leak raised the score.
To measure the effect of a leak, remove it and test again.
"""

# %% [markdown] tags=["slide"]
r"""
# Leakage is information that real use will not have

One patient, one protocol or one spam text on **both sides** of the split.

@step
To measure its effect, remove it and test again.

@notes
Ask for other rows that belong together. Recall the near twins of lesson 03: spam with a twin in training was caught more often, but also after
the twins were removed. So that split leaks, but the leak was not shown to raise the score.
"""

# %% [markdown]
r"""
## A series in time

A Chicago train station counted its riders every day. We want to predict the next year. `reshape` puts seven days in each row, and
`mean(axis=1)` takes the mean of each row.
"""

# %%
riders = datasets.train_riders()["riders"].to_numpy().reshape(-1, 7).mean(axis=1)

# %% [markdown]
r"""
Our model, `np.interp`, draws a straight line between the nearest training weeks on each side. After the last training week, it repeats that week's value.
Its arguments are the weeks to predict, the training weeks, and their values.
`TimeSeriesSplit` holds out each of the last five years in turn, and trains on all the weeks before it.
"""

# %%
from sklearn.model_selection import TimeSeriesSplit


def predict_weeks(splitter):
    predicted = np.zeros(len(riders))
    for training, held_out in splitter.split(riders):
        predicted[held_out] = np.interp(held_out, training, riders[training])
    return predicted


from_random = predict_weeks(at_random)
from_past = predict_weeks(TimeSeriesSplit(5, test_size=52))

# %% name="year"
plots.lines(
    np.arange(1, 53),
    {"truth": riders[-52:], "random folds": from_random[-52:], "by time": from_past[-52:]},
    title="Random folds let the model use weeks that are still in the future",
    x_label="week of the last year, from the end of August",
    y_label="riders a day",
)

# %% [markdown] tags=["slide"]
r"""
# Random folds let the model use the future

@output year

@notes
These are the riders at one Chicago station. The model draws a line between the nearest training weeks on each side.
Ask why one prediction is flat. Split by time, the model knows no week of this year, so it repeats the last week that it knows.
"""

# %% [markdown]
r"""
On random folds, the prediction follows a part of the drop in winter, near week <<riders[-52:].argmin() + 1>>, because the model trained on the weeks around it. A real forecast cannot use those weeks.

We score both splits on the same <<260>> weeks. The baseline predicts the value of <<52>> weeks earlier.
"""

# %% name="weekly_errors"
recent = riders[-260:]
print(f"MAE on random folds: {metrics.mae(recent, from_random[-260:]):.0f}")
print(f"MAE by time:         {metrics.mae(recent, from_past[-260:]):.0f}")
print(f"MAE of the baseline: {metrics.mae(recent, riders[-260 - 52 : -52]):.0f}")

# %% tags=["build-only"]
random_mae, past_mae = (metrics.mae(recent, each[-260:]) for each in (from_random, from_past))
assert metrics.mae(recent, riders[-312:-52]) < random_mae < past_mae
assert np.ptp(from_past[-52:]) == 0
winter = datasets.train_riders()["date"].dt.month.to_numpy()[::7][-52:]
assert datasets.train_riders()["date"].iloc[-364].strftime("%m-%d") in ("08-29", "08-30", "08-31")
assert winter[riders[-52:].argmin()] in (12, 1) and winter[from_random[-52:].argmin()] in (12, 1)

# %% [markdown] tags=["slide"]
r"""
# Split by time, the error is <<past_mae / random_mae - 1:.0%>> higher

@output weekly_errors

The baseline predicts the same week of the year before.

@notes
All three are in riders a day, on the same five years. Ask which number to promise for next year: the one by time.
Then ask whether to use this model at all. No: the baseline is better, and it uses only the past.
"""

# %% [markdown]
r"""
The error of a real forecast is <<past_mae / random_mae - 1:.0%>> higher than random folds suggest. The baseline uses only the past, and it beats
both numbers. So we should not use this model.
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

`SelectKBest` keeps the <<20>> features that differ most between the two classes. This is **feature selection** (특성 선택). `fit_transform` chooses them, and returns only their columns.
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
labels, so they match the held-out labels too.

The pipeline `both_steps` selects again in each round, from the training rows only. It scores <<select_inside:.2f>>, which is near one half.
**Put every step that learns from data inside the pipeline.** That includes **preprocessing** (전처리), such as scaling or filling in missing values.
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

**Tuning** (튜닝) means trying several settings of a model, and keeping the best. The winner is partly chosen for its luck on these folds,
so its score tends to be too good.

`KNeighborsClassifier` predicts the most common label among the most similar training rows. Its setting `n_neighbors` says how many rows it asks.
`GridSearchCV` cross-validates each setting, and keeps the best. `best_score_` is the score of that setting.
"""

# %%
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier

settings = {"n_neighbors": [1, 3, 7, 15, 25, 35]}
search = GridSearchCV(KNeighborsClassifier(), settings, cv=KFold(3))

# %% [markdown]
r"""
Tuning is a step that learns from data, so it also belongs inside each round:

1. Hold out one fold.
2. Choose the setting by a second cross-validation, on the training rows only.
3. Train with that setting, and score on the held-out fold.

This is **nested cross-validation** (중첩 교차 검증). In code, we cross-validate the whole search.
We compare the two scores on ten new data sets with random labels. There, every setting has a true accuracy of one half.
"""

# %%
best, nested = [], []
for _ in range(10):
    x, y = rng.normal(size=(100, 5)), rng.integers(2, size=100)
    best.append(search.fit(x, y).best_score_)
    nested.append(cross_val_score(search, x, y, cv=KFold(3)).mean())
print(f"Mean score of the best setting: {np.mean(best):.2f}")
print(f"Mean nested score:              {np.mean(nested):.2f}")

# %% [markdown] tags=["slide"]
r"""
# Tuning also belongs inside each round

**Nested cross-validation:** hold out a fold, tune on the rest, then score on that fold.

On random labels, the true accuracy is one half:

@output

@notes
The means are over ten random data sets of <<100>> rows. Ask why the best of six settings scores above one half: it was chosen for its luck.
The nested score differs from one half only by chance. Draw the outer folds on the board, and cut one training part into inner folds. A test set that is opened once does the same job.
"""

# %% tags=["build-only"]
assert np.mean(best) > 0.53 and abs(np.mean(nested) - 0.5) < (np.mean(best) - 0.5) / 2, (
    best,
    nested,
)

# %% [markdown]
r"""
The best setting's own score is too high, even with only six settings to choose from. The nested score is nearer to the truth.
It still varies by chance, but the held-out labels did not choose its setting, so over many data sets its mean is one half.

With plenty of data, do as lesson 12 did: tune without the test data, then open the test data once.

## How much do the folds differ?

People often report the lowest and the highest score of the folds, as if they were the ends of a confidence interval. We try that on the jobs.
"""

# %% [markdown] guess="A"
r"""
We cut the same jobs into <<50>> random folds, in place of <<5>>. What happens to the gap between the lowest and the highest cost of a fold?

- It becomes much wider
- It stays about the same
- It becomes much narrower

@notes
The jobs and the model stay the same, and each job is still held out once. Each model now trains on a little more data.
"""

# %%
spreads = {}
for count in [5, 50]:
    rounds = list(KFold(count, shuffle=True, random_state=0).split(features))
    costs = cost_of_each_job(rounds)
    fold_costs = [costs[held_out].mean() for training, held_out in rounds]
    spreads[f"{count} folds"] = (costs.mean(), min(fold_costs), max(fold_costs))

# %%
plots.intervals(
    spreads,
    title="With more folds, the mean cost stays, but the folds differ far more",
    x_label="cost of a job: lowest fold, mean of all jobs, highest fold",
)

# %% tags=["build-only"]
few, many = spreads.values()
assert abs(few[0] - many[0]) < 0.015 and many[2] - many[1] > 3 * (few[2] - few[1])

# %% [markdown] tags=["reveal"]
r"""
The mean hardly moves: <<few[0]:.2f>> and <<many[0]:.2f>>. But each fold now has only about <<len(jobs) / 50:.0f>> jobs, so its cost varies far more.
We know as much about the model as before. **The spread of the folds is not a confidence interval.**

The rounds also share most of their training rows, so they are not separate experiments. A formula that treats them as separate can give
an interval that is too narrow. For an interval, use a test set and the methods of lesson 11.
"""

# %% [markdown] tags=["slide"]
r"""
# The spread of the folds is not a confidence interval

@output

@notes
Ask whether we know less about the model in the second row. We do not: the folds are smaller, so each varies more.
The rounds also share training rows, so formulas for separate experiments do not hold. For an interval, use a test set and lesson 11.
"""

# %%
quiz("q13_tuned_score")

# %% [markdown]
r"""
## Takeaways

- Cross-validation holds out each fold in turn, so every row is tested once.
- The split must imitate the use. For new groups, hold out whole groups. For the future, split by time.
- Every step that learns from data must see only the training rows. A pipeline does this for you.
- The score that chose a setting tends to be too good. Report a nested score, or a test score.
- The spread of the folds is not a confidence interval.
"""

# %% [markdown] tags=["onward"]

# %% [markdown] tags=["slide"]
r"""
# Takeaways: test the model as it will be used

- New groups: split **by group**. The future: split **by time**.
- Every step that learns goes **inside the pipeline**.
- After tuning, report a **nested** score or a test score.
- The spread of the folds is **not an interval**.

@notes
Ask each person for a data set of their own. What is one row, which rows belong together, and what will be new when the model is used?
The answer to the last question decides the split.
"""

# %% [markdown] tags=["sources"]
r"""
## Sources

- The computing jobs: M. Kuhn and K. Johnson (2013), *Applied Predictive Modeling*. The costs are invented.
- The train riders: M. Kuhn and K. Johnson, *Feature Engineering and Selection*.
- Selecting features before the split: the experiment follows T. Hastie, R. Tibshirani and J. Friedman (2009), *The Elements of Statistical Learning*, 2nd edition, section 7.10.2.
- Tuning: G. C. Cawley and N. L. C. Talbot (2010), "On over-fitting in model selection and subsequent selection bias in performance evaluation", *Journal of Machine Learning Research* 11.
- The spread of folds: Y. Bengio and Y. Grandvalet (2004), "No unbiased estimator of the variance of K-fold cross-validation", *Journal of Machine Learning Research* 5.
"""

# %% [markdown] teaches="project" needs="12 13 14"
r"""
# 16 · Your project: can you defend your model?

Somebody will make decisions with your model. They ask: "Is it better than having no model, and how do you know?"
In this lesson you do a whole evaluation yourself, on real data, and write the answer.

@time

You can also stop after any step.

**You will be able to** take a table from the choice of a metric to a written defence of the result, and do the same with your own data.
"""

# %% [markdown] tags=["slide"]
r"""
# An evaluation makes every choice before the test

- **Plan:** the metric, the split and the baseline.
- **Choose:** the model and its setting, by cross-validation.
- **Judge:** one look at the test data, the groups, and a written defence.

Our example predicts house prices. A unit too low costs <<2>>, and a unit too high costs 1. These costs are invented.

@notes
Students do these steps themselves. The slides show them on house prices, which neither project uses. Ask which steps may read the test rows. Only those in the last line may.
"""

# %%
import numpy as np
import pandas as pd

from course_lib import check, datasets, hint, metrics, plots, quiz, report, solution

# %% [markdown]
r"""
## Choose your brief

A **brief** (과제 설명) is a short description of a task. The **target** is the column to predict. Choose one of these two briefs. The problem set is the other one.

| | `"loans"` | `"hotel"` |
|---|---|---|
| One row | an application for a loan | a booking at a hotel in Portugal |
| Target | `bad`: 1 if the loan was bad | `price`: the mean price of a night |
| Use | A bank refuses the applications that the model flags. New applications are like these. | A travel company promises a price for **later** bookings, before it knows the hotel's price. |
| Costly mistake | Accepting a bad loan (a miss) costs <<"4">>. | Each unit of price too low costs <<"3">>. |
| Other mistake | Refusing a good loan (a false alarm) costs 1. | Each unit of price too high costs 1. |

The data are real. **The uses and the costs are invented.**
"""

# %% [markdown] tags=["slide"]
r"""
# Each brief has one mistake that costs more

- **Loans:** accepting a bad loan costs <<"4">>, and refusing a good one costs 1.
- **Hotel:** predict later bookings. A unit of price too low costs <<"3">>, and a unit too high costs 1.

The data are real. The uses and the costs are invented.

@notes
Each student chooses one brief for the lesson, and does the other as the problem set. Ask why accuracy and MAE do not fit. Both give the two kinds of mistake the same cost.
"""

# %%
brief = "loans"  # or "hotel"

# %%
data = datasets.loans() if brief == "loans" else datasets.hotel_bookings()
target = "bad" if brief == "loans" else "price"
data.head(3)

# %% [markdown]
r"""
These are the first rows. The number on the left is the **row number**, which pandas calls the index. `NaN` means a missing value.
To read about the columns, run `help(datasets.loans)` or `help(datasets.hotel_bookings)`.

There are seven steps. Most start with an example on other data: the house sales in Ames. Copy the example, and change it for your brief. Where it has `"price"`, write `target`: the loans have a `price` column too, but it is not their target. The example predicts an amount, so the steps say what differs for the loans.
Many answers pass. Later steps use earlier answers, so **after you change a step, run the steps below it again**. Use the names that each step gives, because the hints use them too.

## Step 1. The metric

Choose the metric before you see any result. When each mistake has a cost, the metric is the mean cost.

For the houses we invent these costs: each unit of price too low costs <<2>>, and each unit too high costs 1. `np.maximum(values, 0)` replaces each negative value by 0.
"""


# %%
def house_cost(y_true, y_pred):
    too_low = np.maximum(y_true - y_pred, 0)
    too_high = np.maximum(y_pred - y_true, 0)
    return np.mean(2 * too_low + too_high)


print(house_cost(np.array([100, 100, 100]), np.array([90, 100, 110])))

# %% [markdown]
r"""
The errors for these three invented houses cost <<"20">>, 0 and <<"10">>, so the mean cost is <<house_cost(np.full(3, 100), np.array([90, 100, 110]))>>.

The same code works for 0s and 1s. A miss predicts 0 when the truth is 1, so it is one unit too low. A false alarm is one unit too high.

### Your turn: the metric

Each step hands its results to the check in a dictionary.

Write `mean_cost` for your brief. It returns the mean cost of one row. For the loans, `y_true` and `y_pred` hold 0s and 1s, and 1 in `y_pred` means refused. For the hotel, they hold prices. Use NumPy, so that `y_pred` can also be one number. Then write `mean_cost` in place of the last `...`.
"""


# %% answer="project_metric" extra_minutes=5
### BEGIN SOLUTION
#: def mean_cost(y_true, y_pred):
#:     ...  # your code here
#:
#:
#: step1 = {"brief": brief, "metric": ...}
def mean_cost(y_true, y_pred):
    too_low = np.maximum(y_true - y_pred, 0)  # for a loan, this is 1 for a miss
    too_high = np.maximum(y_pred - y_true, 0)  # and this is 1 for a false alarm
    cost_too_low = 4 if brief == "loans" else 3
    return np.mean(cost_too_low * too_low + too_high)


step1 = {"brief": brief, "metric": mean_cost}
### END SOLUTION

# %% [markdown]
r"""
## Step 2. The split

The split must imitate the use (lesson 13). Suppose that new houses are like these ones. Then a random split fits.
`train_test_split` holds out a random quarter of the rows. With `shuffle=False`, it holds out the last quarter.
"""

# %%
from sklearn.model_selection import train_test_split

houses = datasets.ames()
houses["price"] = houses["price"] / 1000  # in thousands of dollars
house_train, house_test = train_test_split(houses, random_state=0)
print(f"{len(house_train)} houses for training, and {len(house_test)} for the test")

# %%
quiz("q16_split")

# %% [markdown]
r"""
### Your turn: the split

Divide `data` into `train` and `test`, in a way that imitates the use in your brief. Train on at least half of the rows, and test on at least a tenth. Keep all the columns and the row numbers. The loans have no dates. The bookings are in order of arrival.

`dict(step1, train=train, test=test)` copies the dictionary `step1`, and adds two entries.
"""

# %% answer="project_split" extra_minutes=5
### BEGIN SOLUTION
#: # Make the tables train and test here.
#:
#: step2 = dict(step1, train=..., test=...)
if brief == "loans":
    train, test = train_test_split(data, stratify=data[target], random_state=0)
else:
    train, test = train_test_split(data, shuffle=False)

step2 = dict(step1, train=train, test=test)
### END SOLUTION

# %% tags=["build-only"]
assert datasets.hotel_bookings()["arrival"].is_monotonic_increasing

# %% [markdown] tags=["stop"]
r"""
In the next sitting you find a baseline.
"""

# %% [markdown]
r"""
## Step 3. The baseline

With no model, you can still give the same prediction for every row. This is a **constant** prediction. We try many constants on the training rows.
A **Series** is one column of values, each with a label. We start with an empty one. `.loc[label] = value` stores a value, and `.idxmin()` gives the label of the smallest value.
"""

# %%
cost_of = pd.Series(dtype=float)
for price in range(100, 301):
    cost_of.loc[price] = house_cost(house_train["price"], price)
house_baseline = cost_of.idxmin()

# %% [markdown] guess="C"
r"""
For a house, too low costs twice as much as too high. Take the constant with the lowest mean cost. What share of the training houses have a price below it?

- About one third
- About half
- About two thirds

@notes
Many will choose half, because the median is the best constant for MAE. That holds only when both mistakes cost the same.
"""

# %% name="constant"
share_below = np.mean(house_train["price"] < house_baseline)
plots.lines(
    cost_of.index,
    {"mean cost": cost_of},
    points={"cheapest": (house_baseline, cost_of.min())},
    title=f"The cheapest constant is above {share_below:.0%} of the prices",
    x_label="Constant prediction (thousands of dollars)",
    y_label="Mean cost of a training house",
)

# %% [markdown] tags=["reveal"]
r"""
The cheapest constant is <<house_baseline>>, and the median price is only <<house_train["price"].median():.0f>>. Raise a constant by one unit: you save <<2>> on each house above it, and pay 1 on each house below it.
So raising it helps until twice as many houses are below it as above it. The best baseline depends on the metric.
"""

# %% tags=["build-only"]
assert abs(share_below - 2 / 3) < 0.02 and house_baseline > house_train["price"].median()

# %% [markdown] tags=["slide"]
r"""
# The best baseline depends on the costs

@output constant

@notes
Raising the constant saves <<2>> on each house above it, and costs 1 on each house below it. So the cheapest constant is above the median. It is chosen on the training rows.
"""

# %% [markdown]
r"""
### Your turn: the baseline

Find the cheapest constant prediction, on `train` alone. For the loans it is 0 (accept all) or 1 (refuse all). For the hotel it is a price. Hand over the constant, and not its cost.
"""

# %% answer="project_baseline"
### BEGIN SOLUTION
#: # Try some constants on train. Call the cheapest one baseline.
#:
#: step3 = dict(step2, baseline=...)
constants = [0, 1] if brief == "loans" else range(50, 250, 5)
constant_costs = pd.Series(dtype=float)
for constant in constants:
    constant_costs.loc[constant] = mean_cost(train[target], constant)
baseline = constant_costs.idxmin()

step3 = dict(step2, baseline=baseline)
### END SOLUTION

# %% [markdown] tags=["stop"]
# In the next sitting you compare models.

# %% [markdown]
r"""
## Step 4. Cross-validation

You get three functions to use. Run their cells, and do not change them.

Models need numbers, with none missing. `prepared(model)` makes a pipeline that prepares the columns, and then runs the model. It replaces a missing number by the column's mean, and puts all numbers on one scale.
It turns each word, such as a type of room, into a column of 0s and 1s. It leaves out dates. A pipeline learns all this from the rows that it is fitted on, so nothing leaks.
"""

# %%
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def prepared(model):
    for_numbers = make_pipeline(SimpleImputer(), StandardScaler())
    for_words = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    columns = make_column_transformer(
        (for_numbers, make_column_selector(dtype_include="number")),
        (for_words, make_column_selector(dtype_exclude=["number", "datetime"])),
    )
    return make_pipeline(columns, model)


# %% [markdown]
r"""
`fit_and_predict` fits a new copy of a model (`clone`) on some rows, and predicts other rows. A classifier gives the probability of class 1. The result is a Series, labelled with the row numbers.
"""

# %%
from sklearn.base import clone, is_classifier


def fit_and_predict(model, fit_rows, new_rows, features, target):
    fitted = clone(model).fit(fit_rows[features], fit_rows[target])
    if is_classifier(model):
        values = fitted.predict_proba(new_rows[features])[:, 1]
    else:
        values = fitted.predict(new_rows[features])
    return pd.Series(values, index=new_rows.index)


# %% [markdown]
r"""
`cross_predict` does this for each fold, and joins the results with `pd.concat`. A **splitter** says which positions are in each fold, and `.iloc` takes the rows at those positions.
The results are **held-out predictions**: each comes from a model that was not fitted on that row.
"""


# %%
def cross_predict(model, rows, splitter, features, target):
    parts = []
    for fit, new in splitter.split(rows, rows[target]):
        parts.append(fit_and_predict(model, rows.iloc[fit], rows.iloc[new], features, target))
    return pd.concat(parts)


# %% [markdown]
r"""
Here are two kinds of model, and two splitters. `Ridge` is a linear regression that keeps its weights small. A tree asks up to `max_depth` yes-or-no questions about a row.

| | Loans (a class) | Hotel (an amount) |
|---|---|---|
| Linear model | `LogisticRegression()` | `Ridge()` |
| Decision tree | `DecisionTreeClassifier(max_depth=<<3>>, random_state=0)` | `DecisionTreeRegressor(max_depth=<<3>>, random_state=0)` |
| Features to start with | `["job", "records", "income", "amount"]` | `["room", "adults", "meals", "earlier_price"]` |

`earlier_price` is the usual price at that time of year, taken from older stays.

`KFold` with `shuffle=True` makes random folds. `TimeSeriesSplit(5)` always fits on earlier rows and predicts later ones, so the earliest rows get no prediction.
"""

# %%
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import KFold, TimeSeriesSplit
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

house_features = ["living_area", "year_built", "basement_area", "garage_cars"]
house_models = {
    "linear": prepared(Ridge()),
    "tree": prepared(DecisionTreeRegressor(max_depth=3, random_state=0)),
}
house_splitter = KFold(5, shuffle=True, random_state=0)

house_held_out = {}
for name, model in house_models.items():
    house_held_out[name] = cross_predict(
        model, house_train, house_splitter, house_features, "price"
    )
house_held_out["linear"].head(3).round()

# %% [markdown]
r"""
These are three row numbers, each with its held-out prediction. One is below 0: a linear model does not know that a price must be positive.

### Your turn: held-out predictions

Choose your features, two or more models, and a splitter with at least three folds. The folds must imitate the use, as your split does. Compute each model's held-out predictions on `train`. Give `random_state=0` to everything that uses chance. The check fits your models again, so choose models that take a few seconds at most.
"""

# %% answer="project_folds" extra_minutes=10
### BEGIN SOLUTION
#: # 1. features: a list of column names.
#: # 2. models: a dictionary of two or more models, each inside prepared().
#: # 3. splitter: it makes the folds.
#: # 4. held_out: a dictionary with the result of cross_predict for each model.
#:
#: step4 = dict(step3, features=..., models=..., splitter=..., held_out=...)
if brief == "loans":
    features = ["years_in_job", "job", "home", "records", "income", "assets", "amount", "price"]
    linear, tree = LogisticRegression(), DecisionTreeClassifier(max_depth=4, random_state=0)
    splitter = KFold(5, shuffle=True, random_state=0)
else:
    features = ["days_ahead", "adults", "children", "room", "meals", "channel", "earlier_price"]
    linear, tree = Ridge(), DecisionTreeRegressor(max_depth=4, random_state=0)
    splitter = TimeSeriesSplit(5)

models = {"linear": prepared(linear), "tree": prepared(tree)}
held_out = {}
for name, model in models.items():
    held_out[name] = cross_predict(model, train, splitter, features, target)

step4 = dict(step3, features=features, models=models, splitter=splitter, held_out=held_out)
### END SOLUTION

# %% [markdown] tags=["stop"]
r"""
If you want to try other features or models, do it before the next sitting, which uses the test rows.
"""

# %% [markdown]
r"""
## Step 5. The threshold, or the shift

A prediction is not yet a decision. For the loans, you need a threshold: refuse when the probability is at least that high.
For a price, you need a **shift**: an amount that you add to every prediction, so that the costly mistake becomes rarer. We call either number the **setting**.
"""


# %%
def decide(predictions, setting):
    if brief == "loans":
        return (predictions >= setting).astype(int)  # True becomes 1, and False becomes 0
    return predictions + setting


# %% [markdown]
r"""
For the houses, we try each model with each shift. `table.loc[row, column]` reads or stores entries by their labels. So `house_train.loc[values.index, "price"]` gives the true prices of the predicted rows, in the same order.
"""

# %%
house_costs = pd.DataFrame()
for name, values in house_held_out.items():
    true_prices = house_train.loc[values.index, "price"]
    for shift in range(-20, 45, 5):
        house_costs.loc[shift, name] = house_cost(true_prices, values + shift)

house_chosen = house_costs.min().idxmin()  # .min() gives the lowest cost of each column
house_shift = house_costs[house_chosen].idxmin()

# %%
plots.lines(
    house_costs.index,
    {"linear": house_costs["linear"], "tree": house_costs["tree"]},
    title=f"The {house_chosen} model is cheapest, with a shift of {house_shift}",
    x_label="Shift (thousands of dollars)",
    y_label="Mean cost of a held-out house",
)

# %% [markdown] tags=["slide"]
r"""
# Choose the model and its setting on held-out predictions

@output

@notes
The shift is added to every prediction. For a classifier, the threshold takes its place. The baseline costs <<cost_of.min():.1f>> on these rows. Ask which rows made this picture. Only the training rows did.
"""

# %% [markdown]
r"""
The lowest point costs <<house_costs.min().min():.1f>>, and the baseline costs <<cost_of.min():.1f>> on the same rows. The best shift is above 0, because too low is the costly mistake. We have not used the test rows.

For the hotel, start with the same shifts. For the loans, try the thresholds `np.arange(0.05, 1, 0.05)`. For both, `decide(values, setting)` replaces `values + shift`.

### Your turn: choose

Make the table `costs` from `held_out`, with `mean_cost` and `decide`. Then choose the model and the setting with the lowest cost. A choice that costs nearly the same also passes.
"""

# %% answer="project_choice" extra_minutes=10
### BEGIN SOLUTION
#: # 1. costs: a table with a row for each setting, and a column for each model.
#: # 2. chosen: the name of the cheapest model.
#: # 3. setting: its cheapest threshold or shift.
#:
#: step5 = dict(step4, costs=..., chosen=..., setting=...)
settings = np.arange(0.05, 1, 0.05) if brief == "loans" else range(-30, 35, 5)
costs = pd.DataFrame()
for name, values in held_out.items():
    truth = train.loc[values.index, target]
    for setting in settings:
        costs.loc[setting, name] = mean_cost(truth, decide(values, setting))
chosen = costs.min().idxmin()
setting = costs[chosen].idxmin()

step5 = dict(step4, costs=costs, chosen=chosen, setting=setting)
### END SOLUTION

# %% tags=["build-only"]
assert (house_held_out["linear"].head(3) < 0).sum() == 1
assert house_shift > 0 and house_costs.min().min() < cost_of.min()

# %% [markdown]
r"""
## Step 6. One look at the test data

Every choice is made. Now fit the chosen model on all the training rows, and judge it once.
"""

# %%
house_model = house_models[house_chosen]
house_predictions = fit_and_predict(house_model, house_train, house_test, house_features, "price")
house_decisions = house_predictions + house_shift
print(f"Model:    {house_cost(house_test['price'], house_decisions):.1f}")
print(f"Baseline: {house_cost(house_test['price'], house_baseline):.1f}")

# %% tags=["build-only"]
assert house_cost(house_test["price"], house_decisions) < house_cost(
    house_test["price"], house_baseline
)

# %% [markdown] tags=["slide"]
r"""
# On the test rows, the model costs less than the baseline

@output

A change after this look makes the test rows part of the choice.

@notes
These are mean costs of a test house. Ask what to do if the result disappoints. Report it. If you change the model and look again, report both looks.
"""

# %% [markdown]
r"""
The model costs less than the baseline. Your own test cost may be higher than your cost in step 5. That is a result to report, and no reason to choose again.

If you change your choice and test again, that is a **second look**, and the check says so. Running the same answer again is not a second look.
The check sees only what you hand over, and it forgets when the kernel restarts. So you must count your looks yourself too.

### Your turn: the test

Fit the chosen model on all of `train`, and predict `test`. Compute the mean cost of its decisions, and that of your baseline, on the test rows. Leave `looks=1`, unless you have tested more than one choice.
"""

# %% answer="project_test" extra_minutes=5
### BEGIN SOLUTION
#: # 1. predictions: the result of fit_and_predict for the test rows.
#: # 2. test_cost: the mean cost of the decisions at your setting.
#: # 3. baseline_cost: the mean cost of your baseline, on the test rows.
#:
#: step6 = dict(step5, predictions=..., test_cost=..., baseline_cost=..., looks=1)
predictions = fit_and_predict(models[chosen], train, test, features, target)
test_cost = mean_cost(test[target], decide(predictions, setting))
baseline_cost = mean_cost(test[target], baseline)

step6 = dict(
    step5, predictions=predictions, test_cost=test_cost, baseline_cost=baseline_cost, looks=1
)
### END SOLUTION

# %%
quiz("q16_second_look")

# %% [markdown] tags=["stop"]
r"""
In the next sitting you look at groups.
"""

# %% [markdown]
r"""
## Step 7. The groups

One mean can hide a group (lesson 14). We divide the test houses by age. A loop over `groupby(column)` gives each value of the column, with the rows that have it. It leaves out rows where the value is missing.
`np.where(condition, a, b)` gives `a` where the condition holds, and `b` elsewhere.
"""

# %%
house_test["age"] = np.where(house_test["year_built"] >= 2000, "newer", "older")
by_age = pd.DataFrame()
for age, rows in house_test.groupby("age"):
    by_age.loc[age, "rows"] = len(rows)
    by_age.loc[age, "model"] = house_cost(rows["price"], house_decisions[rows.index])
    by_age.loc[age, "baseline"] = house_cost(rows["price"], house_baseline)

# %% [markdown] guess="A"
r"""
Newer houses were built from the year <<2000>> on. For which test houses does the model have the higher mean cost?

- The newer houses
- The older houses
- Neither: the costs are almost equal

@notes
Many expect old houses to be harder to price. Ask how the size of an error depends on the size of the price.
"""

# %% name="groups"
plots.bars(by_age.round(1), title="The errors cost more for newer houses")

# %% [markdown] tags=["reveal"]
r"""
The model's mean cost is <<by_age.loc["newer", "model"]:.1f>> for newer houses, and <<by_age.loc["older", "model"]:.1f>> for older ones. Newer houses have higher prices, which may be why their errors are larger.
The baseline also costs more for them, so give each group its own baseline, and its number of rows. In both groups, the model is cheaper than the baseline.
"""

# %% tags=["build-only"]
assert (
    by_age.loc["newer", ["model", "baseline"]] > 1.2 * by_age.loc["older", ["model", "baseline"]]
).all()
assert (by_age["model"] < by_age["baseline"]).all()
assert house_test.groupby("age")["price"].mean().idxmax() == "newer"

# %% [markdown] tags=["slide"]
r"""
# Each group needs its own baseline

@output groups

@notes
The last two panels show mean costs, each on its own scale, so read the numbers. The model is cheaper than the baseline in both groups. Ask why the number of rows is shown. The cost of a small group depends much on chance.
"""

# %% [markdown]
r"""
### Your turn: the groups

Choose a column with two to twelve groups that matter to the people in your brief. For each group of the **test** rows, give the number of rows, the model's mean cost and the baseline's mean cost. This is not a second look, because you change nothing.
"""

# %% answer="project_groups" extra_minutes=5
### BEGIN SOLUTION
#: # 1. column: the name of the column that makes the groups.
#: # 2. groups: a table with the columns rows, model and baseline. Print it.
#:
#: step7 = dict(step6, column=..., groups=...)
column = "job" if brief == "loans" else "channel"
groups = pd.DataFrame()
for group, rows in test.groupby(column):
    decisions = decide(predictions[rows.index], setting)
    groups.loc[group, "rows"] = len(rows)
    groups.loc[group, "model"] = mean_cost(rows[target], decisions)
    groups.loc[group, "baseline"] = mean_cost(rows[target], baseline)
print(groups.round(2))

step7 = dict(step6, column=column, groups=groups)
### END SOLUTION

# %%
quiz("q16_small_group")

# %% [markdown] tags=["stop"]
# In the next sitting you write your defence.

# %% [markdown] extra_minutes=20
r"""
## Your defence

A **defence** is a short text that says what you did, and why a reader can trust the result. It needs an interval (lesson 11). Copy these lines into a new cell.
They give an interval for your model's cost minus the baseline's cost. If all of it is below 0, the model is cheaper by more than chance explains. `np.full` repeats the baseline, once for each row.

```python
decisions = decide(predictions, setting)
constant = np.full(len(test), baseline)
metrics.bootstrap_interval(mean_cost, test[target], decisions, versus=constant)
```

The hotel's bookings are not independent: those of one day are alike. So add `clusters=test["arrival"]`, which resamples whole days. The interval can still be too narrow, because each day is also like the next. A constant is also a weak baseline there, because prices change with the season. So also report the cost of using the earlier price as the prediction: `mean_cost(test[target], test["earlier_price"])`.

Answer each question in two or three sentences. No check reads this text, so ask yourself whether a reader could repeat your work from it.

1. **Use and metric.** What is decided with the predictions? Why does your metric fit that decision? The costs are invented: what would other costs change?
2. **Split.** How do your split and your folds imitate the use? In what way do they not?
3. **Choice.** Which models and settings did you try, and on which rows did you choose?
4. **Result.** Give the test cost, the baseline's cost, and an interval for the difference. How often did you look?
5. **Groups and limits.** For whom does the model work worst, and how many rows show it? Would you use the model?
"""

# %% tags=["build-only"]
bookings = datasets.hotel_bookings()
daily = bookings.groupby("arrival")["price"].mean()
assert bookings["arrival"].map(daily).corr(bookings["price"]) > 0.8 and daily.autocorr() > 0.8
monthly = bookings.groupby(bookings["arrival"].dt.month)["price"].mean()
assert monthly.max() > 3 * monthly.min()

# %% [markdown]
r"""
*Double-click this text, and write your defence here.*
"""

# %% [markdown] tags=["slide"]
r"""
# A defence lets a reader judge the result

- The use, and why the metric fits it
- How the split imitates the use
- What you tried, and on which rows
- The test cost, the baseline, an interval, and the number of looks
- The worst group, and the limits

@notes
Let pairs exchange their defences. Each reader names one claim that the numbers do not support. The problem set has a rubric.
"""

# %% [markdown]
r"""
## Takeaways

- Choose the metric from the use and the costs, before you see a result.
- Make the split and the folds imitate the use.
- Choose the baseline, the model and its setting with the training rows alone.
- Look at the test data once. If you look again, report every look.
- Report the baseline, an interval and the groups beside your score.
"""

# %% [markdown] tags=["onward"]

# %% [markdown] tags=["slide"]
r"""
# Takeaways: choose first, and test once

- The **metric** and the **split** come from the use.
- Every **choice** uses the training rows alone.
- Report **every look** at the test data.
- Give the **baseline**, an **interval** and the **groups**.

@notes
Ask each student to name a table of their own, its use, and the split that imitates that use. The lesson ends with a template for it.
"""

# %% [markdown] tags=["divider"]
r"""
## Going further

@time

### A template for your own data

This template is for a target of 0s and 1s. It uses `prepared`, `fit_and_predict` and `cross_predict` from step 4, so copy them with it. Change only its first cell: for example, read your table with `pd.read_csv("my_file.csv")`.
As given, it runs on the breast cancer data, with invented costs. In that data 0 means malignant, so we make a column in which 1 does.
"""

# %%
from sklearn.datasets import load_breast_cancer

my_data = load_breast_cancer(as_frame=True).frame
my_data["malignant"] = 1 - my_data["target"]
my_target, my_features = "malignant", ["mean radius", "mean texture"]
cost_fp, cost_fn = 1, 5
my_model = prepared(LogisticRegression())

# If your rows have dates or groups, change both lines to imitate the use (lesson 13).
my_train, my_test = train_test_split(my_data, stratify=my_data[my_target], random_state=0)
my_splitter = KFold(5, shuffle=True, random_state=0)

# %% [markdown]
r"""
The second cell chooses the threshold on held-out predictions. You can run it as often as you like.
"""

# %%
my_held_out = cross_predict(my_model, my_train, my_splitter, my_features, my_target)
my_truth = my_train.loc[my_held_out.index, my_target]
my_costs = pd.Series(dtype=float)
for threshold in np.arange(1, 20) / 20:
    counts = metrics.confusion_counts(my_truth, my_held_out >= threshold)
    my_costs.loc[threshold] = (cost_fp * counts.fp + cost_fn * counts.fn) / len(my_truth)
my_threshold = my_costs.idxmin()
print(f"The cheapest threshold is {my_threshold:.2f}")

# %% [markdown]
r"""
The third cell is your one look at the test data. Run it when every choice is made.
"""

# %%
my_scores = fit_and_predict(my_model, my_train, my_test, my_features, my_target)
report(
    my_test[my_target], scores=my_scores, threshold=my_threshold, cost_fp=cost_fp, cost_fn=cost_fn
)

# %% [markdown]
r"""
The cost decides the report's verdict. Keep the threshold that you chose, even if another is cheaper on these test rows. If rows belong together, add `clusters=`. To send the page to somebody, add `.save("report.html")` after the last bracket.

To predict an amount, use a regression model, and choose a shift as in step 5. Then `cost_fp` is the cost of each unit too high, and `cost_fn` of each unit too low. Here are the houses again. `.table` gives only the numbers.
"""

# %%
house_report = report(house_test["price"], house_decisions, cost_fp=1, cost_fn=2)
house_report.table.round(2)

# %% tags=["build-only"]
house_line = house_report.table.iloc[0]
assert np.isclose(house_line.value, house_cost(house_test["price"], house_decisions))
assert house_line.baseline <= house_cost(house_test["price"], house_baseline)

# %% [markdown]
r"""
The first row has the test cost of step 6, with its interval. The report's baseline is the constant that is cheapest on the test rows, so it can cost a little less than ours.
"""

# %% [markdown] tags=["slide"]
r"""
# The same steps work on your own table

1. Name the table, the target, the costs and the split.
2. Choose the threshold on held-out predictions.
3. Call `report` once, on the test rows.

@notes
These are the three cells of the template at the end of the notebook. Ask which cell must change for data with dates. The first must, because it holds the split and the splitter.
"""

# %% [markdown] tags=["sources"]
r"""
## Sources

- Loans: `credit_data` of the R package `modeldata`, from Lluís A. Belanche Muñoz.
- Hotel bookings: Antonio, de Almeida and Nunes (2019), *Hotel booking demand datasets*, Data in Brief 22.
- Houses: De Cock (2011), Journal of Statistics Education 19(3).
- Breast Cancer Wisconsin (Diagnostic): Wolberg, Street and Mangasarian (1995), UCI Machine Learning Repository.
"""

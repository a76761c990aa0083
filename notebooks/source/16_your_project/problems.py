# %% [markdown]
r"""
# Problem set 16: a price to promise

Eight problems, 12 points, and a written defence that is marked by hand. @time

The steps are those of the lesson, but the brief is new. Work in order. After you change an answer, run the cells below it again.
Each problem hands over a dictionary: replace each `...` in it. For a hint, run `hint("p16_hotel_metric")`, with the id of the problem.

A red error from a test cell only means "not yet". Nothing is broken.

Each row is a booking at a hotel in Portugal, in order of arrival. The target is `price`, the mean price of a night. The data are real. **The company, its money and its way of working are invented.**

> We are a travel company. At the moment of booking, we promise the guest a price for one night. The hotel tells us its own price only after the stay. We will use your model for next season's bookings.
>
> If our promise was too low, we pay the difference ourselves. For each euro of it, the hotel also charges us a fee of 0.50 euros.
>
> If our promise was too high, the guest gets the difference back. But high promises drive guests away: each euro too high loses us 0.50 euros.
>
> Today we promise `earlier_price`. We want to know whether some channel, or some type of room, is asked for too much.

| Columns | Where the company gets them |
|---|---|
| `arrival`, `adults`, `children`, `room` | The guest chooses them in order to book. |
| `nights` | Guests may stay longer, so the hotel counts them on the last day. |
| `days_ahead` | The days from the booking to `arrival`. |
| `meals` | Guests choose their meals at the hotel's desk. |
| `channel` | It says how the booking reached us, such as through an online agent. |
| `earlier_price` | The usual price around the day of arrival, from stays of earlier years. |
| `price` | It is on the hotel's bill. |
"""

# %%
import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import GroupKFold, KFold, TimeSeriesSplit, train_test_split
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from course_lib import datasets, hint, metrics
from course_lib.models import cross_predict, fit_and_predict, prepared

data = datasets.hotel_bookings()
data.head(3)

# %% [markdown]
r"""
## 1. The metric (2 points)

Write the metric that fits the company. `y_true` and `y_pred` are arrays of true and promised prices. Return a mean over the rows: 0 if every promise is right, and higher for worse promises. `np.maximum(values, 0)` replaces each negative value by 0.
"""


# %% answer="p16_hotel_metric" points=2 section="Step 1. The metric"
### BEGIN SOLUTION
#: def metric(y_true, y_pred):
#:     ...  # your code here
#:
#:
#: step1 = {"metric": ...}
def metric(y_true, y_pred):
    too_low = np.maximum(y_true - y_pred, 0)
    too_high = np.maximum(y_pred - y_true, 0)
    return np.mean(1.5 * too_low + 0.5 * too_high)


step1 = {"metric": metric}
### END SOLUTION

# %% [markdown]
r"""
## 2. The columns (1 point)

Put the name of each column in one of two lists: known `before` the promise, or only `after` it.
"""

# %% answer="p16_hotel_columns" points=1 section="Step 2. When is each column known?"
### BEGIN SOLUTION
#: # Make the lists before and after here.
#:
#: step2 = dict(step1, before=..., after=...)
after = ["nights", "meals", "price"]
before = [name for name in data.columns if name not in after]

step2 = dict(step1, before=before, after=after)
### END SOLUTION

# %% [markdown]
r"""
## 3. The split (1 point)

Divide `data` into `train` and `test`, in the way that fits the brief. Train on at least half of the rows, and test on at least a tenth. Keep all the columns and the row numbers.
"""

# %% answer="p16_hotel_split" points=1 section="Step 3. The split"
### BEGIN SOLUTION
#: # Make the tables train and test here.
#:
#: step3 = dict(step2, train=..., test=...)
train, test = train_test_split(data, shuffle=False)

step3 = dict(step2, train=train, test=test)
### END SOLUTION

# %% [markdown]
r"""
## 4. The baseline (1 point)

A **shift** is a number that you add to every prediction, so that the costly mistake becomes rarer. Your model will get one. The company could shift `earlier_price` too, with no model, so a fair baseline has its own shift. Find the cheapest on `train`. Hand over the shift, and not its cost.
"""

# %% answer="p16_hotel_baseline" points=1 section="Step 4. The baseline"
### BEGIN SOLUTION
#: # Try some shifts of earlier_price on train. Call the cheapest one baseline.
#:
#: step4 = dict(step3, baseline=...)
shift_costs = pd.Series(dtype=float)
for shift in range(-50, 55, 5):
    shift_costs.loc[shift] = metric(train["price"], train["earlier_price"] + shift)
baseline = shift_costs.idxmin()

step4 = dict(step3, baseline=baseline)
### END SOLUTION

# %% [markdown]
r"""
## 5. Cross-validation (2 points)

Choose your features, a splitter with at least three folds, and two or more models. `Ridge()` and `DecisionTreeRegressor(max_depth=4, random_state=0)` predict amounts. Compute each model's held-out predictions on `train`. The check fits your models again, so keep them quick. `cross_predict` also takes `by=`, the name of a column whose equal values stay in one fold. If you use it, hand over that name too.
"""

# %% answer="p16_hotel_folds" points=2 section="Step 5. Cross-validation"
### BEGIN SOLUTION
#: # 1. features: a list of column names.
#: # 2. models: a dictionary of two or more models, each inside prepared().
#: # 3. splitter: it makes the folds.
#: # 4. held_out: a dictionary with the result of cross_predict for each model.
#:
#: step5 = dict(step4, features=..., models=..., splitter=..., held_out=..., by=None)
features = ["days_ahead", "adults", "children", "room", "channel", "earlier_price"]
models = {
    "linear": prepared(Ridge()),
    "tree": prepared(DecisionTreeRegressor(max_depth=4, random_state=0)),
}
splitter = TimeSeriesSplit(5)
held_out = {}
for name, model in models.items():
    held_out[name] = cross_predict(model, train, splitter, features, "price")

step5 = dict(step4, features=features, models=models, splitter=splitter, held_out=held_out)
### END SOLUTION

# %% [markdown]
r"""
## 6. The choice (2 points)

Here the setting is a shift. Make the table `costs` from `held_out`, and choose the cheapest model and shift. A choice that costs nearly the same also passes.
"""

# %% answer="p16_hotel_choice" points=2 section="Step 6. The choice"
### BEGIN SOLUTION
#: # 1. costs: a table with a row for each setting, and a column for each model.
#: # 2. chosen: the name of the cheapest model.
#: # 3. setting: its cheapest shift.
#:
#: step6 = dict(step5, costs=..., chosen=..., setting=...)
costs = pd.DataFrame()
for name, values in held_out.items():
    truth = train.loc[values.index, "price"]
    for shift in range(-50, 55, 5):
        costs.loc[shift, name] = metric(truth, values + shift)
chosen = costs.min().idxmin()
setting = costs[chosen].idxmin()

step6 = dict(step5, costs=costs, chosen=chosen, setting=setting)
### END SOLUTION

# %% [markdown]
r"""
## 7. Who is asked for too much? (1 point)

Take the rows that have a held-out prediction, and group them by `channel`. For each group, give the number of `rows`, and the mean amount by which your promise is `too_high`. A promise that is not too high counts as 0. Do the same for `room`. Which group of at least 30 rows is treated worst? Hand over its column, that column's table, and its name.
"""

# %% answer="p16_hotel_guests" points=1 section="Step 7. Who is refused?"
### BEGIN SOLUTION
#: # 1. column: the name of the column that makes the groups.
#: # 2. groups: a table with a row for each group, and the columns rows and too_high.
#: # 3. worst: the name of the group that is treated worst.
#:
#: step7 = dict(step6, column=..., groups=..., worst=...)
judged = train.loc[held_out[chosen].index]
excess = np.maximum(held_out[chosen] + setting - judged["price"], 0)
tables, highest = {}, pd.Series(dtype=float)
for name in ["channel", "room"]:
    tables[name] = excess.groupby(judged[name]).agg(rows="size", too_high="mean")
    highest.loc[name] = tables[name].query("rows >= 30")["too_high"].max()
column = highest.idxmax()
groups = tables[column]
worst = groups.query("rows >= 30")["too_high"].idxmax()

step7 = dict(step6, column=column, groups=groups, worst=worst)
### END SOLUTION

# %% [markdown]
r"""
## 8. One look at the test data (2 points)

Fit the chosen model on all of `train`, and predict `test`. Compute your metric for its promises, and for the baseline's. Get an interval for the difference from `metrics.bootstrap_interval`. First ask which rows belong together. Leave `looks=1`, unless you have tested more than one choice.
"""

# %% answer="p16_hotel_test" points=2 section="Step 8. One look at the test data"
### BEGIN SOLUTION
#: # 1. predictions: the result of fit_and_predict for the test rows.
#: # 2. test_cost and baseline_cost: your metric on the test rows.
#: # 3. interval: for test_cost minus baseline_cost. Print it.
#:
#: step8 = dict(step7, predictions=..., test_cost=..., baseline_cost=..., interval=..., looks=1)
predictions = fit_and_predict(models[chosen], train, test, features, "price")
promises, no_model = predictions + setting, test["earlier_price"] + baseline
test_cost, baseline_cost = metric(test["price"], promises), metric(test["price"], no_model)
interval = metrics.bootstrap_interval(
    metric, test["price"], promises, versus=no_model, clusters=test["arrival"]
)
print(round(interval.low, 1), round(interval.high, 1))

step8 = dict(step7, predictions=predictions, interval=interval, looks=1)
step8.update(test_cost=test_cost, baseline_cost=baseline_cost)
### END SOLUTION

# %% [markdown] written="p16_hotel_defence" points=10 extra_minutes=20
r"""
## Your defence (marked by hand)

Answer each question in two or three sentences, in the next cell. This is outside the 12 points.

1. **Metric and columns.** Why does your metric fit the brief? Which columns did you leave out, and why?
2. **Split.** How do your split and your folds imitate the use? In what way do they not?
3. **Choice.** Which models and settings did you try, and on which rows? Why is your baseline fair?
4. **Result.** Give both test costs, the interval, and the number of looks. What did you redraw for the interval, and why?
5. **Advice.** Who pays for the mistakes, and how many rows show it? Should the company use the model?
"""

# %% [markdown]
r"""
### Rubric for the lecturer

Give each row 2 marks if both parts are there, 1 mark for one part, and otherwise 0. A poor result that is reported honestly loses no marks.

| Question | First part | Second part |
|---|---|---|
| Metric and columns | Derives the cost of each kind of mistake from the brief. | Explains the columns from the moment of the promise. |
| Split | Explains the split and the folds from the use. | Names one way in which real use could differ. |
| Choice | Lists what was tried, and on which rows, in agreement with the code. | Says why the baseline has its own shift. |
| Result | Gives both test costs and the number of looks, and reads the interval correctly. | Says which rows belong together, and what ignoring that does to the interval. |
| Advice | Names the group that is treated worst, with its size. | Gives advice that claims no more than the numbers show. |

The automatic checks see only what is handed over. They cannot see a look at the test rows that was deleted from the notebook.
"""

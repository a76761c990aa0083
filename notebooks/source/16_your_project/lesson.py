# %% [markdown] teaches="project" needs="11 12 13 14"
r"""
# 16 · Your project: can you defend your model?

A bank wants a model that refuses risky loans. Nobody tells you the metric. At the end the director asks: "Should we use it, and how do you know?"

@time

**You will be able to** turn a task in words into an evaluation, find who pays for a model's mistakes, defend your result, and do the same with your own file.
"""

# %% [markdown] tags=["slide"]
r"""
# An evaluation makes every choice before the test

- **Plan:** the metric, the columns, the split and the baseline.
- **Choose:** the model and its threshold. See who pays for its mistakes.
- **Judge:** one look at the test data, and a written defence.

@notes
Students do these steps themselves, for a bank. Ask which steps may read the test rows. Only those in the last line may.
"""

# %%
import numpy as np
import pandas as pd

from course_lib import check, datasets, hint, metrics, plots, quiz, solution

data = datasets.loans()
data.head(3)

# %% [markdown]
r"""
Each row is one loan. On the left is its **row number**, which pandas calls the index. The **target**, the column to predict, is `bad`. We read 1 as "not repaid".

## The brief

A **brief** describes a task in words. The data are real. **The bank, its money and its way of working are invented.**

> Customers ask for a loan in a shop, once each. We accept or refuse within a minute of getting the form. New customers are like those in the table.
>
> A good loan earns us <<"500">> euros. A bad loan loses <<"2,000">> euros. If we refuse, we earn nothing and lose nothing.
>
> We must tell the government how we treat people with each kind of job and home.

| Columns | Where the bank gets them |
|---|---|
| `job`, `years_in_job`, `home`, `age`, `income`, `assets` | The customer types them into the form. |
| `expenses` | From bills that the customer brings when signing for the loan. |
| `amount`, `price`, `months` | The shop adds them to the form. |
| `debt` | Other banks report it, by letter. |
| `records` | A computer looks it up in a public list, in a second. |
| `bad` | A clerk enters it when the loan ends. |
"""

# %% [markdown] tags=["slide"]
r"""
# The brief names no metric

- The bank accepts or refuses **within a minute** of getting the form.
- A good loan earns <<"500">> euros. A bad loan loses <<"2,000">>.
- It must report how it treats each kind of job and home.

The data are real. The bank and its money are invented.

@notes
Ask what each line decides. The first decides the columns, the second the metric, and the third the groups.
"""

# %% [markdown]
r"""
## Step 1. The metric

Choose the metric before you see a result that could tempt you. Here is an invented factory.
"""

# %% [markdown] guess="B"
r"""
Of <<100>> parts, <<10>> are faulty. Inspecting a part costs <<5>> euros. A faulty part that is not inspected costs <<65>> euros. Which rule is cheaper?

- Rule A inspects <<4>> parts. All of them are faulty.
- Rule B inspects <<30>> parts. Only <<9>> of them are faulty.

@notes
Rule A makes far fewer mistakes, so many choose it. Let students add up both bills.
"""

# %% name="factory"
inspected, found = np.array([0, 100, 4, 30]), np.array([0, 10, 4, 9])
missed = 10 - found
rules = pd.DataFrame(
    {"Mistakes": inspected - found + missed, "Euros": 5 * inspected + 65 * missed},
    index=["Inspect none", "Inspect all", "Rule A", "Rule B"],
)
plots.bars(rules, title="The rule with the fewest mistakes is not the cheapest")

# %% tags=["build-only"]
assert (rules["Mistakes"].idxmin(), rules["Euros"].idxmin()) == ("Rule A", "Rule B")

# %% [markdown] tags=["reveal"]
r"""
Rule B makes <<rules.iloc[3, 0]>> mistakes, and rule A only <<rules.iloc[2, 0]>>. Yet B costs <<rules.iloc[3, 1]>> euros, and A costs <<rules.iloc[2, 1]>>. Accuracy counts mistakes, but the factory pays euros.

To find the metric, take each kind of mistake and ask: **how much worse is it than the right decision for the same case?** A needless inspection wastes <<5>> euros. A miss costs <<65>> where an inspection would have cost <<5>>, so it wastes <<65 - 5>>.
"""

# %% [markdown] tags=["slide"]
r"""
# Accuracy counts mistakes, but the factory pays euros

@output factory

@notes
For each kind of mistake, ask how much worse it is than the right decision for the same case. Students then ask this of the bank.
"""

# %% [markdown]
r"""
### Your turn: the metric

Write the metric that fits the bank. `y_true` and `y_pred` are arrays of 0s and 1s, and 1 in `y_pred` means refused. Return a mean over the rows: 0 if every decision is right, and higher for worse decisions.

Each step hands the check a dictionary. Replace each `...` in it. Later steps use earlier answers, so **after you change a step, run the steps below it again**.
"""


# %% answer="loan_metric" extra_minutes=5
### BEGIN SOLUTION
#: def metric(y_true, y_pred):
#:     ...  # your code here
#:
#:
#: step1 = {"metric": ...}
def metric(y_true, y_pred):
    accepted_bad = (y_true == 1) & (y_pred == 0)
    refused_good = (y_true == 0) & (y_pred == 1)
    return np.mean(2000 * accepted_bad + 500 * refused_good)


step1 = {"metric": metric}
### END SOLUTION

# %% [markdown]
r"""
## Step 2. When is each column known?

The columns were written on different days. A model can use only what is known when it decides. No test score warns you of a late column, because the test rows have it too (lesson 13).

### Your turn: before or after

Put the name of each column in one of two lists: known `before` the decision, or only `after` it. `dict(step1, ...)` copies the dictionary `step1`, and adds entries.
"""

# %% answer="loan_columns"
### BEGIN SOLUTION
#: # Make the lists before and after here.
#:
#: step2 = dict(step1, before=..., after=...)
after = ["expenses", "debt", "bad"]
before = [name for name in data.columns if name not in after]

step2 = dict(step1, before=before, after=after)
### END SOLUTION

# %% [markdown] tags=["slide"]
r"""
# A model can use only what is known when it decides

- A table shows its columns side by side. They were written on different days.
- The test rows have the late columns too, so **no score warns you**.
- For each column, ask who writes it, and when.

@notes
Students sort the bank's columns. Ask what would change if the bank had two weeks to decide. Then `debt` would arrive in time.
"""

# %% [markdown]
r"""
## Step 3. The split

The test must imitate the use. `train_test_split(table, random_state=0)` returns two tables, and the second is a random quarter of the rows. With `shuffle=False`, it is the last quarter.
"""

# %%
quiz("q16_split")

# %% [markdown]
r"""
### Your turn: the split

Divide `data` into `train` and `test`, in the way that fits the brief. Keep all the columns and the row numbers.
"""

# %% answer="loan_split"
from sklearn.model_selection import train_test_split

### BEGIN SOLUTION
#: # Make the tables train and test here.
#:
#: step3 = dict(step2, train=..., test=...)
train, test = train_test_split(data, random_state=0)

step3 = dict(step2, train=train, test=test)
### END SOLUTION

# %% [markdown] tags=["stop"]
# In the next sitting you choose a model.

# %% [markdown] tags=["slide"]
r"""
# Choose with the training rows alone

- **Baseline:** the best that the bank can do with no model.
- **Held-out predictions:** each from a model that was fitted on other training rows.
- **Choice:** the model and the threshold that are cheapest on those.

@notes
Ask why the test rows may not choose. The best of many tries is partly lucky, and only unused rows show how much.
"""

# %% [markdown]
r"""
## Step 4. The baseline

A weak baseline makes any model look good, so take the best one.

### Your turn: the baseline

Which is cheaper on `train`: 0 (accept everyone) or 1 (refuse everyone)? Hand over that decision, and not its cost. `np.full(n, 1)` makes an array of `n` ones.
"""

# %% answer="loan_baseline"
### BEGIN SOLUTION
#: # Try both decisions on train. Call the cheaper one baseline.
#:
#: step4 = dict(step3, baseline=...)
for decision in [0, 1]:
    print(decision, round(metric(train["bad"], np.full(len(train), decision))))
baseline = 1

step4 = dict(step3, baseline=baseline)
### END SOLUTION

# %% [markdown]
r"""
## Step 5. Cross-validation

To compare models without the test rows, cross-validation makes small tests inside `train`. It gives **held-out predictions**: each comes from a model that was not fitted on that row. A **splitter** says which rows are in each fold.

Three functions do the routine work.

| Function | What it gives |
|---|---|
| `prepared(model)` | A pipeline. It fills missing values, scales numbers, turns words into 0s and 1s, and runs the model. |
| `fit_and_predict(model, fit_rows, new_rows, features, target)` | A prediction for each new row. From a classifier, this is the probability of 1. |
| `cross_predict(model, rows, splitter, features, target)` | The held-out predictions for `rows`. |
"""

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold
from sklearn.tree import DecisionTreeClassifier

from course_lib.models import cross_predict, fit_and_predict, prepared

five_folds = KFold(5, shuffle=True, random_state=0)
example = cross_predict(prepared(LogisticRegression()), data, five_folds, ["age", "amount"], "bad")
example.head(3).round(2)

# %% [markdown]
r"""
The result is a **Series**: values with their row numbers. Their order has changed, so find the true values with `data.loc[example.index, "bad"]`. This example read all of `data`. Your own folds must not.

### Your turn: held-out predictions

Choose your features, a splitter with at least three folds, and two or more models. One could be `DecisionTreeClassifier(max_depth=<<"4">>, random_state=0)`. Compute each model's held-out predictions on `train`. The check fits your models again, so keep them quick.
"""

# %% answer="loan_folds" extra_minutes=10
### BEGIN SOLUTION
#: # 1. features: a list of column names.
#: # 2. models: a dictionary of two or more models, each inside prepared().
#: # 3. splitter: it makes the folds.
#: # 4. held_out: a dictionary with the result of cross_predict for each model.
#:
#: step5 = dict(step4, features=..., models=..., splitter=..., held_out=...)
features = before
models = {
    "linear": prepared(LogisticRegression()),
    "tree": prepared(DecisionTreeClassifier(max_depth=4, random_state=0)),
}
splitter = KFold(5, shuffle=True, random_state=0)
held_out = {}
for name, model in models.items():
    held_out[name] = cross_predict(model, train, splitter, features, "bad")

step5 = dict(step4, features=features, models=models, splitter=splitter, held_out=held_out)
### END SOLUTION

# %% [markdown]
r"""
## Step 6. The choice

The bank refuses when the probability reaches a threshold, which we call the **setting**. A good model can look bad at a poor setting, so choose both together.

### Your turn: choose

Try each model at the thresholds `np.arange(1, 20) / 20`. Start with `costs = pd.DataFrame()`, and store each value of your metric as `costs.loc[threshold, name]`. Then take the cheapest pair. On a Series, `.idxmin()` gives the label of the smallest value.
"""

# %% answer="loan_choice" extra_minutes=10
### BEGIN SOLUTION
#: # 1. costs: a table with a row for each setting, and a column for each model.
#: # 2. chosen: the name of the cheapest model.
#: # 3. setting: its cheapest threshold.
#:
#: step6 = dict(step5, costs=..., chosen=..., setting=...)
costs = pd.DataFrame()
for name, values in held_out.items():
    truth = train.loc[values.index, "bad"]
    for threshold in np.arange(1, 20) / 20:
        costs.loc[threshold, name] = metric(truth, (values >= threshold).astype(int))
chosen = costs.min().idxmin()
setting = costs[chosen].idxmin()

step6 = dict(step5, costs=costs, chosen=chosen, setting=setting)
### END SOLUTION

# %% [markdown] tags=["stop"]
# In the next sitting you see who is refused, and test your model.

# %% [markdown]
r"""
## Step 7. Who is refused?

Your metric is the bank's view. To the bank, a refused good customer is a small loss. To that customer, it is the whole loan. And the mean cost is the same whether such refusals are spread over everyone, or all fall on one group (lesson 14).

Look now, at the held-out predictions. Before the test, you can still change your model.

### Your turn: the good customers

Take the good customers in `train`, and group them by `job`. For each group, give the number of `rows`, and the share that is `refused` at your choice. Do the same for `home`. Which group of at least <<"30">> rows is treated worst? Hand over its column, that column's table, and its name.

`for group, rows in table.groupby(column):` gives each group's name with its rows.
"""

# %% answer="loan_refused" extra_minutes=5
### BEGIN SOLUTION
#: # 1. column: the name of the column that makes the groups.
#: # 2. groups: a table with a row for each group, and the columns rows and refused.
#: # 3. worst: the name of the group that is treated worst.
#:
#: step7 = dict(step6, column=..., groups=..., worst=...)
good = train[train["bad"] == 0]
tables = {"job": pd.DataFrame(), "home": pd.DataFrame()}
for name, table in tables.items():
    for group, rows in good.groupby(name):
        table.loc[group, "rows"] = len(rows)
        table.loc[group, "refused"] = np.mean(held_out[chosen].loc[rows.index] >= setting)
    print(table.round(2))
column = "job"
groups = tables[column]
worst = groups["refused"].idxmax()

step7 = dict(step6, column=column, groups=groups, worst=worst)
### END SOLUTION

# %% [markdown] tags=["slide"]
r"""
# The mean cost does not say who pays

- To the bank, a refused good customer is a small loss.
- To that customer, it is the whole loan.
- So ask of each group: **what share of its good customers is refused?**

@notes
Students ask this of their held-out predictions, while they can still change the model. Collect their worst groups before you go on.
"""

# %%
quiz("q16_small_group")

# %% [markdown]
r"""
## Step 8. One look at the test data

Every choice is made, so judge it once. If you change your choice and test again, that is a **second look**: the test rows have now helped to choose. The check notices this, until the kernel restarts.

### Your turn: the test

Fit the chosen model on all of `train`, and predict `test`. Compute your metric for its decisions, and for the baseline's. Get an interval for the difference from `metrics.bootstrap_interval`, with the baseline's decisions as `versus` (lesson 11). A negative difference is a saving. Leave `looks=1`, unless you have tested more than one choice.
"""

# %% answer="loan_test" extra_minutes=5
### BEGIN SOLUTION
#: # 1. predictions: the result of fit_and_predict for the test rows.
#: # 2. test_cost and baseline_cost: your metric on the test rows.
#: # 3. interval: for test_cost minus baseline_cost. Print it.
#:
#: step8 = dict(step7, predictions=..., test_cost=..., baseline_cost=..., interval=..., looks=1)
predictions = fit_and_predict(models[chosen], train, test, features, "bad")
decisions, no_model = (predictions >= setting).astype(int), np.full(len(test), baseline)
test_cost, baseline_cost = metric(test["bad"], decisions), metric(test["bad"], no_model)
interval = metrics.bootstrap_interval(metric, test["bad"], decisions, versus=no_model)
print(round(interval.low), round(interval.high))

step8 = dict(step7, predictions=predictions, interval=interval, looks=1)
step8.update(test_cost=test_cost, baseline_cost=baseline_cost)
### END SOLUTION

# %%
quiz("q16_second_look")

# %% [markdown]
r"""
## Why a cheap model can refuse a whole group

A colleague took the same steps with four features, and chose the threshold <<0.2>>. Here are her model's probabilities for the **good** customers in her test rows.
"""

# %% name="refused"
her_train, her_test = train_test_split(data, stratify=data["bad"], random_state=0)
her_features = ["job", "records", "income", "amount"]
risk = fit_and_predict(prepared(LogisticRegression()), her_train, her_test, her_features, "bad")
jobs = her_test["job"].where(her_test["bad"] == 0)
plots.histograms(
    {"Fixed job": risk[jobs == "fixed"], "Part-time job": risk[jobs == "part time"]},
    bins=np.arange(41) / 40,
    marks={"refused from here on": 0.2},
    title="Every good customer with a part-time job is refused",
    x_label="Predicted probability of a bad loan",
    y_label="People",
)


# %% tags=["build-only"]
def euros(y_true, y_pred):
    return np.mean(2000 * (y_true > y_pred) + 500 * (y_true < y_pred))


her_models = [LogisticRegression(), DecisionTreeClassifier(max_depth=4, random_state=0)]
her_costs = {}
for place, each in enumerate(her_models):
    found = cross_predict(prepared(each), her_train, five_folds, her_features, "bad")
    for at in np.arange(1, 20) / 20:
        her_costs[place, at] = euros(her_train.loc[found.index, "bad"], found >= at)
assert min(her_costs, key=her_costs.get) == (0, 0.2)

refused, everyone = (risk >= 0.2).astype(int), np.ones(len(risk), int)
her_cost, her_baseline = euros(her_test["bad"], refused), euros(her_test["bad"], everyone)
assert euros(her_train["bad"], 1) < euros(her_train["bad"], 0)
saving = metrics.bootstrap_interval(euros, her_test["bad"], everyone, versus=refused)
part_time, good_part_time = refused[her_test["job"] == "part time"], refused[jobs == "part time"]
good_fixed = refused[jobs == "fixed"]
bad_share = her_train.groupby("job")["bad"].mean()
her_recall = metrics.recall(her_test["bad"], refused)
no_job = cross_predict(prepared(her_models[0]), her_train, five_folds, her_features[1:], "bad")
still_refused = (no_job >= 0.2).groupby(her_train["job"].where(her_train["bad"] == 0)).mean()
with_job = cross_predict(prepared(her_models[0]), her_train, five_folds, her_features, "bad")
wronged = [(each >= 0.2)[her_train["bad"] == 0].sum() for each in (with_job, no_job)]
assert still_refused["part time"] - still_refused["fixed"] < 0.2 and wronged[0] < wronged[1]
assert part_time.all() and saving.low > 0 and len(good_part_time) >= 30

# %% [markdown]
r"""
She refuses <<good_fixed.mean():.0%>> of the good customers with a fixed job, and all <<len(good_part_time)>> with a part-time job. The code has no bug. There are two reasons.

**The threshold is low.** Four good loans earn what one bad loan loses. So refusing pays as soon as more than one customer in five is bad, even when most would repay.

**The model knows little about each person.** In her training rows, <<bad_share["part time"]:.0%>> of the part-time workers' loans were bad. The model starts each part-time worker near that share, and her other three features move nobody below the threshold.

In other words, these people are judged by their group. Could she leave out `job`? At the same threshold, her held-out predictions would then refuse <<still_refused["part time"]:.0%>> of the good part-time workers, and <<still_refused["fixed"]:.0%>> of the good customers with a fixed job. The gap shrinks, but more good customers are refused in all.

With `job`, the bank saves money, and one group pays for it. No metric says whether that is acceptable. People must decide, and they can decide only if you tell them.
"""

# %% [markdown] tags=["slide"]
r"""
# A model can save money, and refuse a whole group

@output refused

@notes
Four good loans earn what one bad loan loses, so the threshold is low. Of the part-time workers' loans, <<bad_share["part time"]:.0%>> were bad, and the model knows too little to tell these people apart. Ask whether the bank should use it.
"""

# %% [markdown] tags=["stop"]
# In the next sitting you write your defence, and turn to your own file.

# %% [markdown]
r"""
## Your defence

A **defence** is a short text that lets a reader judge your result. Here are two for the colleague's model. Every number in both is right.

> **First.** I compared several models with cross-validation. The best finds <<her_recall:.0%>> of the bad loans, and costs only <<her_cost:.0f>> euros for each application. It treats all customers by the same rule. The bank should use it.

> **Second.** I measured the mean cost of mistakes, at the brief's amounts, with lost earnings included. I used four columns that are known within the minute. New customers are like the old ones, so I split at random. Five folds of the training rows chose between two models and <<len(her_costs) // 2>> thresholds.
>
> I tested once, on <<len(her_test):,>> rows. The model costs <<her_cost:.0f>> euros for each application, and refusing everyone costs <<her_baseline:.0f>>. The saving is <<saving.low:.0f>> to <<saving.high:.0f>> euros (<<"95%">> interval).
>
> But it refuses all <<len(part_time)>> part-time workers, of whom <<len(good_part_time)>> repaid. And the table has only loans that were given, so it says nothing of people who were refused before. I advise against using it, unless a person reviews the part-time applications.

The first asks for trust. Its cost has no baseline and no interval. Its recall proves nothing, because refusing everyone finds every bad loan. And "the same rule" hides who is refused. The second gives the reader what is needed to disagree.
"""

# %% [markdown] tags=["slide"]
r"""
# Both defences are true. Only one can be judged

**First:** "It finds <<her_recall:.0%>> of the bad loans, and treats all customers by the same rule."

@step

**Second:** "Tested once, it saves <<saving.low:.0f>> to <<saving.high:.0f>> euros for each application, against refusing everyone. But it refuses all <<len(part_time)>> part-time workers, of whom <<len(good_part_time)>> repaid."

@notes
Show the first, and ask what the director still does not know. Then students write their own, and exchange them in pairs. Each reader names one claim that has no number behind it.
"""

# %% [markdown] extra_minutes=15
r"""
Now answer the director, with your own numbers. No check reads this, so compare it with the second defence.

1. Why do your metric, columns and split fit the brief?
2. What did you try, and what did the test show?
3. Who pays for the mistakes, and what do you advise?

*Double-click this text, and write your defence here.*
"""

# %% [markdown]
r"""
## Your own file

Ask one more question of your own table: **which rows belong together?** Here are a hotel's bookings, in which `earlier_price` is a forecast of the price. We compute a bootstrap interval for its MAE in three ways.
"""

# %% name="days"
stays = datasets.hotel_bookings()
ways = {
    "Rows": (stays, None),
    "Rows, no duplicates": (stays.drop_duplicates(), None),
    "Whole days": (stays, stays["arrival"]),
}
ranges = {}
for way, (kept, days) in ways.items():
    pair = kept["price"], kept["earlier_price"]
    ranges[way] = metrics.mae(*pair), *metrics.bootstrap_interval(metrics.mae, *pair, clusters=days)
plots.intervals(ranges, title="Redrawing whole days gives a much wider interval", x_label="MAE")

# %% tags=["build-only"]
by_row, no_duplicates, by_day = (high - low for _mae, low, high in ranges.values())
assert no_duplicates < 1.2 * by_row and by_day > 3 * by_row
too_low = (stays["price"] - stays["earlier_price"]).groupby(stays["arrival"]).mean()
typical = too_low.groupby(too_low.index.month).median()
assert typical.loc[[6, 7, 8]].min() > 20 and typical.loc[[12, 1, 2]].abs().max() < 10

# %% [markdown]
r"""
Removing duplicate rows moves the MAE, but hardly widens the interval. Redrawing whole days makes it <<by_day / by_row:.1f>> times as wide. The reason is that the bookings of one day share their errors: on most summer days the forecast is far too low, and on most winter days it is not. So <<len(stays):,>> rows tell you less than their number suggests: they come from only <<stays["arrival"].nunique()>> days. Even this interval can be too narrow, since each day is like the next.
"""

# %% [markdown] tags=["slide"]
r"""
# In your own file, ask which rows belong together

@output days

@notes
These are a hotel's bookings. Duplicate rows are not the cause of the narrow interval. The bookings of one day share their errors. The notebook's template keeps such rows together in the split, the folds and the interval.
"""

# %% [markdown]
r"""
### The template

The next three cells take the same steps for any target of 0s and 1s. They need nothing above them, so you can copy them into a new notebook. Change only the first. As given, they predict which stays will last a week or more. The invented costs are `cost_fp` for a false alarm, and `cost_fn` for a miss.

| In use, the model meets | `my_splitter` | `my_by` |
|---|---|---|
| new rows like these | `KFold(<<4>>, shuffle=True, random_state=0)` | `None` |
| new groups, such as patients | `GroupKFold(<<4>>)` | the column that names the group |
| later days | `TimeSeriesSplit(<<4>>)` | the column of dates |
"""

# %% tags=["template"]
import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, KFold, TimeSeriesSplit

from course_lib import datasets, metrics, report
from course_lib.models import cross_predict, fit_and_predict, folds, prepared

my_data = datasets.hotel_bookings()  # or pd.read_csv("my_file.csv")
my_data["long_stay"] = (my_data["nights"] >= 7).astype(int)  # make your own target here
my_target, cost_fp, cost_fn = "long_stay", 1, 2
my_features = ["days_ahead", "channel", "room"]  # only what is known before the decision
my_splitter, my_by = TimeSeriesSplit(4), "arrival"
my_groups = "channel"  # the groups that could pay for the mistakes, or None
my_model = prepared(LogisticRegression())

# %% [markdown]
r"""
The second cell keeps the last fold for the test, and chooses a threshold on the rest. Run it as often as you like.
"""

# %% tags=["template"]
my_train, my_test = list(folds(my_data, my_splitter, my_target, my_by))[-1]
my_held_out = cross_predict(my_model, my_train, my_splitter, my_features, my_target, my_by)
my_costs = pd.Series(dtype=float)
for at in np.arange(1, 100) / 100:
    counts = metrics.confusion_counts(my_train.loc[my_held_out.index, my_target], my_held_out >= at)
    my_costs.loc[at] = (cost_fp * counts.fp + cost_fn * counts.fn) / len(my_held_out)
print(f"The cheapest threshold is {my_costs.idxmin():.2f}")

# %% [markdown]
r"""
The third cell is your one look. Its report has what a defence needs: the cost, the baseline, an interval, and the groups.
"""

# %% tags=["template"]
report(
    my_test[my_target],
    scores=fit_and_predict(my_model, my_train, my_test, my_features, my_target),
    threshold=my_costs.idxmin(),
    cost_fp=cost_fp,
    cost_fn=cost_fn,
    groups=my_test[my_groups].astype("string").fillna("not given") if my_groups else None,
    clusters=my_test[my_by] if my_by else None,
)

# %% tags=["build-only"]
my_flags = fit_and_predict(my_model, my_train, my_test, my_features, my_target) >= my_costs.idxmin()
my_cost = metrics.confusion_counts(my_test[my_target], my_flags)
assert my_cost.fp + 2 * my_cost.fn < my_cost.fp + my_cost.tn
assert my_flags[my_test["channel"] == "offline agent"].all()

# %% [markdown]
r"""
The model is cheaper than the baseline. Now read the specificity of each group: it is the share of negative cases that are left alone. For offline agents it is 0, so this model too flags a whole group.

## Takeaways

- Take the metric from what each mistake loses, before you see a result.
- Use only columns that are known in time, and a split that imitates the use.
- Choose with the training rows alone, and report every look at the test.
- A cheap model can refuse a whole group. Find who pays, and say so.
"""

# %% [markdown] tags=["onward"]

# %% [markdown] tags=["slide"]
r"""
# Takeaways: choose first, and test once

- The **metric**, the **columns** and the **split** come from the use.
- Every **choice** uses the training rows alone.
- Give the **baseline**, an **interval** and **every look**.
- Find **who pays**, and say so.

@notes
Ask each student to name a table of their own, its moment of decision, and the rows that belong together.
"""

# %% [markdown] tags=["divider"]
r"""
## Going further

@time

### The template for an amount

An amount needs no threshold. Its setting is a **shift**: a number that you add to every prediction, so that the costly mistake becomes rarer. `cost_fp` is now the cost of each unit too high, and `cost_fn` of each unit too low.

Suppose that too low costs <<2>>, and too high costs 1. Raise the shift by one unit: you save <<2>> on each row that is still too low, and pay 1 on each other row. That helps until only a third of the rows are too low. `quantile` finds this point among the held-out errors.

Here are house prices, in dollars, with these invented costs.
"""

# %%
from sklearn.linear_model import Ridge

my_data, my_target, cost_fp, cost_fn = datasets.ames(), "price", 1, 2
my_features = ["living_area", "year_built", "basement_area", "garage_cars"]
my_splitter, my_by = KFold(4, shuffle=True, random_state=0), None
my_model = prepared(Ridge())

my_train, my_test = list(folds(my_data, my_splitter, my_target, my_by))[-1]
my_held_out = cross_predict(my_model, my_train, my_splitter, my_features, my_target, my_by)
my_errors = my_train.loc[my_held_out.index, my_target] - my_held_out
my_shift = my_errors.quantile(cost_fn / (cost_fp + cost_fn))
print(f"The cheapest shift is {my_shift:,.0f}")

# %%
my_report = report(
    my_test[my_target],
    fit_and_predict(my_model, my_train, my_test, my_features, my_target) + my_shift,
    cost_fp=cost_fp,
    cost_fn=cost_fn,
    clusters=my_test[my_by] if my_by else None,
)
my_report.table.round(2)

# %% tags=["build-only"]
assert my_report.table.index[0] == "cost" and my_report.lead.high < 0 < my_shift

# %% [markdown]
r"""
The first row has the mean cost, with its interval. It is below the baseline, which is the cheapest constant prediction. To send the whole page to somebody, run `my_report.save("report.html")`.
"""

# %% [markdown] tags=["slide"]
r"""
# For an amount, choose a shift

- A **shift** is added to every prediction.
- If too low costs <<2>> and too high costs 1, raise it until a third of the rows are too low.
- Choose it on held-out predictions, as you chose the threshold.

@notes
Raising the shift saves <<2>> on each row that is too low, and costs 1 on each other row. Ask what equal costs would give. Then half of the rows are too low.
"""

# %% [markdown] tags=["sources"]
r"""
## Sources

- Loans: `credit_data` of the R package `modeldata`, from Lluís A. Belanche Muñoz.
- Hotel bookings: Antonio, de Almeida and Nunes (2019), *Hotel booking demand datasets*, Data in Brief 22.
- Houses: De Cock (2011), Journal of Statistics Education 19(3).
"""

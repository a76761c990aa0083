# %% [markdown] teaches="own_data cost" needs="05 07 10 11"
r"""
# 12 · Choosing a metric: which one fits my decision?

You now know many metrics. Tomorrow somebody will give you a model and ask: "Is it good?"
If you compute them all, you can often find one that says yes. How do you choose the right one *first*, and defend it?

@time

**You will be able to** go from a decision to a metric, get a report on your own predictions, and evaluate a model from start to end.
"""

# %%
import numpy as np
import pandas as pd

from course_lib import check, datasets, hint, metrics, plots, quiz, report, solution

# %% [markdown]
r"""
## Every metric puts a price on mistakes

Two invented models check the same <<"100">> machine parts. The *cautious* one raises 1 false alarm, and misses <<5>> faulty parts. The *eager* one raises <<13>> false alarms, and misses 1.
Which is better? Say that a false alarm costs 1. We try many prices for a miss.
"""

# %%
price = np.arange(7)
plots.lines(
    price,
    {"cautious": 1 + 5 * price, "eager": 13 + 1 * price},
    points={"accuracy's price": (1, 6), "equal cost": (3, 16)},
    title="The price of a miss decides which model is better",
    x_label="price of a miss, when a false alarm costs 1",
    y_label="total cost",
)

# %% [markdown] tags=["slide"]
r"""
# Every metric puts a price on mistakes

@output

@notes
The cautious model has one false alarm and five misses. The eager one has thirteen false alarms and one miss. Ask which is better: the lower line, and that depends on the price.
Accuracy counts both mistakes alike, so it sets the price to 1. Recall ignores false alarms, so it prefers the eager model.
"""

# %% [markdown]
r"""
The lower line wins. If a miss costs less than <<3>>, that is the cautious model. If it costs more, it is the eager one. No test data can tell you the price: only the people who use the model can.

Accuracy counts both mistakes alike, so it sets the price to 1, and picks the cautious model. Recall treats false alarms as free, and picks the eager one. *When you choose a metric, you choose the prices*, even if you never say so.
"""

# %% [markdown]
r"""
## Start from the decision

So do not ask "which metric is best?". Ask three other questions.

1. **What will somebody do** with the model's answer?
2. **What does each mistake cost**, and who pays?
3. **What would they do without the model?** That is your baseline.

Then find your row.

| The answer is used as | and | Put first | Beside it | Lesson |
|---|---|---|---|---|
| a yes or no | you know the cost of both mistakes | the mean cost | the confusion matrix | [05](05_precision_recall_tradeoff.ipynb) |
| | false alarms are the costly mistake | precision, with a floor on recall | the confusion matrix | [03](03_precision_spam.ipynb) |
| | misses are the costly mistake | recall, with a floor on precision or specificity | the confusion matrix | [04](04_recall_covid.ipynb) |
| | positives are rare, and both mistakes matter | F1 | precision and recall | [06](06_f1_score.ipynb) |
| one of several classes | every case matters equally | accuracy | the confusion matrix | [01](01_accuracy.ipynb) |
| | every class matters equally | macro F1, or balanced accuracy | each class's scores | [09](09_many_classes.ipynb) |
| an order, with no threshold yet | positives are rare, and people start from the top | average precision | the precision–recall curve | [05](05_precision_recall_tradeoff.ipynb) |
| | the whole order matters, or you compare groups with different shares of positives | ROC AUC | the ROC curve, and precision at the threshold that you choose | [05](05_precision_recall_tradeoff.ipynb) |
| a probability | people act on the number itself | log loss, or Brier | the reliability diagram | [10](10_probabilities.ipynb) |
| an amount | each unit of error costs the same | MAE | a residual plot | [07](07_mse_and_mae.ipynb) |
| | large errors cost far more | RMSE | R², and a residual plot | [07](07_mse_and_mae.ipynb), [08](08_r_squared.ipynb) |
| | too high and too low cost differently | quantile loss | how often it is too low | "Going further" |

A **floor** is the lowest value that you will accept.

For every row: use held-out data, show the baseline, and give an interval.
"""

# %% [markdown] tags=["slide"]
r"""
# Start from the decision

What will somebody **do** with the answer?

@step
What does each **mistake cost**?

@step
What would they do **without** the model?

@notes
Ask one person for a prediction task of their own, and put the three questions to them. For a spam filter, a flagged message is hidden, and losing a real one costs most.
The last answer is the baseline. Without a filter, people read every message.
"""

# %% [markdown] tags=["slide"]
r"""
# The use of the answer picks the metric

| It is used as | Put first |
|---|---|
| a yes or no | cost, F1, or recall or precision with a floor on the other |
| one of several classes | accuracy or macro F1 |
| an order | average precision or ROC AUC |
| a probability | log loss or Brier |
| an amount | mean absolute error (MAE), root mean squared error, or quantile loss |

@notes
Ask the room to place a scan for cracks in engine parts. It is a yes or no, and a miss costs most: use cost, or recall with a floor on precision.
A floor is the lowest value that you will accept.
"""

# %% [markdown] exercise="three_clients"
# ### Your turn: three clients

# %%
quiz("q12_order")

# %% [markdown]
r"""
## A report on your own predictions

`report` gives one verdict on your model. It also computes the metrics that fit your data, with their intervals and baselines. It needs the true labels and the predictions, with one row for each held-out case.
Here is another invented check of machine parts. For your own CSV file, write `parts = pd.read_csv("my_file.csv")`. `positive=` names the label that you want to find.
"""

# %%
parts = pd.DataFrame()
parts["truth"] = np.repeat(["faulty", "faulty", "fine", "fine"], [6, 3, 5, 86])
parts["prediction"] = np.repeat(["faulty", "fine", "faulty", "fine"], [6, 3, 5, 86])

# %% name="first_report"
report(parts["truth"], parts["prediction"], positive="faulty")

# %% tags=["build-only"]
by_default = report(parts["truth"], parts["prediction"], positive="faulty")
by_accuracy = report(parts["truth"], parts["prediction"], positive="faulty", decide_by="accuracy")
assert by_default.verdict.metric == "balanced_accuracy" and by_default.lead.low > 0
assert by_accuracy.lead.low < 0 < by_accuracy.lead.high

# %% [markdown] tags=["slide"]
r"""
# One call gives a verdict, intervals and baselines

@code first_report

Read the **verdict**, and which **metric** decided it. Then read the **warnings**.

@notes
Run this call in the lesson's notebook, and read the page with the room. Ask what the report cannot know.
It cannot know which metric fits the decision, or whether the data was held out.
"""

# %% [markdown]
r"""
The **verdict** at the top comes from one metric: here, balanced accuracy. The interval of "model minus baseline" lies above 0, so luck is an unlikely explanation. Read the warnings next. The report cannot know whether your data was really held out.

Why only one verdict? Among many, one may be good by luck. And metrics can disagree: with `decide_by="accuracy"`, this report finds no clear difference. So choose the metric before you look.

The intervals use other methods than lesson 11, but you read them the same way. For recall, the baseline flags *as many* cases as your model does, but at random.

| You have | Call |
|---|---|
| scores or probabilities | `report(truth, scores=...)` |
| the cost of each mistake | `report(truth, prediction, cost_fp=..., cost_fn=...)` |
| a second model's predictions | `report(truth, prediction, versus=...)` |
| several rows for each patient or day | `report(truth, prediction, clusters=...)` |
| a reader to send it to | `report(truth, prediction).save("report.html")` |
"""

# %%
quiz("q12_defence")

# %% [markdown] tags=["stop"]
# It evaluates one model, in six steps.

# %% [markdown] extra_minutes=5
r"""
## One evaluation, from start to end

A computing centre runs programs, called jobs. It wants to send **long** jobs to a separate queue (a waiting line). We invent its costs. A long job in
the normal queue delays everybody, and costs <<10>>. Any other job in the long queue only waits, and costs 1.

**Step 1. Choose the metric, before you see any result.** The answer is a yes or no, and both mistakes have a price. So we use the mean cost for each job.

### Your turn: the metric

Write the mean cost for each case, for any two prices. The labels are 0s and 1s.
"""


# %% answer="mean_cost"
def mean_cost(y_true, y_pred, cost_fp, cost_fn):
    ### BEGIN SOLUTION
    fp = np.sum((y_true == 0) & (y_pred == 1))
    fn = np.sum((y_true == 1) & (y_pred == 0))
    return (cost_fp * fp + cost_fn * fn) / len(y_true)
    ### END SOLUTION


# %% [markdown] tags=["slide"]
r"""
# A task: send long jobs to their own queue

A missed long job costs **<<10>>**. A false alarm costs **1**.

@step
So we choose the metric first: the **mean cost** of a job.

@notes
A long job in the normal queue blocks everybody, while another job in the long queue only waits. The jobs are real, and the prices are invented.
Ask which metric fits, before you show it. Both mistakes have a price, so we use the mean cost.
"""

# %% [markdown]
r"""
**Step 2. Split the data.** The training data fits the models, and the
validation data (lesson 05) makes our choices. The test data waits until step 4.
"""

# %%
from sklearn.model_selection import train_test_split

features = datasets.computing_jobs(prepared=True)
is_long = (features.pop("length") == "long").to_numpy(dtype=int)

rest_x, test_x, rest_y, test_y = train_test_split(
    features, is_long, stratify=is_long, random_state=0
)
train_x, valid_x, train_y, valid_y = train_test_split(
    rest_x, rest_y, stratify=rest_y, random_state=0
)
print(f"Jobs: {len(train_y)} to train, {len(valid_y)} to validate, {len(test_y)} to test")

# %% [markdown]
r"""
**Step 3. Choose a model and a threshold, on the validation data.** We train two models, and try many thresholds. `np.argmin` finds the position of the lowest cost.
"""

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

logistic = make_pipeline(StandardScaler(), LogisticRegression(solver="newton-cholesky"))
tree = DecisionTreeClassifier(max_depth=3, random_state=0)
valid_scores = logistic.fit(train_x, train_y).predict_proba(valid_x)[:, 1]
tree_scores = tree.fit(train_x, train_y).predict_proba(valid_x)[:, 1]


# %%
def queue_cost(y_true, y_pred):
    counts = metrics.confusion_counts(y_true, y_pred)
    return (1 * counts.fp + 10 * counts.fn) / len(y_true)


thresholds = np.arange(0, 91, 2) / 100
costs = [queue_cost(valid_y, valid_scores >= t) for t in thresholds]
tree_costs = [queue_cost(valid_y, tree_scores >= t) for t in thresholds]
threshold = thresholds[np.argmin(costs)]

# %%
plots.lines(
    thresholds,
    {"logistic": costs, "tree": tree_costs},
    points={"our choice": (threshold, min(costs))},
    y_range=(0, 1),
    title=f"The cheapest choice is the logistic model at {threshold}",
    x_label="threshold",
    y_label="mean cost on the validation data",
)

# %% [markdown] tags=["slide"]
r"""
# Make every choice without the test data

@output

@notes
Each curve is one model's cost, on the validation jobs. Point at our choice, the threshold <<threshold>>.
Ask why it is so far below one half. A miss costs ten times as much as a false alarm, so it is cheaper to flag even unlikely jobs.
"""

# %% tags=["build-only"]
assert min(costs) < min(tree_costs) and abs(threshold - 1 / 11) < 0.02

# %% [markdown]
r"""
The logistic model is cheaper. Its best threshold is far below one half, because ten false alarms cost no more than one miss. The formula of lesson 10 gives
$1 / (1 + <<10>>) = <<1 / 11:.2f>>$, which is close to our choice.

**Step 4. Use the test data, once.** There are two ways to manage without a model, so we have two baselines.
"""

# %%
decision = logistic.predict_proba(test_x)[:, 1] >= threshold

policies = {
    "flag every job": np.full(len(test_y), True),
    "flag no job": np.full(len(test_y), False),
    "our model": decision,
}
results = {}
for name, flags in policies.items():
    low, high = metrics.bootstrap_interval(queue_cost, test_y, flags)
    results[name] = (queue_cost(test_y, flags), low, high)
plots.intervals(
    results, title="The model is far cheaper than either baseline", x_label="mean cost for each job"
)

# %% [markdown] tags=["slide"]
r"""
# Report once, with baselines and intervals

@output

@notes
This is the first use of the test data. Ask which baseline we must beat: the cheaper one, which flags no job.
It costs <<results["flag no job"][0]:.2f>> a job, and our model costs <<results["our model"][0]:.2f>>. The bars are <<"95%">> bootstrap intervals.
"""

# %% [markdown]
r"""
The model costs <<results["our model"][0]:.2f>> a job, against <<min(costs):.2f>> on the validation data. Part of this gap is chance, and the lowest of many tends to be too good.

**Step 5. Measure the gain, and look at the mistakes.** We compare with the cheaper baseline, on the same resamples. The saving is the baseline's cost minus the model's cost. Is its whole interval above 0?
"""

# %%
low, high = metrics.bootstrap_interval(queue_cost, test_y, policies["flag no job"], versus=decision)
print(f"Saving for each job: {low:.2f} to {high:.2f}")

# %% [markdown] guess="C"
r"""
Our model is far cheaper than flagging no job. Flagging no job has an accuracy of <<np.mean(test_y == 0):.2f>>. What is our model's accuracy?

- Much higher
- A little higher
- Lower

@notes
Ask which mistakes the low threshold adds, and how accuracy counts them.
"""

# %%
counts = metrics.confusion_counts(test_y, decision)

# %%
plots.confusion(
    test_y,
    {"On the test data": decision},
    names=("other job", "long job"),
    title=f"{counts.fp} cheap mistakes, and only {counts.fn} costly ones",
)

# %% [markdown] tags=["slide"]
r"""
# The model makes many cheap mistakes

False positives (FP) are cheap. False negatives (FN) are costly.

True positives (TP) and true negatives (TN) cost nothing.

@output

@notes
Point at the <<counts.fp>> false alarms, which we accept in order to miss only <<counts.fn>> long jobs. Accuracy does not show the gain:
the model has <<metrics.accuracy(test_y, decision):.3f>>, and flagging no job has <<np.mean(test_y == 0):.3f>>.
"""

# %% tags=["build-only"]
assert metrics.accuracy(test_y, decision) < np.mean(test_y == 0) and low > 0
assert results["our model"][0] > min(costs)

# %% [markdown] tags=["reveal"]
r"""
Our model's accuracy is <<metrics.accuracy(test_y, decision):.3f>>, against <<np.mean(test_y == 0):.3f>> for flagging no job. It makes more mistakes, but
most of them are cheap. So it saves <<1 - results["our model"][0] / results["flag no job"][0]:.0%>> of the cost.
"""

# %% [markdown]
r"""
**Step 6. Defend it.** Somebody asked "Is it good?". This is a full answer:

> We judge by mean cost, because a missed long job costs ten times as much as a false alarm. We chose the model and its
> threshold on validation data. On <<len(test_y):,>> held-out jobs it costs <<results["our model"][0]:.2f>> a job
> (<<"95%">> interval <<results["our model"][1]:.2f>> to <<results["our model"][2]:.2f>>), against <<results["flag no job"][0]:.2f>> without a model.
> It finds <<counts.tp>> of the <<counts.tp + counts.fn>> long jobs, and <<counts.fp / (counts.tp + counts.fp):.0%>> of its alarms are false.
> The prices are assumptions. New users, or new kinds of job, may have a higher cost.

For your own model, `report` with `cost_fp=` and `cost_fn=` does steps 4 and 5 in one call. It shows a saving as a negative difference.
"""

# %% [markdown] tags=["stop"]
# You choose a threshold for other prices, and then one without prices.

# %% [markdown] extra_minutes=5
r"""
### Your turn: another centre

Another centre has the same kind of jobs. There a false alarm costs 1, and a miss costs <<"4">>. Which of `thresholds` is cheapest for it? Search with `valid_y` and `valid_scores`. Then defend your choice in two sentences, and compare them with the solution.
"""

# %%
# Your search goes here.

# %% answer="second_centre"
### BEGIN SOLUTION
second_threshold = 0.18
### END SOLUTION

# %% tags=["build-only"]
# Each check fits its own model. It must pass the cheapest thresholds of ours, and no others.
for exercise, miss in [("second_centre", 4), ("capstone_threshold", 1)]:
    tallies = [metrics.confusion_counts(valid_y, valid_scores >= t) for t in thresholds]
    totals = np.array([each.fp + miss * each.fn for each in tallies])
    assert [check(exercise, t).passed for t in thresholds] == list(totals == totals.min())

# %% [markdown] extra_minutes=5
r"""
## Choosing by recall

At the first centre, a miss is the costly mistake. So why not find every long job? Here are three rules for choosing a threshold:

- **Miss nothing:** the highest threshold with a recall of 1. That is the lowest score of any long job.
- **Precision floor:** the best recall, with a precision of at least one half.
- **Lowest cost:** our rule from step 3.

One split could be lucky. So we test the *rules* on <<30>> different splits: each rule chooses on the validation jobs, and pays on the test jobs.
"""


# %% [markdown] tags=["slide"]
r"""
# Misses are costly. Why not miss nothing?

| Rule | Threshold, on validation data |
|---|---|
| miss nothing | the highest with recall 1 |
| precision floor | the best recall, with precision at least one half |
| lowest cost | the cheapest |

@notes
A computing centre flags long jobs. A miss costs ten times as much as a false alarm. Each rule chooses on validation jobs, and pays on new jobs.
"""


# %%
def three_choices(truth, scores):
    precise = [t for t in thresholds if metrics.precision(truth, scores >= t) >= 0.5]
    return {
        "miss nothing": scores[truth == 1].min(),
        "precision floor": min(precise),  # the lowest threshold has the best recall
        "lowest cost": thresholds[np.argmin([queue_cost(truth, scores >= t) for t in thresholds])],
    }


# %% [markdown] guess="C"
r"""
On new jobs, what does "miss nothing" cost on average, compared with "lowest cost"?

- Less
- About the same
- Several times as much

@notes
Ask how many of the validation jobs decide the threshold of "miss nothing".
"""

# %%
from sklearn.base import clone

paid = pd.DataFrame()
for seed in range(30):
    x, new_x, y, new_y = train_test_split(features, is_long, stratify=is_long, random_state=seed)
    fit_x, choose_x, fit_y, choose_y = train_test_split(x, y, stratify=y, random_state=seed)
    model = clone(logistic).fit(fit_x, fit_y)  # a fresh copy
    for rule, t in three_choices(choose_y, model.predict_proba(choose_x)[:, 1]).items():
        paid.loc[seed, rule] = queue_cost(new_y, model.predict_proba(new_x)[:, 1] >= t)

# %%
plots.histograms(
    dict(paid),
    marks={"flag no job": results["flag no job"][0]},
    title="“Miss nothing” often costs more than having no model",
    x_label="mean cost on the test jobs",
    y_label="splits",
)

# %% tags=["build-only"]
alone, floored, cheapest = paid.mean()
worse_than_nothing = np.sum(paid["miss nothing"] > results["flag no job"][0])
assert alone > 3 * cheapest and floored < cheapest + 0.02 and worse_than_nothing >= 10
assert paid.loc[0, "miss nothing"] < 0.2 and paid.loc[0, "lowest cost"] == results["our model"][0]

# %% [markdown] tags=["slide"]
r"""
# "Miss nothing" lets one case set the threshold

@output

@notes
Three rules choose a threshold for long jobs, on <<30>> splits. Their mean costs are <<alone:.2f>>, <<floored:.2f>> and <<cheapest:.2f>>. Ask why the first row is so wide.
One long job with a very low score pulls the threshold down, and most jobs are flagged. Choose by cost, or by recall with a floor on precision.
"""

# %% [markdown] tags=["reveal"]
r"""
"Miss nothing" costs **<<alone:.2f>>** on average, against <<cheapest:.2f>>. On <<worse_than_nothing>> splits it is worse than having no model. Our own split was lucky: there it costs only <<paid.loc[0, "miss nothing"]:.2f>>.

This rule lets *one job* set the threshold. If one long job looks like a short one, the threshold falls almost to 0, and most jobs are flagged. Recall treats those false alarms as free.

The floor puts a limit on false alarms, and costs <<floored:.2f>>. If you know the prices, choose by cost. If not, ask the users for the lowest precision that they can accept. One half suits these prices, and other prices need another floor.
"""

# %%
quiz("q12_floor")

# %% [markdown]
r"""
## Takeaways

- Every metric puts a price on mistakes. Choose it from the decision, before you see any result.
- `report` gives a verdict, intervals and baselines. You must still choose the metric.
- Make every choice on validation data, with a rule that counts both kinds of mistake.
- Report the score with its baseline, its interval and its mistakes, and say what you assumed.

You can now judge Case 4 of the [case files](17_case_files.ipynb).
"""

# %% [markdown] tags=["onward"]

# %% [markdown] tags=["slide"]
r"""
# Takeaways: five things to say with every score

1. **Why** this metric
2. On what **held-out** data
3. The **baseline**
4. The **interval**
5. What it **leaves out**

@notes
Ask the room to say all five for the long jobs. We chose mean cost from the two prices, and measured it on <<len(test_y):,>> held-out jobs.
The baseline costs <<results["flag no job"][0]:.2f>>, and our interval is <<results["our model"][1]:.2f>> to <<results["our model"][2]:.2f>>. The score does not show wrong prices, or new kinds of job.
"""

# %% [markdown] tags=["divider"]
r"""
## Going further

@time
"""

# %% [markdown]
r"""
### Your turn: read a report

`swabs` holds the real COVID test of lesson 04, for all the people. The column `"pcr"` is the truth, and `"antigen"` is the prediction.
Call `report` in the next cell. Then copy three numbers from it into the answer cell: the recall, the precision, and the baseline of the accuracy.
"""

# %%
swabs = datasets.antigen_test()
# Call report here.

# %% answer="read_a_report"
### BEGIN SOLUTION
kit_recall = 0.68
kit_precision = 0.71
baseline_accuracy = 0.95
### END SOLUTION

# %% [markdown]
r"""
### Your turn: equal prices

At a third centre, a false alarm costs as much as a miss. Which of `thresholds` is cheapest on the validation jobs? Say first what you expect from the formula of lesson 10.
"""

# %% answer="capstone_threshold"
### BEGIN SOLUTION
equal_cost_threshold = 0.48
### END SOLUTION

# %% [markdown] tags=["stop"]
r"""
It puts unequal prices on amounts, and lets scikit-learn search for you.
"""

# %% [markdown]
r"""
### When too low is worse than too high

An invented bakery predicts how many loaves it will sell, and bakes that many. A missing loaf loses <<"3">> coins of
profit. A spare loaf wastes 1 coin of flour. MAE would count the two alike.

**Quantile loss**, also called pinball loss, is MAE with two prices. We scale the prices so that they
add up to 1. A unit too low costs $\tau$ ("tau"), and a unit too high costs $1 - \tau$. For the bakery, $\tau = <<"3">> / (<<"3">> + 1) = <<0.75>>$.

$$\text{loss for one case} = \begin{cases} \tau\,(y - \hat y) & \text{if the prediction is too low} \\ (1 - \tau)\,(\hat y - y) & \text{if it is too high} \end{cases}$$

The quantile loss is the mean of this over all cases. With $\tau = 1/2$, it is half of the MAE. In the next cell, `np.maximum` takes the larger of two values for each case.
"""

# %% [markdown] tags=["slide"]
r"""
# How many loaves should we bake?

A missing loaf loses <<"3">> coins. A spare one wastes 1.

@step
Too low costs $\tau = <<0.75>>$. Too high costs $1 - \tau$.

@notes
Ask whether this invented bakery should bake more or less than on a typical day. It should bake more, because a missing loaf costs more.
Then scale the two prices so that they add up to 1. The price of being too low is called tau, and here it is three quarters.
"""

# %%
residual = np.linspace(-4, 4, 81)
plots.lines(
    residual,
    {"τ = 0.75": np.maximum(0.75 * residual, -0.25 * residual), "τ = 0.5": 0.5 * np.abs(residual)},
    points={"4 spare": (-4, 1), "4 missing": (4, 3)},
    y_range=(0, 3.8),
    title="A missing loaf costs three times as much as a spare one",
    x_label="residual: loaves wanted minus loaves baked",
    y_label="loss",
)

# %% [markdown] tags=["slide"]
r"""
# Quantile loss is MAE with two prices

@output

@notes
Point at the two marked points: four missing loaves cost three times as much as four spare ones. Ask what the line with equal prices measures.
It is half of the absolute error, so its mean is half of the MAE.
"""

# %% [markdown]
r"""
### Your turn: quantile loss

Write it as a function. `quantile` is $\tau$.
Use NumPy or a loop, not a ready-made metric.
"""


# %% answer="quantile_loss"
def quantile_loss(y_true, y_pred, quantile):
    ### BEGIN SOLUTION
    residuals = y_true - y_pred
    return np.mean(np.where(residuals > 0, quantile * residuals, (quantile - 1) * residuals))
    ### END SOLUTION


# %% [markdown] guess="C"
r"""
On nine days, people want <<"30, 35, 40">> and so on, up to <<70>> loaves. A missing loaf costs three times as much as a spare one. The bakery bakes the same number every day. Which is best?

- <<50>>, the median
- <<70>>, enough for every day
- <<60>>

@notes
Ask on how many days one more loaf would be sold.
"""

# %%
from sklearn.metrics import mean_pinball_loss

demand = np.array([30, 35, 40, 45, 50, 55, 60, 65, 70])
for loaves in [50, 55, 60, 65, 70]:
    loss = mean_pinball_loss(demand, np.full(9, loaves), alpha=0.75)  # alpha is τ
    print(f"Bake {loaves}: loss {loss:.2f}")

# %% [markdown] tags=["slide"]
r"""
# If too low costs more, predict above the median

Demand on nine days runs from <<demand.min()>> to <<demand.max()>> loaves.

@output

@notes
The median demand is <<np.median(demand)>> loaves. The lowest loss is at <<np.quantile(demand, 0.75)>> loaves.
That is enough on about three days in four, so it is the quantile at tau.
"""

# %% tags=["build-only"]
best_batch = min(demand, key=lambda n: metrics.quantile_loss(demand, np.full(9, n), quantile=0.75))
assert best_batch == np.quantile(demand, 0.75) == 60

# %% [markdown] tags=["reveal"]
r"""
The best number is <<best_batch>>, which is enough on about three days in four. That value is the **quantile** at $\tau$, and it is
the baseline for this loss. A model that does well here guesses high on purpose, so do not read its answers as typical values.
"""

# %%
quiz("q12_quantile")

# %% [markdown]
r"""
### Unequal costs on real houses

An invented insurer uses a model to set the sum that a house is insured for. Too low a sum is nine times as bad as too high a sum,
so $\tau = <<0.9>>$. We train two lines on the Ames houses: one for the least MAE, and one for the least quantile loss. `QuantileRegressor` fits a line for a given $\tau$. Here `quantile` is $\tau$. Its `alpha` is another setting, which we turn off.
"""

# %%
from sklearn.linear_model import QuantileRegressor

houses = datasets.ames()
price = houses.pop("price") / 1000
train_houses, test_houses, train_price, test_price = train_test_split(houses, price, random_state=0)

sums = {}
for tau in [0.5, 0.9]:
    line = QuantileRegressor(quantile=tau, alpha=0).fit(train_houses, train_price)
    sums[f"line for τ = {tau}"] = line.predict(test_houses)
sums["constant for τ = 0.9"] = np.full(len(test_price), train_price.quantile(0.9))

# %%
insured = pd.DataFrame()
for name, each in sums.items():
    insured.loc[name, "MAE"] = metrics.mae(test_price, each)
    insured.loc[name, "quantile loss"] = metrics.quantile_loss(test_price, each, quantile=0.9)
    insured.loc[name, "too low (%)"] = 100 * np.mean(each < test_price)
plots.bars(
    insured, colour_as=["MAE"], title="Each line wins under the metric that it was trained for"
)

# %% [markdown] tags=["slide"]
r"""
# The prices change which line is best

@output

@notes
Too low a house value is nine times as bad as too high a value. Each line wins in the panel of the loss that it was trained for.
Ask why the last panel is not enough alone. The constant is rarely too low, but it is far too high for most houses, so its quantile loss is the worst.
"""

# %% tags=["build-only"]
assert list(insured[["MAE", "quantile loss"]].idxmin()) == list(sums)[:2]
assert insured["quantile loss"].idxmax() == "constant for τ = 0.9"
assert np.allclose(insured["too low (%)"].iloc[1:], 10, atol=2)

# %% [markdown]
r"""
These are scores on the test data, in thousands of dollars. The first line has the better MAE, but it is too low for
<<insured.iloc[0, 2]:.0f>>% of the houses. The second is too low for <<insured.iloc[1, 2]:.0f>>%, close to the one in ten that $\tau$ asks for.

The last row is the baseline of the quantile loss. It is too low about as rarely, because it insures every house for one large sum. So "how often too low" is not enough
alone. The quantile loss also charges for the waste, and puts the baseline last.
"""

# %% [markdown]
r"""
### Let scikit-learn search with your metric

`GridSearchCV` tries each setting on a list, and keeps the best. It scores each setting on several validation parts of the training data (lesson 13 shows how).
Unless you say otherwise, it picks the classifier with the best *accuracy*. Give it your metric through `scoring=`: a name such as `"f1"`, or your own function inside `make_scorer`.
The names `"f1"`, `"precision"` and `"recall"` take the label 1 as positive, so check that 1 is the class that you want to find.

We let it choose how much weight the long jobs get in training. `{1: 3}` gives class 1 three times the weight, which acts much like a lower threshold.
The long name is the pipeline's step, two underscores, and its setting.
"""

# %%
from sklearn.metrics import make_scorer
from sklearn.model_selection import GridSearchCV

settings = {"logisticregression__class_weight": [{1: 1}, {1: 3}, {1: 10}, {1: 30}]}
scorers = {
    "plain accuracy": "accuracy",
    "our cost": make_scorer(queue_cost, greater_is_better=False),
}

for name, scoring in scorers.items():
    search = GridSearchCV(logistic, settings, scoring=scoring).fit(train_x, train_y)
    weight = search.best_params_["logisticregression__class_weight"][1]
    print(f"Scored by {name}: weight {weight}, score {search.best_score_:.3f}")

# %% [markdown] tags=["slide"]
r"""
# The metric decides what a search chooses

How much weight should the long jobs get in training?

@step
@output

@notes
scikit-learn tried four weights for the long jobs, and more weight acts much like a lower threshold. Unless you set `scoring=`, it chooses by accuracy.
Ask why the cost has a minus sign. The search takes the highest score, so a cost must be made negative.
"""

# %% tags=["build-only"]
searches = [GridSearchCV(logistic, settings, scoring=each) for each in scorers.values()]
searches.append(GridSearchCV(logistic, settings, scoring="recall"))
by_accuracy, by_cost, by_recall = (
    each.fit(train_x, train_y).best_params_["logisticregression__class_weight"][1]
    for each in searches
)
assert by_accuracy < by_cost < by_recall == 30

# %% [markdown]
r"""
The two metrics choose different weights. `scoring="recall"` would choose the largest weight on this list, whatever its false alarms cost.
These scores chose the winners, so they tend to be too good: report a test score.

scikit-learn always looks for the *highest* score. `greater_is_better=False` tells it to
put a minus sign before our cost. Without that option, it would search for the most expensive model.
"""

# %%
quiz("q12_scoring")

# %% [markdown] tags=["sources"]
r"""
## Sources

- Quantile regression: R. Koenker and G. Bassett (1978), "Regression quantiles", *Econometrica* 46(1).
- The jobs: M. Kuhn and K. Johnson (2013). The houses: D. De Cock (2011).
"""

# %% [markdown] teaches="log_loss brier" needs="05"
r"""
# 10 · Probabilities: can I believe "very likely"?

A forecast says that the chance of rain is <<"80%">>, and the day stays dry. Was the forecast wrong? One day
cannot tell you. Yet people use such numbers to decide on surgery and loans. How do we score a
model that never says "yes" or "no"?

@time

**You will be able to** compute the Brier score and log loss, check whether a model's probabilities mean
what they say, and get the cheapest threshold from a formula.
"""

# %% [markdown] tags=["slide"]
r"""
# Was the forecast wrong?

It said <<"80%">> chance of rain.

The day stayed dry.

@notes
Take a vote. One day cannot settle it, because such a forecast expects one dry day in five.
We can judge probabilities only over many cases.
"""

# %%
import numpy as np
import pandas as pd

from course_lib import check, datasets, hint, metrics, plots, quiz, solution

# %% [markdown]
r"""
## Five days, three forecasters

A **probability** is a score that claims how often something happens: of all the days on which I say <<0.8>>, it will rain on about
eight in ten. We write it $p$. The truth $y$ is 1 for rain, and 0 for a dry day.

Here are three invented forecasters. At a threshold of one half they all make the same predictions, so
they have the same accuracy.
"""

# %%
rain = np.array([1, 0, 1, 0, 1])
forecasts = {
    "unsure": np.array([0.6, 0.4, 0.6, 0.4, 0.4]),
    "sensible": np.array([0.9, 0.2, 0.8, 0.1, 0.3]),
    "too sure": np.array([0.99, 0.01, 0.99, 0.01, 0.01]),
}
days = pd.DataFrame(forecasts, index=["Mon", "Tue", "Wed", "Thu", "Fri"])
days["rain"] = rain
days

# %% [markdown] tags=["slide"]
r"""
# Three forecasters have the same accuracy

@output

@notes
The last column is the truth, where 1 means rain. The others are three invented forecasters' chances of rain.
At a threshold of one half, each is wrong only on Friday. Take a vote, and point out that "too sure" called Friday's rain almost impossible.
"""

# %% [markdown]
r"""
All three thought that Friday would more likely be dry, and it rained. But "too sure" said that rain was almost impossible.

## The Brier score

How far was the forecast from what happened? Square that distance, $y - p$, and take the mean over the $n$ days. This is the **Brier score**: the MSE (lesson 07) of a probability.

$$\text{Brier} = \frac{1}{n} \sum (y - p)^2$$

On Friday, the sensible forecaster's **penalty** (the number that one case adds to the sum) is $(1 - <<0.3>>)^2 = <<(1 - 0.3) ** 2:.2f>>$. Lower is better: 0 is perfect, and 1 is the worst.

### Your turn: Brier

Write it as a function. `y_true` holds 0s and 1s, and `p` holds the probabilities of a 1. Use NumPy or a loop, not `metrics.mse`.
"""


# %% answer="brier"
def brier(y_true, p):
    ### BEGIN SOLUTION
    return np.mean((y_true - p) ** 2)
    ### END SOLUTION


# %% [markdown]
r"""
## Log loss

The second idea measures *surprise*. Take the probability that the forecaster gave to what
really happened: $p$ if it rained, and $1 - p$ if it did not. Call that $q$. The penalty is $-\ln q$.

Here $\ln$ is the natural logarithm, `np.log`. If you were sure and right, $q = 1$ and the surprise is 0. With $q = 1/2$, it is <<np.log(2):.1f>>. Each further halving of $q$ adds
the same again. The mean penalty is the **log loss**, also called cross-entropy.

$$\text{log loss} = \frac{1}{n} \sum -\ln q$$

Take the sensible forecaster. Friday was wet and they said <<0.3>>, so $q = <<0.3>>$ and the penalty is <<-np.log(0.3):.2f>>. Tuesday was dry and
they said <<0.2>>, so $q = <<1 - 0.2>>$ and the penalty is <<-np.log(0.8):.2f>>.
"""

# %% [markdown] tags=["slide"]
r"""
# Two ways to score a probability

$$\text{Brier} = \frac{1}{n} \sum (y - p)^2$$

$y$ is the truth, 0 or 1. $p$ is the stated probability of a 1.

@step
$$\text{log loss} = \frac{1}{n} \sum -\ln q$$

$q$ is the probability given to what really happened.

@notes
The Brier score is the mean squared error of the probabilities. Lower is better for both scores.
Ask for $q$ on a dry day with a forecast of <<0.2>>. It is <<1 - 0.2>>, the probability that was given to a dry day.
"""

# %%
q = np.linspace(0.01, 1, 200)
plots.lines(
    q,
    {"log loss": -np.log(q), "Brier": (1 - q) ** 2},
    points={"“too sure”, on Friday": (0.01, -np.log(0.01))},
    title="Log loss is far higher for a confident mistake",
    x_label="q, the probability given to what really happened",
    y_label="penalty for one case",
)

# %% [markdown] tags=["slide"]
r"""
# Brier stops at 1. Log loss has no limit.

@output

@notes
Start on the right, where a forecaster is sure and right, and both penalties are 0. Move left to the marked point, which costs <<-np.log(0.01):.1f>> under log loss.
Ask what happens at $q = 0$. Brier gives 1, and log loss is infinite.
"""

# %% [markdown]
r"""
On the left, the forecaster was sure and wrong. Brier stops at 1.
Log loss goes on rising: one case with $q = 0$ makes it infinite.

### Your turn: log loss

Write it as a function. Assume that no probability is exactly 0 or 1. A loop is fine. So is `np.where(mask, a, b)`, which
takes its value from `a` where the mask is `True`, and from `b` elsewhere.
Use NumPy or a loop, not a ready-made metric.
"""


# %% answer="log_loss"
def log_loss(y_true, p):
    ### BEGIN SOLUTION
    q = np.where(y_true == 1, p, 1 - p)
    return np.mean(-np.log(q))
    ### END SOLUTION


# %% [markdown]
r"""
## Who is best?

We add a baseline, which gives the share of rainy days as its forecast for every day. (With real data, take that share from the training data.)
"""

# %% [markdown] guess="B"
r"""
The baseline says <<rain.mean()>> every day. "Too sure" is almost perfect on four days, and says <<0.01>> on the rainy Friday. Under which metric is "too sure" worse than the baseline?

- Only under Brier
- Only under log loss
- Under both
- Under neither

@notes
Four days of five are almost perfect. Ask how much one day can add to each score.
"""

# %%
forecasts["baseline"] = np.full(5, rain.mean())
penalties = pd.DataFrame()
for name, p in forecasts.items():
    penalties.loc[name, "Brier"] = metrics.brier(rain, p)
    penalties.loc[name, "log loss"] = metrics.log_loss(rain, p)

# %%
plots.bars(penalties, title="Under log loss, “too sure” is worse than the baseline")

# %% [markdown] tags=["slide"]
r"""
# Both reward the sensible forecaster

@output

@notes
Shorter bars are better. The baseline states the share of rainy days on every day.
Ask why "too sure" comes last only under log loss. Its one confident mistake, on Friday, costs more than all five days of the baseline.
"""

# %% tags=["build-only"]
assert list(penalties.idxmin()) == ["sensible", "sensible"]
assert list(penalties.idxmax()) == ["baseline", "too sure"]
assert -np.log(forecasts["too sure"][-1]) / 5 > penalties.loc["baseline", "log loss"]

# %% [markdown] tags=["reveal"]
r"""
Both metrics put the sensible forecaster first. Under log loss, Friday alone makes "too sure" worse than the
baseline. Use log loss when a confident mistake is very costly. Use Brier when you do not want one case to decide the score.
"""

# %% [markdown]
r"""
## Why these two?

Why not use the plain distance between $y$ and $p$, with no square? Take ten similar days, with rain on eight. An honest forecaster says <<0.8>>. We try every other forecast too.
"""

# %%
ten_days = np.repeat([1, 0], [8, 2])
stated = np.arange(40, 101) / 100
squared = [np.mean((ten_days - p) ** 2) for p in stated]
distance = [np.mean(abs(ten_days - p)) for p in stated]
plots.lines(
    stated,
    {"Brier": squared, "plain distance": distance},
    points={"honest": (0.8, min(squared))},
    y_range=(0, 0.6),
    title="Brier is lowest at the honest forecast",
    x_label="forecast, when it rains on 8 days in 10",
    y_label="mean penalty",
)

# %% [markdown] tags=["slide"]
r"""
# A good score makes honesty the best plan

@output

@notes
It rains on eight in ten such days. Ask what a forecaster should say under each line. The plain distance rewards saying 1, which is false.
Brier is lowest at the true probability, and so is log loss. Such a score is called a proper scoring rule.
"""

# %% tags=["build-only"]
assert stated[np.argmin(squared)] == 0.8 and stated[np.argmin(distance)] == 1
assert min(stated[:-1], key=lambda p: metrics.log_loss(ten_days, [p] * 10)) == 0.8

# %% [markdown]
r"""
The plain distance is lowest at 1, so it pays the forecaster to claim certainty. Each step up helps on eight days, and hurts equally on only two.
With the square, the two large errors grow faster than the eight small ones shrink, once you pass <<0.8>>.

A score that is best for the true probability is a **proper scoring rule**. Brier and log loss both are. Under them, you cannot gain by sounding more sure than you are, or less.
"""

# %%
quiz("q10_confident_mistake")

# %% [markdown] tags=["stop"]
r"""
It checks the probabilities of real models, and gets a threshold from costs.
"""

# %% [markdown]
r"""
## Do the probabilities come true?

Was the forecast of <<"80%">> wrong, when the day stayed dry? Collect *all* the days with that forecast, and count. If it rained on about eight in ten, the forecast was right, and your dry day was one of the other two.
A model whose probabilities come true in this way is **calibrated**: it has good **calibration**.

We train two models on real computing jobs (programs), to say whether a job is **slow**. One is *plain*. The other, *balanced*, is
trained as if slow jobs were as common as the rest. This is called reweighting.
"""

# %% [markdown] tags=["slide"]
r"""
# To test "<<"80%">>", collect such days and count

If it rains on about eight in ten of them, the forecast is **calibrated**.

@notes
Ask whether one dry day shows that this forecast was wrong. It does not: the forecast itself expects two dry days in ten.
"""

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

jobs = datasets.computing_jobs(prepared=True)
slow = jobs.pop("length").isin(["moderate", "long"]).to_numpy()
train_x, test_x, train_y, test_y = train_test_split(jobs, slow, stratify=slow, random_state=0)


def probabilities(class_weight):
    regression = LogisticRegression(class_weight=class_weight, solver="newton-cholesky")
    model = make_pipeline(StandardScaler(), regression).fit(train_x, train_y)
    return model.predict_proba(test_x)[:, 1]


plain, balanced = probabilities(None), probabilities("balanced")

# %% [markdown]
r"""
We collect the jobs in bands (narrow ranges) of probability, and count the slow ones. This gives a **reliability diagram**.
"""

# %%
plots.reliability(
    test_y,
    {"plain model": plain, "balanced model": balanced},
    title="The balanced model states probabilities that are too high",
)

# %% [markdown] tags=["slide"]
r"""
# Calibrated means: on the diagonal

Two models say whether a job is slow.

"Balanced" was reweighted, as if half of the jobs were slow.

@output

@notes
Each point is a band of jobs: the stated probability goes across, and the share that were slow goes up. The number beside it counts the jobs.
Ask what a point under the diagonal means. The stated probability is too high: the balanced model states <<balanced.mean():.2f>> on average, and <<test_y.mean():.0%>> of the jobs are slow.
"""

# %% tags=["build-only"]
band = (balanced >= 0.6) & (balanced < 0.8)
same_decision = np.mean((balanced >= 0.5) == (plain >= train_y.mean()))
assert abs(plain.mean() - test_y.mean()) < 0.02 and np.all(balanced > plain)
assert same_decision > 0.97 and np.mean((balanced >= 0.5) == (plain >= 0.5)) < 0.85

# %% [markdown] tags=["slide"]
r"""
# Reweighting acts as a lower threshold

| Model | Threshold | Jobs flagged |
|---|---|---|
| plain | <<0.5>> | <<np.sum(plain >= 0.5)>> |
| balanced | <<0.5>> | <<np.sum(balanced >= 0.5)>> |
| plain | <<train_y.mean():.2f>> | <<np.sum(plain >= train_y.mean())>> |

@notes
Reweighting raises the probabilities, so more jobs pass the same threshold. In the last row, the plain model's threshold is the share of slow jobs.
The last two rows make the same decision for <<same_decision:.0%>> of the jobs. Ask which of them to prefer: the plain model, whose probabilities are nearer the truth.
"""

# %% [markdown]
r"""
Each point is a band, and its number counts the jobs. Under the diagonal, a model promised too many slow jobs.
The plain model is near it, so it is fairly well calibrated. Where the balanced one says about <<balanced[band].mean():.1f>>, only
<<test_y[band].mean():.0%>> of the jobs are slow. It was taught that half of all jobs are slow, but only <<test_y.mean():.0%>> are. So it flags more jobs, as a lower threshold would.

## Damaged probabilities

Can average precision (AP, lesson 05) see such a fault?
"""

# %% [markdown] guess="C"
r"""
We divide every probability of the plain model by ten. What happens to its average precision?

- It falls to a tenth
- It falls a little
- It stays the same

@notes
Ask what average precision is computed from: the values of the scores, or their order.
"""

# %%
baseline = np.full(len(test_y), train_y.mean())
compared = pd.DataFrame()
for name, p in {"plain": plain, "plain ÷ 10": plain / 10, "baseline": baseline}.items():
    compared.loc[name, "AP (high is good)"] = metrics.average_precision(test_y, p)
    compared.loc[name, "log loss (low is good)"] = metrics.log_loss(test_y, p)
compared.round(3)

# %% [markdown] tags=["slide"]
r"""
# A ranking metric does not show bad probabilities

Average precision (AP) judges only the order.

@output

@notes
Compare "plain" with the row that divides its probabilities by ten. Ask why the AP is the same: the order has not changed.
Yet the log loss rises from <<compared.iloc[0, 1]:.2f>> to <<compared.iloc[1, 1]:.2f>>, which is worse than the baseline.
"""

# %% tags=["build-only"]
assert compared.iloc[0, 0] == compared.iloc[1, 0] and compared.iloc[1, 1] > compared.iloc[2, 1]

# %% [markdown] tags=["reveal"]
r"""
AP uses only the order of the cases, and dividing by ten keeps that order. Yet the log loss is now worse than the baseline's.

The baseline is calibrated: it states the share of slow jobs, and that comes true. But it cannot tell one job from another.
So a good order and honest numbers are separate skills. Brier and log loss reward both.
"""

# %%
quiz("q10_calibration")

# %% [markdown]
r"""
## The cheapest threshold, from a formula

In lesson 05 we searched for the cheapest threshold. With calibrated probabilities we can compute it.
Let a false positive cost $c_{FP}$ and a false negative $c_{FN}$. Right decisions are free. Of many cases with probability $p$, a share $p$ are positive.

- If we flag them, we are wrong about the negatives. The mean cost is $(1 - p)\,c_{FP}$.
- If we clear them, we are wrong about the positives. The mean cost is $p\,c_{FN}$.

Say that missing a slow job (FN) costs <<4>>, and flagging a fast job (FP) costs 1.
"""

# %%
cost_fp, cost_fn = 1, 4
p = np.linspace(0, 1, 101)
crossing = cost_fp / (cost_fp + cost_fn)

plots.lines(
    p,
    {"clear it": p * cost_fn, "flag it": (1 - p) * cost_fp},
    points={f"{crossing}": (crossing, crossing * cost_fn)},
    title=f"Above p = {crossing}, flagging is the cheaper choice",
    x_label="probability that the job is slow",
    y_label="mean cost",
)

# %% [markdown] tags=["slide"]
r"""
# For each case, take the lower line

A missed slow job costs <<cost_fn>>.

A false alarm costs <<cost_fp>>.

@output

@notes
Clearing is wrong for the slow jobs, so its cost rises with the probability. Flagging is wrong for the others, so its cost falls.
Ask what to do with a job at <<0.3>>. Flag it, although it is probably not slow: the lines cross at <<crossing>>.
"""

# %% [markdown]
r"""
At $p = <<crossing>>$, there is one slow job for every four fast ones, and one miss costs as much as four false alarms. Above that, flagging is cheaper. For any costs, flag when

$$(1 - p)\,c_{FP} \le p\,c_{FN} \qquad\Longrightarrow\qquad p \ge \frac{c_{FP}}{c_{FP} + c_{FN}}$$

When the two costs are equal, this gives one half. So the default threshold assumes equal costs. If your model is not calibrated, do not use the formula: search on validation data.
"""

# %% [markdown] tags=["slide"]
r"""
# The costs give the threshold

A false positive costs $c_{FP}$, and a false negative $c_{FN}$. Flag when

$$(1 - p)\,c_{FP} \le p\,c_{FN}$$

@step
$$p \ge \frac{c_{FP}}{c_{FP} + c_{FN}}$$

@step
Equal costs give one half, the default.

@notes
The left side is the mean cost of flagging, and the right side is the mean cost of clearing. Solve for $p$.
Ask which way the threshold moves when a miss becomes more expensive. It moves down, so that more cases are flagged.
"""

# %% [markdown] exercise="threshold_from_costs"
# ### Your turn: a spam threshold

# %%
quiz("q10_threshold")

# %% [markdown]
r"""
## Takeaways

- Brier and log loss both reward honest probabilities. Log loss charges far more for a confident mistake.
- A model can rank well and still be badly calibrated. The reliability diagram shows it.
- Reweighting a rare class raises its probabilities, and acts as a lower threshold.
- With calibrated probabilities, the cheapest threshold is $c_{FP} / (c_{FP} + c_{FN})$.
"""

# %% [markdown] tags=["onward"]

# %% [markdown] tags=["slide"]
r"""
# Takeaways: check a probability before you use it

- Score it with **Brier** or **log loss**.
- Check it with a **reliability diagram**.
- **Reweighting** shifts it, and acts as a lower threshold.
- If it is calibrated, the **costs** give the threshold.

@notes
Return to the dry day, and ask how to judge that forecaster. Collect many days with the same forecast, and count how often it rained.
If the probabilities are not calibrated, search for the threshold on validation data.
"""

# %% [markdown] tags=["divider"]
r"""
## Going further

@time
"""

# %% [markdown]
r"""
### The formula on the real jobs

We try many thresholds for both models. `np.arange(2, 91) / 100` lists them, in steps of one hundredth.
`[... for t in thresholds]` makes a list with one result for each.
"""

# %% [markdown] guess="A"
r"""
With our costs, the formula gives the threshold <<crossing>>. Which threshold is cheapest for the balanced model?

- Well above <<crossing>>
- About <<crossing>>
- Well below <<crossing>>

@notes
Ask what the formula assumed about the probabilities, and whether this model's are too high or too low.
"""


# %%
def mean_cost(truth, p, threshold):
    counts = metrics.confusion_counts(truth, p >= threshold)
    return (cost_fp * counts.fp + cost_fn * counts.fn) / len(truth)


thresholds = np.arange(2, 91) / 100
costs = pd.DataFrame(index=thresholds)
costs["plain"] = [mean_cost(test_y, plain, t) for t in thresholds]
costs["balanced"] = [mean_cost(test_y, balanced, t) for t in thresholds]

# %%
plots.lines(
    thresholds,
    dict(costs),
    points={"formula": (crossing, costs.loc[crossing, "plain"])},
    y_range=(0, 0.8),
    title="The formula's threshold is cheap only for the plain model",
    x_label="threshold",
    y_label="mean cost for each job",
)

# %% [markdown] tags=["slide"]
r"""
# The formula needs calibrated probabilities

@output

@notes
Compare where each curve is lowest. The formula's threshold of <<crossing>> costs <<costs.plain[crossing]:.2f>> with the plain model, and <<costs.balanced[crossing]:.2f>> with the balanced one.
Ask why. Reweighting has already acted as a lower threshold.
"""

# %% tags=["build-only"]
assert costs.balanced.idxmin() > 2 * crossing
assert max(costs.plain[crossing], costs.balanced.min()) < costs.plain.min() + 0.02
assert costs.balanced[crossing] > max(costs.balanced[0.5], costs.balanced.min() + 0.05)

# %% [markdown] tags=["reveal"]
r"""
On these test jobs, the balanced model is cheapest at <<costs.balanced.idxmin()>>. Reweighting already acts as a lower threshold, and the
formula lowers it a second time. That raises the cost from <<costs.balanced.min():.2f>> to <<costs.balanced[crossing]:.2f>>.

For the plain model, the formula's threshold costs <<costs.plain[crossing]:.2f>>, close to its lowest cost, <<costs.plain.min():.2f>>.
The default threshold would cost <<costs.plain[0.5]:.2f>>, and flagging no job <<mean_cost(test_y, plain, 2):.2f>>. When you doubt the calibration, search on validation data, as in lesson 05.
"""

# %% [markdown]
r"""
### The formula in a simulation

A real model is never exactly calibrated. In a **simulation**, the computer invents the cases with random numbers, so we can build one that is.
`rng.random(n)` gives `n` random numbers between 0 and 1. Such a number is below $p$ with probability $p$, so each case becomes positive with exactly its stated probability.
"""

# %%
rng = np.random.default_rng(0)  # the 0 makes the numbers the same on every run
true_chance = rng.random(200_000) ** 3  # the third power makes most cases unlikely
happened = rng.random(200_000) < true_chance
simulated = [mean_cost(happened, true_chance, t) for t in thresholds]

# %%
plots.lines(
    thresholds,
    {"simulated model": simulated},
    points={"formula": (crossing, mean_cost(happened, true_chance, crossing))},
    y_range=(0, 0.9),
    title="For a calibrated model, the formula gives the lowest cost",
    x_label="threshold",
    y_label="mean cost for each case",
)

# %% tags=["build-only"]
assert thresholds[np.argmin(simulated)] == crossing

# %% [markdown] tags=["slide"]
r"""
# With exact calibration, the formula is exact

@output

@notes
Each simulated case is positive with exactly its stated probability. The curve is lowest at <<crossing>>, the threshold from the formula.
"""

# %% [markdown]
r"""
The curve is lowest at <<thresholds[np.argmin(simulated)]>>, as the formula says.

### The best threshold for F1

We keep the simulated model. `np.argmax` gives the position of the highest value in a list.
"""

# %% [markdown] guess="A"
r"""
F1 counts FP and FN alike. Which threshold gives our calibrated model its highest F1?

- Less than one half
- One half
- More than one half

@notes
Equal costs gave one half, so many will expect it here too.
"""

# %%
f1_at = [metrics.f1(happened, true_chance >= t) for t in thresholds]
best_threshold, best_f1 = thresholds[np.argmax(f1_at)], max(f1_at)

# %%
plots.lines(
    thresholds,
    {"F1": f1_at},
    points={f"F1 {best_f1:.3f} at {best_threshold}": (best_threshold, best_f1)},
    y_range=(0, 1),
    title="If calibrated, the best threshold is half of the best F1",
    x_label="threshold",
    y_label="F1",
)

# %% [markdown] tags=["slide"]
r"""
# The best threshold for F1 is not one half

@output

@notes
This is the simulated, calibrated model. Point at the peak: its threshold is <<best_threshold>>, and half of its F1 is <<best_f1 / 2:.3f>>.
Ask what this means for a weak model. Its best F1 is low, so it flags unlikely cases, whatever a false alarm costs.
"""

# %% tags=["build-only"]
assert abs(best_threshold - best_f1 / 2) < 0.02 and best_threshold < 0.45

# %% [markdown] tags=["reveal"]
r"""
The peak is at <<best_threshold>>, and half of the best F1 is <<best_f1 / 2:.3f>>. On a small test set, chance can move the peak. Lipton and his colleagues proved that, with calibrated probabilities, the best threshold is half of the best F1. Here is the idea.

The bottom of $F_1 = 2\,TP / (2\,TP + FP + FN)$ is the number of flagged cases plus the number of positives. Flag one more
case, with probability $p$. The bottom grows by 1, and the top grows by $2p$ on average. Such a step raises a fraction
exactly when $2p / 1$ is more than the fraction. So flagging helps while $p > F_1 / 2$.

This has an odd result. A weak model has a low best F1, so its best threshold flags cases that are very unlikely. By choosing
F1, you let the quality of the model set the threshold, whatever the mistakes cost. If you know your costs, use them.
"""

# %% [markdown] tags=["sources"]
r"""
## Sources

- G. W. Brier (1950), "Verification of forecasts expressed in terms of probability", *Monthly Weather Review* 78(1).
- C. Elkan (2001), "The foundations of cost-sensitive learning", IJCAI.
- Z. C. Lipton, C. Elkan and B. Narayanaswamy (2014), "Thresholding classifiers to maximize F1 score", arXiv:1402.1892.
- The jobs: M. Kuhn and K. Johnson (2013), *Applied Predictive Modeling*.
"""

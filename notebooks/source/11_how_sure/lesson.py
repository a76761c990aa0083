# %% [markdown] teaches="intervals comparison" needs="04"
r"""
# 11 · How sure? A score is an estimate

Your new model scores <<"0.91">>, and the old one scores <<"0.89">>. Should the team spend a month on replacing it? With
another test set, you would have got two other numbers, perhaps in the other order. How much of the gap comes from chance?

@time

**You will be able to** say how much a score depends on chance, put an interval around it, and compare two models fairly.
"""

# %% [markdown] tags=["slide"]
r"""
# Does <<"0.91">> really beat <<"0.89">>?

Another test set would give two other numbers.

@notes
A new model scores a little higher than the old one, and replacing it takes a month. Take a vote, and ask what else the room needs to know.
They need the size of the test set, and whether both models met the same cases.
"""

# %%
import numpy as np
import pandas as pd

from course_lib import check, datasets, hint, metrics, plots, quiz, solution, widgets

# %% [markdown]
r"""
## A first look at chance

Toss a coin ten times. You expect five heads (one of its two sides), but four or seven would not surprise you. The coin is the same, and the result changes by **chance** (우연). A test score changes in the same way.

Imagine a model that is right on nine in ten of all the cases that it could ever meet. Its **true accuracy** is <<0.9>>. We never see that number.
We see its accuracy on one test set, which is an **estimate** (추정값).

The computer can imitate such a test. `rng.random(10)` gives ten random numbers between 0 and 1. Each has a nine in ten chance of being below <<0.9>>, and then we say that the model was right.
`astype(int)` shows `True` as 1. The name `_` is for a value that we do not use.
"""

# %%
rng = np.random.default_rng(0)  # the 0 makes the numbers the same on every run
for _ in range(5):
    right = rng.random(10) < 0.9
    print(right.astype(int), "accuracy", right.mean())

# %% [markdown] tags=["slide"]
r"""
# The same model gets different scores

Its true accuracy is <<0.9>>. A 1 is a right answer.

@output

@notes
Each line is a test set of ten cases. Ask what changed between the lines. Only the cases changed, and they were drawn by chance.
"""

# %% [markdown]
r"""
Each line is one test set, and a 1 is a right answer. The model never changed, but its score did.

The typical distance of an estimate from the true value is its **standard error** (표준 오차). We measure it as the RMSE (lesson 07) of many estimates. So we imitate <<2000:,>> larger test sets, of two sizes.
"""

# %% [markdown] guess="B"
r"""
With <<100>> test cases, this model's score is typically about <<"0.03">> from its true accuracy. What is this standard error with ten times as many cases?

- About <<"0.03">>
- About <<"0.01">>
- About <<"0.003">>

@notes
Many expect that ten times the cases give a tenth of the error.
"""

# %%
small = np.array([np.mean(rng.random(100) < 0.9) for _ in range(2000)])
large = np.array([np.mean(rng.random(1000) < 0.9) for _ in range(2000)])

# %%
plots.histograms(
    {"100 test cases": small, "1,000 test cases": large},
    title="Ten times the cases divide the spread by about three",
    x_label="measured accuracy",
    y_label="test sets",
    bins=np.arange(0.7545, 1.01, 0.01),
)

# %% [markdown] tags=["slide"]
r"""
# A larger test set gives a smaller error

@output

@notes
Only the test set changes. Point at the upper row: it runs from <<small.min():.2f>> to <<small.max():.2f>>.
The typical distance from the true accuracy is the standard error. It falls from <<small.std():.3f>> to <<large.std():.3f>>.
"""

# %% tags=["build-only"]
small_error, large_error = (np.sqrt(np.mean((each - 0.9) ** 2)) for each in (small, large))
assert round(small_error, 2) == 0.03 and round(large_error, 2) == 0.01
assert round(small_error / large_error) == 3

# %% [markdown] tags=["reveal"]
r"""
Each bar counts the test sets with that score. With <<100>> cases, the same model scored anywhere from <<small.min():.2f>> to <<small.max():.2f>>.

The standard errors are <<small_error:.3f>> and <<large_error:.3f>>.
With ten times the cases, the standard error is divided by $\sqrt{<<10>>}$, which is about three.
"""

# %% [markdown]
r"""
## An interval for a proportion

So we report a range: the true values that could well have given our result. This is a **confidence interval**
(신뢰 구간). A <<"95%">> interval is made by a method that should contain the true value for about <<"95">> of every <<100>> test sets.

Accuracy, precision, recall and specificity are all shares: some **successes** out of some **trials**. In statistics, such a share is called a **proportion** (비율). A good
method for it is the **Wilson interval** (윌슨 구간), which reaches about two standard errors to each side when there are many trials.
Say that a model is right on <<81>> of <<263>> cases.
"""

# %% [markdown] tags=["slide"]
r"""
# Report a range, not only a number

A **<<"95%">> interval** should contain the true value for about <<"95">> of every <<100>> test sets.

For a proportion (a share), use the **Wilson interval**.

@notes
The true value is the score over all the cases that the model could ever meet. Ask what changes from one test set to the next: the interval does, and the true value does not.
Accuracy, precision and recall are all shares, so the Wilson interval fits them.
"""

# %%
low, high = metrics.wilson_interval(81, 263)
print(f"Proportion {81 / 263:.4f}, interval {low:.4f} to {high:.4f}")

# %% [markdown]
r"""
The interval is **<<low:.4f>> to <<high:.4f>>**. Newcombe (see Sources) published the same ends for these counts.

Below, each upright bar is the interval from one test set. A bar that does not reach the dashed line **misses** the true accuracy.
To *draw* a test set is to pick it at random. Draw many, and count the bars that miss. Then make the test sets larger, and count again.
"""

# %% name="sampling"
widgets.sampling(accuracy=0.9, size=50)

# %% tags=["build-only"]
from scipy.stats import binom

ends = np.array([metrics.wilson_interval(right, 50) for right in range(51)])
miss_chance = binom.pmf(range(51), 50, 0.9)[(ends[:, 0] > 0.9) | (ends[:, 1] < 0.9)].sum()

# %% [markdown] tags=["slide"]
r"""
# Each test set gets its own interval

@output sampling

@notes
Each bar is the interval from one test set. Draw new test sets a few times, and count the bars that miss. The aim is one in twenty, and at these settings it is <<miss_chance:.0%>>.
Ask whether larger test sets miss less often, then raise the size. The bars get narrower, and miss about as often.
"""

# %% [markdown]
r"""
The method aims at one miss in twenty, but it is not exact: at the first settings, <<miss_chance:.0%>> miss over many draws. A larger test set gives *narrower* intervals, which miss about as often.

In lesson 04, the kit found <<6>> of <<7>> infected travellers. The real test found <<7>> of <<17>>
infections in people without symptoms. Here are the intervals of those recalls.
"""

# %%
recalls = {}
for name, tp, positives in [("travellers", 6, 7), ("without symptoms", 7, 17)]:
    low, high = metrics.wilson_interval(tp, positives)
    recalls[f"{name}: {tp} of {positives}"] = (tp / positives, low, high)
plots.intervals(recalls, title="With few positives, recall has a wide interval", x_label="recall")

# %% [markdown] tags=["slide"]
r"""
# After six of seven, the true recall could be one half

@output

@notes
These are the recalls of lesson 04: an invented kit, then a real test. Point at the top bar, which starts at <<metrics.wilson_interval(6, 7)[0]:.2f>>.
Ask whether testing more healthy people would narrow it. It would not, because recall counts only the positives.
"""

# %% [markdown] exercise="precision_interval"
r"""
The kit's true recall could be as low as <<metrics.wilson_interval(6, 7)[0]:.2f>>: it might miss half of the infections. Without symptoms, the real test's
could be anywhere from <<metrics.wilson_interval(7, 17)[0]:.2f>> to <<metrics.wilson_interval(7, 17)[1]:.2f>>. That group had
<<np.sum(~datasets.antigen_test()["symptoms"])>> pairs of swabs, but recall uses only the positives. **The number of trials is the metric's own denominator.**

### Your turn: an interval for precision
"""

# %%
quiz("q11_interval")

# %% [markdown]
r"""
## An interval for other metrics

F1 and RMSE are not proportions, so Wilson's method does not fit them. We would like to draw new test sets, but we
have only one. The **bootstrap** (부트스트랩) draws them from that one.

1. Draw $n$ cases at random from your $n$ test cases, **with replacement**: a case can be drawn again. This is a **resample** (재표본).
2. Compute the metric on the resample.
3. Repeat many times, and keep the middle <<"95%">> of the results.

Here are three resamples of five cases. `rng.integers(5, size=5)` draws five row numbers from 0 to <<5 - 1>>, and `cases[rows]` picks those rows. Some cases come twice, and others not at all.
"""

# %%
cases = np.array(["A", "B", "C", "D", "E"])
for _ in range(3):
    rows = rng.integers(5, size=5)
    print(rows, cases[rows])

# %% [markdown] tags=["slide"]
r"""
# The bootstrap draws from the test set itself

@code
@output

@notes
Each line is a resample: five draws from five cases, with each case put back after its draw. Point at a letter that comes twice in a line, and ask why that is allowed: otherwise every resample would have the same score.
We score thousands of resamples, and keep the middle <<"95%">> of the scores as the interval.
"""

# %% [markdown]
r"""
### Your turn: score the resamples

`resamples` is a list of arrays of row numbers, like those printed above. Return a list with the accuracy of each
resample. A case's truth and its prediction must stay together.
"""


# %% answer="resampled_accuracies"
def resampled_accuracies(y_true, y_pred, resamples):
    ### BEGIN SOLUTION
    return [np.mean(y_true[rows] == y_pred[rows]) for rows in resamples]
    ### END SOLUTION


# %% [markdown] tags=["stop"]
r"""
It uses the bootstrap to compare two real spam filters.
"""

# %% [markdown]
r"""
## Two real filters

The old model is the spam filter of lesson 03. The new one looks at groups of three letters
in place of whole words, so that it may recognise odd spellings. Both use `class_weight="balanced"`, which raises their probabilities and acts as a lower
threshold (lesson 10). So we compare them at that setting, and another threshold could give another gap.
"""

# %%
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline

messages = datasets.sms_spam()
train, test = train_test_split(messages, stratify=messages["is_spam"], random_state=0)
old_filter = make_pipeline(TfidfVectorizer(), LogisticRegression(class_weight="balanced"))
three_letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 3))
new_filter = make_pipeline(three_letters, LogisticRegression(class_weight="balanced"))

is_spam = test["is_spam"].to_numpy()
old = old_filter.fit(train["text"], train["is_spam"]).predict(test["text"])
new = new_filter.fit(train["text"], train["is_spam"]).predict(test["text"])

# %% [markdown]
r"""
We score both filters on <<2000:,>> resamples. `np.quantile(scores, [0.025, 0.975])` gives the two values that cut off the lowest and the highest <<"2.5%">>.
"""

# %%
resamples = [rng.integers(len(test), size=len(test)) for _ in range(2000)]
old_f1s = np.array([metrics.f1(is_spam[rows], old[rows]) for rows in resamples])
new_f1s = np.array([metrics.f1(is_spam[rows], new[rows]) for rows in resamples])

f1s = {}
for name, flags, scores in [("old filter", old, old_f1s), ("new filter", new, new_f1s)]:
    low, high = np.quantile(scores, [0.025, 0.975])
    f1s[name] = (metrics.f1(is_spam, flags), low, high)
plots.intervals(f1s, title="The two intervals overlap", x_label="F1 on the test data")

# %% [markdown] tags=["slide"]
r"""
# The new filter leads, and the intervals overlap

@output

@notes
Two spam filters were scored on the same messages, and each has a bootstrap interval. The new one leads by <<f1s["new filter"][0] - f1s["old filter"][0]:.3f>>.
Take a vote. Overlap cannot settle it, because hard messages lower both scores together: we need the difference.
"""

# %% [markdown]
r"""
Both filters are far above the
baseline of flagging everything, whose F1 is <<metrics.f1(is_spam, np.ones(len(test))):.2f>>. The new one leads by
<<f1s["new filter"][0] - f1s["old filter"][0]:.3f>>.

## Compare on the same cases

The overlap does not tell us whether one filter is better. A resample with many hard messages lowers *both* scores, and that makes both intervals wider. To remove this shared effect,
take the difference inside each resample. This is a **paired comparison** (대응 비교).
"""

# %%
gains = new_f1s - old_f1s
low, high = np.quantile(gains, [0.025, 0.975])

plots.histograms(
    {"2,000 resamples": gains},
    marks={"no difference": 0},
    title=f"The middle 95% runs from {low:.3f} to {high:.3f}, so it includes 0",
    x_label="F1 of the new filter minus F1 of the old",
    y_label="resamples",
)

# %% tags=["build-only"]
assert low < 0 < high and np.mean(gains > 0) > 0.9
assert all(high - low < each[2] - each[1] for each in f1s.values())

# %% [markdown] tags=["slide"]
r"""
# Put the interval on the difference

@output

@notes
Each resample scores both filters on the same messages, and we keep the difference. Point at the line at 0.
Ask whether the new filter is better. The interval runs from <<low:.3f>> to <<high:.3f>>, so the lead could come from chance, but that does not show that they are equal.
"""

# %% [markdown]
r"""
The interval for the gain runs from <<low:.3f>> to <<high:.3f>>. That is narrower than either filter's own interval, and
most of it lies above 0. But it still includes 0. So *the new filter leads, but the lead could come from chance*. That is
not the same as "they are equally good". If switching is cheap, switch. If it costs a month, collect more test data first.

`metrics.bootstrap_interval` does all this in one call. It draws its own resamples, so its ends can differ a little from ours.
If one more case would move the score a lot, it also widens the interval to allow for that case.
"""

# %%
gain = metrics.bootstrap_interval(metrics.f1, is_spam, new, versus=old)
print("New minus old:", np.round(gain, 3))

# %% [markdown] exercise="read_the_difference"
# ### Your turn: which study is convincing?

# %%
quiz("q11_paired")

# %% [markdown]
r"""
### The p-value

Papers often report a comparison in another way. We show it for accuracy, not for F1. Count the messages on which only one filter is right.
"""

# %%
only_new = np.sum((new == is_spam) & (old != is_spam))
only_old = np.sum((old == is_spam) & (new != is_spam))
print(f"Only new is right: {only_new}. Only old is right: {only_old}.")

# %% [markdown]
r"""
The new filter leads by <<only_new - only_old>>. If the filters were equally accurate, each of these <<only_new + only_old>> messages would favour one of them by chance,
like the toss of a coin. We imitate those tosses many times. How often does either side lead by <<only_new - only_old>> or more?
"""

# %%
tosses, our_lead = only_new + only_old, abs(only_new - only_old)
heads = np.array([np.sum(rng.random(tosses) < 0.5) for _ in range(10_000)])
tails = tosses - heads
p_value = np.mean(np.abs(heads - tails) >= our_lead)
print(f"p-value: {p_value:.2f}")

# %% tags=["build-only"]
from scipy.stats import binomtest

assert p_value > 0.05 and abs(p_value - binomtest(int(only_new), int(tosses)).pvalue) < 0.015

# %% [markdown] tags=["slide"]
r"""
# Equal filters could give this lead by chance

The **p-value**: how often equal models would differ at least this much.

Only the new filter is right: <<only_new>> messages. Only the old: <<only_old>>.

The p-value is **<<p_value:.2f>>**.

@notes
We count the messages on which only one filter is right, and toss a coin for each. Ask whether the p-value is the probability that the filters are equal.
It is not: it assumes that they are equal. An interval also shows how large the gain may be.
"""

# %% [markdown]
r"""
That share is the **p-value** (유의 확률): how often equally good models would differ at least this much. By custom, a difference is called **statistically significant** (통계적으로 유의한) when its p-value is below <<"0.05">>. Our p-value is above that.
A p-value is not the probability that the models are equal, and it does not give the size of the gain. So prefer the interval.

## The best of many tries

An interval assumes that you chose the model *before* the test. `rng.integers(2, size=100)` gives random 0s and 1s.
"""

# %% [markdown] guess="C"
r"""
We make <<200>> "models" that only toss a coin, and test them all on the same <<100>> cases. What accuracy does the best one get?

- About <<"0.50">>
- Between <<"0.52">> and <<"0.57">>
- <<"0.60">> or more

@notes
Each model has a true accuracy of one half. Ask what choosing the highest score does.
"""

# %%
truth = rng.integers(2, size=100)
coin_scores = [metrics.accuracy(truth, rng.integers(2, size=100)) for _ in range(200)]

# %%
plots.histograms(
    {"200 coin-tossing models": coin_scores},
    marks={"the winner": max(coin_scores)},
    title=f"The best of 200 useless models scores {max(coin_scores)}",
    x_label="accuracy on the same test set",
    y_label="models",
    bins=np.arange(0.285, 0.73, 0.02),
)

# %% [markdown] tags=["slide"]
r"""
# The best of many scores is too high

@output

@notes
Every model here tosses a coin, on the same <<100>> cases. Point at the winner, which scores <<max(coin_scores)>>.
Ask what it will score on fresh cases. It will score about one half, because its lead came only from chance.
"""

# %% tags=["build-only"]
winner_low = metrics.wilson_interval(round(100 * max(coin_scores)), 100)[0]
assert winner_low > 0.5 and max(coin_scores) >= 0.6

# %% [markdown] tags=["reveal"]
r"""
The winner scores <<max(coin_scores)>>, and its Wilson interval starts at <<winner_low:.2f>>. So it seems better than a coin, but its true accuracy is one half.
After you pick a winner, measure it again on new data. The same holds when you try many thresholds.
"""

# %%
quiz("q11_best_of_many")

# %% [markdown]
r"""
## What an interval leaves out

- The bootstrap's interval can be too narrow when a few cases decide the score: a few huge errors, or a few positives. "Going further" measures it for huge errors.
- Both methods assume that the cases are **independent** (독립): drawn separately, at random. Ten scans of one patient are not, so resample whole patients. To do this, give `bootstrap_interval` each case's patient as `clusters=`. A **cluster** (군집) is a set of cases that belong together.
- Both leave out chance in the *training*, and any way in which future data differs from yours.
"""

# %% [markdown]
r"""
## Takeaways

- A score is an estimate. Give it an interval: Wilson for a proportion, and the bootstrap for other metrics.
- The bootstrap's interval can be too narrow when a few cases decide the score.
- The number of trials is the metric's denominator. For recall, that is the number of positives.
- To compare two models, put the interval on their difference, on the same cases.
- Data that chose a model or a threshold cannot also judge it.
"""

# %% [markdown] tags=["onward"]

# %% [markdown] tags=["slide"]
r"""
# Takeaways: give every score an interval

- **Wilson** for a proportion, and the **bootstrap** for other metrics.
- If a few cases decide the score, the bootstrap can be **too narrow**.
- Compare models on the **same cases**.
- Use the test data **once**.

@notes
Return to the opening vote, and ask what would settle it. We need an interval for the difference, on the same cases, from data that chose neither model.
No interval covers future data that differs from the test data.
"""

# %% [markdown] tags=["divider"]
r"""
## Going further

@time

### Test the bootstrap

The share of intervals that really contain the true value is the **coverage** (포함 확률). It should be <<"95%">>. To measure it, we
treat the houses of lesson 07 as all the houses that there are. Then we know a line's true RMSE. We draw many test sets of <<100>> houses,
and give each a bootstrap interval.

`choice` draws with replacement. With `size=(500, 100)` it gives a table with one resample in each row, and `mean(axis=1)` takes the mean of each row. `.T` swaps a table's rows and columns.
"""

# %% [markdown] guess="A"
r"""
A few houses have huge errors. We draw many test sets of <<100>> houses. What share of their <<"95%">> bootstrap intervals contain the true RMSE?

- Under <<"80%">>
- About <<"90%">>
- About <<"95%">>

@notes
Ask whether a resample can hold a house that the test set lacks.
"""

# %%
from sklearn.linear_model import LinearRegression

houses = datasets.ames()
features, price = houses.drop(columns="price"), houses["price"]
squared_errors = np.sort((price - LinearRegression().fit(features, price).predict(features)) ** 2)


def rmse_intervals(squares):
    draw = np.random.default_rng(0)
    test_sets = draw.choice(squares, size=(1000, 100))
    rmses = [np.sqrt(draw.choice(each, size=(500, 100)).mean(axis=1)) for each in test_sets]
    lows, highs = np.quantile(rmses, [0.025, 0.975], axis=1)
    true_rmse = np.sqrt(squares.mean())
    too_low, too_high = np.mean(highs < true_rmse), np.mean(lows > true_rmse)
    return {"coverage": 1 - too_low - too_high, "too low": too_low, "too high": too_high}


caught = pd.DataFrame()
caught["all houses"] = rmse_intervals(squared_errors)
caught["without the 30 largest errors"] = rmse_intervals(squared_errors[:-30])
caught.T.round(2)

# %% tags=["build-only"]
with_all, without_largest = caught.loc["coverage"]
largest_share = squared_errors[-30:].sum() / squared_errors.sum()
assert 0.65 < with_all < 0.8 and with_all + 0.1 < without_largest < 0.95
assert caught.loc["too low", "all houses"] > 10 * caught.loc["too high", "all houses"]

# %% [markdown] tags=["slide"]
r"""
# A bootstrap interval can be too narrow

<<"95%">> intervals for the root mean squared error (RMSE) of <<100>> house prices.

Coverage: the share that contain the true RMSE.

@output

@notes
The coverage is only <<with_all:.0%>>, and almost every miss is too low.
Just <<30>> of the <<len(houses):,>> houses make <<largest_share:.0%>> of the squared error, and a resample cannot draw a house that the test set lacks.
The second row only shows the cause: it is no reason to delete those houses.
"""

# %% [markdown] tags=["reveal"]
r"""
The coverage is only **<<with_all:.0%>>**, and almost every interval that misses is too low. Just <<30>> of the <<len(houses):,>> houses make <<largest_share:.0%>> of the squared error.
A small test set often lacks the worst of them, and a resample cannot draw a case that the test set lacks. Without those houses, the coverage
is <<without_largest:.0%>>. That shows the cause. It is no reason to delete them: collect more test data.
The report of lesson 12 allows for one unseen error that is larger than all the seen ones, so its interval for RMSE is wider.
"""

# %% [markdown]
r"""
### Tuning on the test set

Below, we pick the threshold with the best F1 on a small part of the test data. Then we score that threshold on the same part, and on the rest.
We repeat this, and take the means. `rng.permutation` puts the row numbers in random order, and `np.argmax` gives the position of the highest value.
"""

# %%
scores = old_filter.predict_proba(test["text"])[:, 1]
thresholds = np.arange(20, 90, 2) / 100

tuned_f1s, fresh_f1s = [], []
for _ in range(200):
    rows = rng.permutation(len(test))
    tuned, fresh = rows[:200], rows[200:]
    tries = [metrics.f1(is_spam[tuned], scores[tuned] >= t) for t in thresholds]
    tuned_f1s.append(max(tries))
    fresh_f1s.append(metrics.f1(is_spam[fresh], scores[fresh] >= thresholds[np.argmax(tries)]))

on_tuned, on_fresh = np.mean(tuned_f1s), np.mean(fresh_f1s)
print(f"F1 on the cases that chose the threshold: {on_tuned:.3f}")
print(f"F1 on fresh cases:                        {on_fresh:.3f}")

# %% [markdown] tags=["slide"]
r"""
# Data that made a choice cannot judge it

@output

@notes
We chose the spam filter's threshold on <<200>> messages, and scored it there and on the other messages. These are the means of many repeats.
Ask which number belongs in a report. It is the second: the first is about <<on_tuned - on_fresh:.2f>> too high, from tuning only one number.
"""

# %% tags=["build-only"]
# With a threshold that is fixed in advance, a small part scores about the same as the rest.
shuffle = np.random.default_rng(0)
parts = [np.split(shuffle.permutation(len(test)), [200]) for _ in range(3000)]
untuned = np.mean([[metrics.f1(is_spam[rows], old[rows]) for rows in two] for two in parts], axis=0)
assert abs(untuned[0] - untuned[1]) < 0.005 and on_tuned - on_fresh > 0.02

# %% [markdown]
r"""
On <<200>> messages, tuning one number makes the score about <<on_tuned - on_fresh:.2f>> too high. This tends to get worse with a smaller test set, and with more
tries.
"""

# %% [markdown] tags=["stop"]
r"""
It shows the formula of the Wilson interval, and how large a test set must be.
"""

# %% [markdown]
r"""
### Inside the Wilson interval

For a proportion $s$ from $n$ trials, and with $k = <<1.96>>$ for <<"95%">>, the ends are

$$\frac{s + \frac{k^2}{2n} \;\pm\; k \sqrt{\frac{s\,(1 - s)}{n} + \left(\frac{k}{2n}\right)^2}}{1 + \frac{k^2}{n}}$$

The sign $\pm$ means minus for the lower end, and plus for the upper end. The centre is $s$, moved a little towards one half.
"""

# %%
s, n, k = 81 / 263, 263, 1.96
centre, margin = s + k**2 / (2 * n), k * np.sqrt(s * (1 - s) / n + (k / (2 * n)) ** 2)
print(np.round(np.array([centre - margin, centre + margin]) / (1 + k**2 / n), 4))

# %% [markdown]
r"""
That is the published interval again.

### How large must a test set be?

The **margin** is half the width of an interval. For a large $n$, Wilson's formula comes close to a simpler one, which is $k$ times the standard error. We can solve it for $n$:

$$\text{margin} \approx k \sqrt{\frac{s\,(1 - s)}{n}} \qquad\Longrightarrow\qquad n \approx \frac{k^2\,s\,(1 - s)}{\text{margin}^2}$$
"""

# %%
sizes = np.arange(50, 4001, 50)
margins = {}
for n in sizes:
    low, high = metrics.wilson_interval(n * 9 // 10, n)
    margins[n] = (high - low) / 2

plots.lines(
    sizes,
    {"margin": list(margins.values())},
    points={f"{n} cases: ± {margins[n]:.3f}": (n, margins[n]) for n in [200, 800, 3200]},
    y_range=(0, 0.09),
    title="Half the margin takes four times the cases",
    x_label="test cases",
    y_label="margin, at accuracy 0.9",
)

# %% [markdown] tags=["slide"]
r"""
# A narrow interval needs many cases

@output

@notes
The margin is half the width of the interval. Follow the three marked points: each has four times the cases, and half the margin.
Ask how many cases give a margin of one percentage point. It takes about <<round(1.96**2 * 0.09 / 0.01**2, -2):,.0f>>.
"""

# %% [markdown] exercise="study_size"
r"""
To know an accuracy near <<0.9>> to within one percentage point, you need about <<round(1.96**2 * 0.09 / 0.01**2, -2):,.0f>> cases.

### Your turn: plan a study
"""

# %% [markdown]
r"""
### Why not use the simple formula for the interval too?

Many books do: they report $s \pm \text{margin}$. This is the **Wald interval** (왈드 구간). We measure the coverage of both methods with <<30>> trials, for many true values.
`rng.binomial` draws the number of successes of each test set.
"""


# %%
def wald_interval(successes, trials):
    share = successes / trials
    margin = 1.96 * np.sqrt(share * (1 - share) / trials)
    return share - margin, share + margin


def coverage(method, true_value):
    intervals = [method(successes, 30) for successes in range(31)]
    contains = np.array([low <= true_value <= high for low, high in intervals])
    return np.mean(contains[rng.binomial(30, true_value, size=4000)])


# %%
true_values = np.arange(50, 100) / 100
plots.lines(
    true_values,
    {
        "Wilson": [coverage(metrics.wilson_interval, value) for value in true_values],
        "Wald": [coverage(wald_interval, value) for value in true_values],
    },
    title="Wald's coverage falls as the true value nears 1",
    x_label="true value",
    y_label="coverage",
)

# %% [markdown] tags=["slide"]
r"""
# Near 1, Wilson does far better than Wald

@output

@notes
The Wald interval is the one in many textbooks: the share, plus or minus a margin. Both lines should stay near <<"95%">>, here with <<30>> trials.
Ask what Wald gives for a perfect result. Its margin is 0, while Wilson's interval starts at <<metrics.wilson_interval(30, 30)[0]:.2f>>.
"""

# %% tags=["build-only"]
assert min(coverage(metrics.wilson_interval, value) for value in true_values) > 0.91
assert coverage(wald_interval, 0.99) < 0.3

# %% [markdown]
r"""
Both lines go up and down, because successes come in whole numbers. Over this range, Wilson stays near <<"95%">>. Wald falls far below it near 1.
With a perfect result, $s = 1$, its margin is 0, so it claims certainty from <<30>> cases. Wilson's interval for the same
result starts at <<metrics.wilson_interval(30, 30)[0]:.2f>>. The bootstrap has the same fault as Wald: every resample of a perfect result is perfect too.
"""

# %% [markdown] tags=["sources"]
r"""
## Sources

- E. B. Wilson (1927), *Journal of the American Statistical Association* 22.
- R. G. Newcombe (1998), "Two-sided confidence intervals for the single proportion", *Statistics in Medicine* 17(8).
- B. Efron (1979), "Bootstrap methods: another look at the jackknife", *Annals of Statistics* 7(1).
- The data: Pray and others (2021); Almeida, Gómez Hidalgo and Yamakami (2011); De Cock (2011).
"""

# %% [markdown] teaches="threshold roc_auc average_precision" needs="03 04" short_path=true
r"""
# 05 · The trade-off: which threshold should I choose?

The spam filter of lesson 03 lost real messages. Your users are angry, and there is no time to train
a better model. You can still help them today, by changing one number. What does that cost?

@time

**You will be able to** turn scores into decisions, build a precision–recall curve, choose a
threshold for a stated goal, and read a ROC curve.
"""

# %% [markdown] tags=["slide"]
r"""
# The filter loses real messages

There is no time to train a better model.

You may change **one number**.

@notes
This is the spam filter of lesson 03. Ask which number could be changed without training again. It is the
threshold: how sure the filter must be before it flags a message.
"""

# %%
import numpy as np
import pandas as pd

from course_lib import check, datasets, hint, metrics, plots, quiz, solution, widgets

# %% [markdown]
r"""
## Twelve people in a row

Most classifiers do not begin with "yes" or "no". They first give each case a **score**: the higher
it is, the more the case looks positive. The rule that computes the score is the **decision function** (결정 함수).
(The word has two uses. Until now, a score judged a whole model. Here it is the model's number for one case.)

A **threshold** (임곗값) turns the scores into predictions:

$$\text{flag a case when its score} \ge \text{the threshold}$$

Here are twelve invented people, sorted by the score of a COVID test. Seven of them are infected.
"""

# %%
score = np.array([0.05, 0.1, 0.2, 0.25, 0.3, 0.4, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95])
infected = np.array([0, 0, 1, 0, 1, 0, 1, 1, 0, 1, 1, 1])

middle = metrics.confusion_counts(infected, score >= 0.5)
plots.ranking(
    infected,
    score,
    threshold=0.5,
    title=f"This threshold flags {middle.tp + middle.fp} people, and misses {middle.fn} infections",
)

# %% [markdown] tags=["slide"]
r"""
# A threshold turns scores into decisions

@output

TP: true positive · FP: false positive · FN: false negative · TN: true negative

@notes
Twelve invented people stand in the order of their test scores, and 1 means infected. Everybody to the right
of the line is flagged. Ask for the precision and the recall. They are <<middle.tp>>/<<middle.tp + middle.fp>>
and <<middle.tp>>/<<infected.sum()>>.
"""

# %% [markdown]
r"""
To the right of the line are <<middle.tp + middle.fp:w>> people, and <<middle.tp:w>> of them are infected. So the
**precision is <<middle.tp>>/<<middle.tp + middle.fp>>**. There are <<infected.sum():w>> infected people in all,
so the **recall is <<middle.tp>>/<<infected.sum()>>**.
"""

# %% [markdown] exercise="other_thresholds"
# ### Your turn: move the line
#
# Use the picture.

# %% [markdown]
r"""
### Your turn: in code

Write a function that returns the pair `precision, recall` at a given threshold. Assume that at least
one case is flagged and at least one is positive.
"""


# %% answer="at_threshold"
def at_threshold(y_true, scores, threshold):
    ### BEGIN SOLUTION
    flagged = scores >= threshold
    tp = np.sum(flagged & (y_true == 1))
    return tp / np.sum(flagged), tp / np.sum(y_true == 1)
    ### END SOLUTION


# %% [markdown]
r"""
## The precision–recall curve, point by point

Each threshold gives one precision and one recall. Start at the right of the first picture, and flag one more person at a time.

| Threshold | Flagged | Infected among them | Precision | Recall |
|---|---|---|---|---|
| <<0.95>> | 1 | 1 | 1/1 | 1/<<infected.sum()>> |
| <<0.85>> | <<np.sum(score >= 0.85)>> | <<infected[-2:].sum()>> | <<infected[-2:].sum()>>/<<np.sum(score >= 0.85)>> | <<infected[-2:].sum()>>/<<infected.sum()>> |

A loop does this for all twelve scores. Each row of its table is a dictionary, and `pd.DataFrame` joins the rows.
"""

# %% [markdown] guess="C"
r"""
A higher threshold flags fewer cases, so recall can only fall or stay. What can a higher threshold do to precision?

- It can only rise or stay
- It can only fall or stay
- It can rise, stay or fall

@notes
Most people choose A. Ask what happens when the case that is no longer flagged was a true positive.
"""

# %% name="points"
rows = []
for threshold in sorted(score, reverse=True):
    flagged = score >= threshold
    precision, recall = metrics.precision(infected, flagged), metrics.recall(infected, flagged)
    rows.append({"threshold": threshold, "precision": precision, "recall": recall})
points = pd.DataFrame(rows)
points.round(2)

# %% tags=["build-only"]
assert (
    list(points["threshold"][3:5]) == [0.65, 0.55]
    and points["precision"][3] < points["precision"][4]
)
assert set(np.sign(np.diff(points["precision"]))) == {-1, 0, 1}
assert points["recall"].is_monotonic_increasing

# %% [markdown] tags=["reveal"]
r"""
Raise the threshold from <<0.55>> to <<0.65>>, and precision falls from <<points["precision"][4]:.2f>> to <<points["precision"][3]:.2f>>.
A true positive is no longer flagged, but the false alarm still is. A higher threshold *usually* raises precision, but not at every step.
"""

# %% [markdown]
r"""
Now draw each row as a point, with recall across and precision up.
"""

# %%
plots.fits(
    {"The twelve people": (points["recall"], points["precision"])},
    {},
    title="Twelve thresholds give twelve points",
    x_label="recall",
    y_label="precision",
)

# %% [markdown] tags=["slide"]
r"""
# A higher threshold can lower precision

@output

@notes
Build the points from the left, and flag one more person each time. An infected person moves the point to the
right, and a healthy one moves it down. Then go back: from the threshold <<0.55>> to <<0.65>>, precision falls
from <<points["precision"][4]:.2f>> to <<points["precision"][3]:.2f>>.
"""

# %% [markdown]
r"""
Begin at the top left, with the highest threshold. If the next person is infected, the point moves to the right.
If that person is healthy, it moves straight down. Join the points with steps, and you have the
**precision–recall curve** (정밀도-재현율 곡선).
"""

# %% name="twelve_curve"
plots.precision_recall(
    infected,
    score,
    marks={"0.5": 0.5},
    title="To find every infection, we must accept false alarms",
)

# %% [markdown] tags=["slide"]
r"""
# The curve shows every threshold at once

@output

@notes
These are the twelve people, and the dot is the threshold of <<0.5>>. High thresholds are on the left. Ask
where a perfect model would be. It would reach the top right corner.
"""

# %% [markdown]
r"""
The dot is our threshold of <<0.5>>. A perfect model would reach the top right corner. The dashed line is the baseline:
flagging everybody gives a precision equal to the prevalence, here <<infected.mean():.2f>>.
scikit-learn's `precision_recall_curve` computes the points.

**A question to explore:** run the next cell, drag the threshold, and watch the dot move along the curve. Can you make both
precision and recall 1? (The third sitting explains the second curve, ROC.)
"""

# %%
widgets.threshold(infected, score, threshold=0.5)

# %% [markdown] tags=["slide"]
r"""
# No threshold makes both precision and recall 1

@output

The ROC (receiver operating characteristic) curve comes later.

@notes
Let the room call out thresholds, and drag the line to each. No threshold makes both 1, because some healthy
people score higher than some infected ones. Watch the dot move along the curve.
"""

# %% tags=["build-only"]
assert score[infected == 0].max() > score[infected == 1].min()

# %% [markdown] tags=["reveal"]
r"""
No threshold does that, because some healthy people score higher than some infected people. A lower threshold finds more
infections, and adds false alarms. A higher one removes false alarms, and misses infections. Only better scores can avoid both.
"""

# %% [markdown]
r"""
When a gain in one metric costs a loss in another, we call it a **trade-off** (상충 관계).
"""

# %%
quiz("q05_raise_threshold")

# %% [markdown] tags=["stop"]
r"""
In it, you choose a threshold for the spam filter.
"""

# %% [markdown] extra_minutes=10
r"""
## Choosing a threshold for the spam filter

Choosing a threshold is a kind of learning. If we choose it on the test data, the test score is no longer
fair. So we split the messages in three, with two calls to `train_test_split`:

| Part | Its job |
|---|---|
| training data | fit the model |
| **validation data** (검증 데이터) | make choices, such as the threshold |
| test data | measure the final result, once |
"""

# %% [markdown] tags=["slide"]
r"""
# Choose on one part, and report on another

| Part | Its job |
|---|---|
| training data | fit the model |
| **validation data** | choose the threshold |
| test data | measure the result, once |

@notes
Point at the middle row, which is new. Ask why we do not choose the threshold on the test data. Choosing is a
kind of learning, so the test score would tend to be too good.
"""

# %%
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline

messages = datasets.sms_spam()
rest, test = train_test_split(messages, stratify=messages["is_spam"], random_state=0)
train, valid = train_test_split(rest, test_size=1 / 3, stratify=rest["is_spam"], random_state=0)

spam_filter = make_pipeline(TfidfVectorizer(), LogisticRegression(class_weight="balanced"))
spam_filter.fit(train["text"], train["is_spam"])
print(len(train), "for training,", len(valid), "for validation,", len(test), "for the test")

# %% [markdown]
r"""
This is the filter of lesson 03, trained on fewer messages, so its results differ. `make_pipeline` joins its two steps: turn the words into numbers, then classify.
Its class weights (`"balanced"`) make each spam count more in training.

`predict_proba` gives a column of numbers from 0 to 1 for each class. `[:, 1]` takes the column for spam, which is our score.
`predict` uses this score with a threshold of <<0.5>>.
"""

# %%
valid_truth, test_truth = np.array(valid["is_spam"]), np.array(test["is_spam"])
valid_scores = spam_filter.predict_proba(valid["text"])[:, 1]
test_scores = spam_filter.predict_proba(test["text"])[:, 1]

plots.histograms(
    {"Real messages": valid_scores[valid_truth == 0], "Spam": valid_scores[valid_truth == 1]},
    marks={"default threshold": 0.5},
    title="Spam scores higher, but the two classes overlap",
    x_label="score on the validation data",
    y_label="messages",
    bins=np.linspace(0, 1, 41),  # evenly spaced edges for the bars
)

# %% [markdown] tags=["slide"]
r"""
# No line separates the two classes

@output

@notes
These are the spam filter's scores, and each panel has its own vertical scale. Ask where the lost messages
are. They are in the top panel, to the right of the line. Moving the line to the right saves them, and lets
more spam through.
"""

# %% [markdown]
r"""
Each panel has its own vertical scale, because real messages are far more common. The real messages to
the right of the line get lost. The spam to its left gets through. Here are three ways to choose
a threshold for a goal.

1. **Miss nothing.** Among the thresholds with recall 1, take the best precision. This suits a first test for an illness, when a second test follows.
2. **Minimum precision.** Among the thresholds with a precision of at least <<0.98>>, take the best recall. This suits a spam filter.
3. **Lowest cost.** Give each mistake a price, and take the lowest total. Say that one lost message costs as much as <<10:w>> spams in the inbox.

The function `judge_all` makes a table with one row for each threshold. We try every score: `np.unique` lists the different ones.
"""

# %% [markdown] tags=["slide"]
r"""
# Three ways to choose a threshold

**Miss nothing:** the best precision with recall 1.

@step
**Minimum precision:** the best recall with a precision of at least <<0.98>>.

@step
**Lowest cost:** price each mistake, and take the lowest total.

@notes
After each step, ask for a task that it suits. The first suits a first test for an illness, and the second
suits a spam filter. The third needs prices: we will say that one lost message costs as much as <<10:w>>
missed spams.
"""


# %%
def judge_all(truth, scores, thresholds):
    rows = []
    for threshold in thresholds:
        flagged = scores >= threshold
        counts = metrics.confusion_counts(truth, flagged)
        precision, recall = metrics.precision(truth, flagged), metrics.recall(truth, flagged)
        rows.append([threshold, precision, recall, 10 * counts.fp + counts.fn])
    return pd.DataFrame(rows, columns=["threshold", "precision", "recall", "cost"])


options = judge_all(valid_truth, valid_scores, np.unique(valid_scores))

# %% [markdown]
r"""
Each way keeps some rows, and picks the best. `column.idxmax()` gives the number of the first row with the highest value,
and `idxmin()` that of the first with the lowest. Kept rows keep their numbers, so we can look them up in `options`.
"""

# %%
finds_all = options[options["recall"] == 1]
precise = options[options["precision"] >= 0.98]
chosen = {
    "default": 0.5,
    "miss nothing": options["threshold"][finds_all["precision"].idxmax()],
    "minimum precision": options["threshold"][precise["recall"].idxmax()],
    "lowest cost": options["threshold"][options["cost"].idxmin()],
}
on_valid = judge_all(valid_truth, valid_scores, chosen.values())
on_valid.index = list(chosen)  # names the rows
on_valid.round(3)

# %%
plots.precision_recall(
    valid_truth,
    valid_scores,
    marks={name: chosen[name] for name in ["default", "miss nothing", "minimum precision"]},
    title="Finding the last few spams lowers precision most",
)

# %% [markdown] tags=["slide"]
r"""
# One model, and three different filters

@output

@notes
Each dot is the same model with another threshold, on the validation data. Ask what it costs to miss nothing.
The precision falls to <<on_valid["precision"]["miss nothing"]:.2f>>. The minimum precision lowers the recall to
<<on_valid["recall"]["minimum precision"]:.2f>>, and "lowest cost" chooses that same threshold.
"""

# %% [markdown]
r"""
To miss nothing, the filter must accept a precision of <<on_valid["precision"]["miss nothing"]:.2f>>. So most
of its spam folder would be real messages. Raising the threshold to <<chosen["minimum precision"]:.2f>> reaches the minimum precision, but
recall falls from <<on_valid["recall"]["default"]:.2f>> to <<on_valid["recall"]["minimum precision"]:.2f>>.
With these prices, "lowest cost" happens to choose the same threshold.
"""

# %% [markdown] guess="B"
r"""
One threshold has recall 1 on the validation data. Another has a precision of at least <<0.98>>. What can happen on the test data?

- Both are sure to reach their goals
- Either can miss its goal
- Only the precision can miss its goal

@notes
The thresholds are now fixed, and the test messages are new to them. On another split, either goal may be reached.
"""

# %%
on_test = judge_all(test_truth, test_scores, chosen.values())
on_test.index = list(chosen)
on_test.round(3)

# %% tags=["build-only"]
assert chosen["lowest cost"] == chosen["minimum precision"] > chosen["default"]
assert (
    on_valid["precision"]["miss nothing"]
    < 0.5
    < options["precision"][options["recall"] >= 0.95].max()
)
at_minimum = metrics.confusion_counts(test_truth, test_scores >= chosen["minimum precision"])
assert precise["recall"].max() == on_valid["recall"]["minimum precision"]
assert at_minimum.tp / (at_minimum.tp + at_minimum.fp - 1) >= 0.98
assert on_test["recall"]["miss nothing"] > 0.98
assert on_test["cost"]["default"] > test_truth.sum() > on_test["cost"]["lowest cost"]
assert on_test["precision"]["minimum precision"] < 0.98 and on_test["recall"]["miss nothing"] < 1

# %% [markdown] tags=["slide"]
r"""
# On the test data, both goals are narrowly missed

The goals were recall 1, and precision <<0.98>>.

@output

@notes
Point at the recall of "miss nothing", and at the precision of "minimum precision". Ask why they fall short. Each
threshold reached its goal on other messages with almost nothing extra, so chance is enough. The default costs
<<on_test["cost"]["default"]>>, and never flagging would cost <<test_truth.sum()>>.
"""

# %% [markdown] tags=["reveal"]
r"""
These are the numbers to report. Here both goals are missed, by a small amount. The precision came out as <<on_test["precision"]["minimum precision"]:.3f>>, and
the recall that was 1 is now <<on_test["recall"]["miss nothing"]:.3f>>. On the validation data, each threshold only just reached its goal. So chance alone can cause
this. On another split, either goal may be reached. With one false alarm fewer, the precision would have reached its goal.

"Lowest cost" costs <<on_test["cost"]["lowest cost"]>>. The baseline, never flagging, would cost <<test_truth.sum()>>. The default costs <<on_test["cost"]["default"]>>, which on this split is worse than no filter.

The class weights cause much of that, as "Going further" shows.
"""

# %% [markdown] exercise="cheapest_threshold"
# ### Your turn: a price for each mistake
#
# Go back to the twelve people. Count on the first picture, or write a loop.

# %% tags=["build-only"]
from course_tools.tutor import exercise
from course_tools.tutor.exercises import registry

for name in ("other_thresholds", "cheapest_threshold"):
    givens = registry.find(name, exercise.Exercise).givens
    assert (givens["scores"], givens["infected"]) == (tuple(score), tuple(infected))

# %%
quiz("q05_where_to_choose")

# %%
quiz("q05_default_threshold")

# %% [markdown] tags=["stop"]
r"""
In it, you judge the scores themselves, before any threshold is chosen.
"""

# %% [markdown] extra_minutes=10
r"""
## Average precision

To compare two models before you choose a threshold, judge the *order* of their scores. Go back to the twelve people.

The shaded area under their precision–recall curve is the **average precision**, or **AP** (평균 정밀도). To compute it,
put the threshold at the score of each positive case, and note the precision. Then take the mean.
"""

# %%
from sklearn.metrics import average_precision_score

precisions = []
for threshold in score[infected == 1]:
    precisions.append(metrics.precision(infected, score >= threshold))
print("Precisions:  ", np.round(precisions, 2))
print(f"Their mean:   {np.mean(precisions):.3f}")
print(f"scikit-learn: {average_precision_score(infected, score):.3f}")
print(f"course_lib:   {metrics.average_precision(infected, score):.3f}")

# %% [markdown] tags=["slide"]
r"""
# Average precision (AP) is the shaded area

At each positive case, note the precision. Then take the mean.

@output twelve_curve

@step
AP is **<<np.mean(precisions):.2f>>**. The baseline is <<infected.mean():.2f>>.

@notes
Think of the shaded area as <<infected.sum():w>> strips of equal width, one for each infected person. The
height of a strip is the precision at that person's score. Ask what AP a perfect order has. It has 1, and
giving everybody the same score has the prevalence.
"""

# %% tags=["build-only"]
assert np.isclose(np.mean(precisions), average_precision_score(infected, score))
assert np.isclose(metrics.average_precision(infected, np.ones(len(score))), infected.mean())

# %% [markdown]
r"""
AP is 1 when every positive scores above every negative. Its baseline is to give everybody the same score, which has
an AP equal to the prevalence, here <<infected.mean():.2f>>. AP does not tell you how the model does at the one threshold that you will use.

Equal scores are called **ties** (동점). A threshold flags all tied cases, or none. Our loop does that, because it compares every score with the threshold.
Code that sorts the cases and flags one more at a time does not. Its result depends on the order of the rows.
"""

# %% tags=["build-only"]
assert np.isclose(metrics.average_precision([1, 0, 0], [0.3] * 3), 1 / 3)
assert np.isclose(metrics.average_precision([0, 0, 1], [0.3] * 3), 1 / 3)

# %% [markdown]
r"""
## The ROC curve

Another curve plots recall upwards. Recall is also called the **true positive rate** (참 양성 비율).
Across, it plots the **false positive rate** (거짓 양성 비율): the share of the negative cases that are flagged.

$$\text{false positive rate} = \frac{FP}{FP + TN} = 1 - \text{specificity}$$

This is the **ROC curve** (ROC 곡선). The letters stand for "receiver operating characteristic", a name from radar.
Again each threshold gives one point. (In scikit-learn, `roc_curve` computes them.)
"""

# %%
auc = metrics.roc_auc(infected, score)
plots.roc(infected, score, title=f"The area under the curve is {auc:.3f}")

# %% [markdown] tags=["slide"]
r"""
# The ROC curve: up for a positive, right for a negative

ROC: receiver operating characteristic.

The **false positive rate** is

$$\frac{FP}{FP + TN}$$

@output

@notes
Start at the bottom left, where none of the twelve people is flagged. As the threshold falls, each infected
person is a step up, and each healthy one a step right. Ask what a perfect model does. It goes all the way up
first, and has an area of 1.
"""

# %% [markdown]
r"""
Start at the bottom left, with nobody flagged, and lower the threshold. Each infected person takes you
one step up, and each healthy person one step to the right. A perfect model goes all the way up first.

The area under the curve is the **AUC** (곡선 아래 면적). Pick one infected and one healthy
person at random. The AUC is the probability that the infected one has the higher score, with a tie counting as half.
"""

# %%
plots.pairs(infected, score, title=f"{auc:.1%} of the pairs are ranked right")

# %% tags=["build-only"]
wins = score[infected == 1][:, None] > score[infected == 0]

# %% [markdown] tags=["slide"]
r"""
# The area under the curve (AUC) counts pairs

@output

@notes
Each square pairs one infected person with one healthy person. A tick means that the infected one has the
higher score. Ask where the room has seen this shape. It is the area under the ROC curve, so <<wins.sum()>> /
<<wins.size>> is the AUC, <<auc:.3f>>.
"""

# %% tags=["build-only"]
assert np.isclose(wins.mean(), auc)

# %% [markdown]
r"""
Each square is one pair, and <<wins.sum()>> / <<wins.size>> = <<wins.mean():.3f>>. Compare the two pictures: the
ticks fill exactly the shape under the ROC curve. That is why the area and the share are the same number.

### Your turn: AUC from pairs

Write AUC as the share of pairs that are ranked right. A tie counts as half. Two loops are fine.
Use NumPy or a loop, not a ready-made metric.
"""


# %% answer="auc_from_pairs"
def auc_from_pairs(y_true, scores):
    ### BEGIN SOLUTION
    credits = []
    for positive in scores[y_true == 1]:
        for negative in scores[y_true == 0]:
            credits.append((positive > negative) + 0.5 * (positive == negative))
    return np.mean(credits)
    ### END SOLUTION


# %% [markdown]
r"""
### On real messages

We score the spam filter on the test data, beside the baseline. `np.ones` gives every message the same score, 1.
"""

# %%
from sklearn.metrics import roc_auc_score

inputs = {
    "the filter's scores": test_scores,
    "its 0/1 predictions": test_scores >= 0.5,
    "baseline": np.ones(len(test)),
}
areas = pd.DataFrame(index=["AUC", "AP"])
for name, values in inputs.items():
    areas[name] = [roc_auc_score(test_truth, values), average_precision_score(test_truth, values)]
areas.round(3)

# %% tags=["build-only"]
assert (areas.iloc[:, 0] > areas.iloc[:, 1]).all()
assert np.allclose(areas["baseline"], [0.5, test_truth.mean()])
assert roc_auc_score(test_truth, spam_filter.predict_proba(test["text"])[:, 0]) < 0.1

# %% [markdown] tags=["slide"]
r"""
# AUC needs scores, and its baseline is one half

@output

@notes
These are the spam filter's test messages. Ask why the second column is lower than the first. Predictions of 0 and 1
hide the order inside each group. The baseline gives every message the same score.
"""

# %% [markdown]
r"""
- **The baselines differ.** For AUC it is <<0.5>>. For AP it is the prevalence, <<test_truth.mean():.2f>>.
- **Both need scores.** Predictions of 0 and 1 give no error message, but they hide the order inside each group.
- **An AUC far below <<0.5>> means that the order is backwards.** Check which column of `predict_proba` you took.

### When spam is rare

Next we keep the spam, and copy each real message <<100>> times. `np.repeat` makes the copies, and
`np.where(mask, a, b)` gives `a` where the mask is true and `b` elsewhere.
"""

# %% [markdown] guess="A"
r"""
The filter stays the same, but there are <<100>> times as many real messages. What happens to its AUC?

- It stays exactly the same
- It falls a little
- It falls to about one half

@notes
Each real message is copied, with its score. Ask what happens to the share of pairs that are ranked right.
"""

# %%
copies = np.where(test_truth == 0, 100, 1)
rare_truth, rare_scores = np.repeat(test_truth, copies), np.repeat(test_scores, copies)
print(f"AUC:              {metrics.roc_auc(rare_truth, rare_scores):.3f}")
print(f"AP:               {metrics.average_precision(rare_truth, rare_scores):.3f}")
print(f"Precision at 0.5: {metrics.precision(rare_truth, rare_scores >= 0.5):.3f}")

# %% tags=["build-only"]
assert np.isclose(metrics.roc_auc(rare_truth, rare_scores), areas.iloc[0, 0])
assert metrics.average_precision(rare_truth, rare_scores) < areas.iloc[1, 0] - 0.05
assert metrics.precision(rare_truth, rare_scores >= 0.5) < 0.2

# %% [markdown] tags=["slide"]
r"""
# A high AUC can go with a low precision

With <<100>> times as many real messages:

@output

@notes
The AUC has not changed, but AP has fallen from <<areas.iloc[1, 0]:.3f>>. Ask where they have seen this before.
In lesson 04, a rare illness lowered the precision of a good test.
"""

# %% [markdown] tags=["reveal"]
r"""
Every pair is copied equally often, so the share of right pairs stays. But there are <<100>> times as many false alarms. So AP falls from
<<areas.iloc[1, 0]:.3f>>, and most of the spam folder is real messages. When positives are rare, report precision or AP beside AUC.
(AUC can still change when the *kind* of cases changes.)
"""

# %%
quiz("q05_auc_meaning")

# %% [markdown]
r"""
## Takeaways

- A model gives scores. You choose the threshold, and <<0.5>> is only a default.
- A higher threshold never raises recall. It usually raises precision, but not at every step.
- Choose the threshold from your goal or your costs, on validation data. Report on test data, where it may miss the goal.
- AP and AUC judge the order of the scores. The baseline of AP is the prevalence, and that of AUC is <<0.5>>.
- A high AUC does not mean a high precision.
"""

# %% [markdown] tags=["onward"]

# %% [markdown] tags=["slide"]
r"""
# Takeaways: the model ranks, and you choose the threshold

- A higher threshold never raises **recall**, and usually raises **precision**.
- Choose the threshold from your **costs**, on **validation** data.
- Report on **test** data.
- **AP** and **AUC** judge the order of the scores.

@notes
Ask which number we change for the users who lose real messages, and in which direction. We raise the
threshold. The price is more spam in the inbox.
"""

# %% [markdown] tags=["divider"]
r"""
## Going further

@time

### The threshold, or the class weights?

On our split, the default threshold cost more than having no filter. We repeat the steps with a plain filter, which has no class weights.
"""

# %%
plain_filter = make_pipeline(TfidfVectorizer(), LogisticRegression())
plain_filter.fit(train["text"], train["is_spam"])
plain_valid = plain_filter.predict_proba(valid["text"])[:, 1]
plain_test = plain_filter.predict_proba(test["text"])[:, 1]
plain_options = judge_all(valid_truth, plain_valid, np.unique(plain_valid))
cheapest = plain_options["threshold"][plain_options["cost"].idxmin()]

# %%
costs = pd.DataFrame(index=["threshold 0.5", "lowest cost"])
costs["cost with class weights"] = [on_test["cost"]["default"], on_test["cost"]["lowest cost"]]
costs["cost without weights"] = list(judge_all(test_truth, plain_test, [0.5, cheapest])["cost"])
plots.bars(
    costs, title="The class weights made the default costly", limit=on_test["cost"]["default"]
)

# %% tags=["build-only"]
assert list(costs.loc["threshold 0.5"]) == [174, 68]
assert abs(costs.iloc[1, 0] - costs.iloc[1, 1]) < 10 and cheapest < chosen["lowest cost"]
ap_weighted, ap_plain = (average_precision_score(test_truth, s) for s in (test_scores, plain_test))
assert round(ap_weighted, 2) == round(ap_plain, 2)

# %% [markdown] tags=["slide"]
r"""
# A chosen threshold mostly undoes the class weights

@output

On the test data. A lost message costs <<10>>, and a missed spam costs 1.

@notes
Our filter was trained with class weights, which make each spam count more. Point at the top row, and ask
whether the threshold alone explains <<costs.iloc[0, 0]>>. It does not: without weights, the same
threshold costs <<costs.iloc[0, 1]>>. In the bottom row each filter has its own threshold from the validation
data, and the costs are close.
"""

# %% [markdown]
r"""
Without the weights, the same threshold costs <<costs.iloc[0, 1]>>, not <<costs.iloc[0, 0]>>. The weights treat a missed spam as the worse mistake, and
our prices say the opposite. Raising the threshold to <<chosen["lowest cost"]:.2f>> mostly undoes them.

When each filter has its own threshold from the validation data, they cost <<costs.iloc[1, 0]>> and <<costs.iloc[1, 1]>>. That gap is less than the price of one lost
message. Both have an AP of <<ap_plain:.2f>>, so they order the messages about equally well.
"""

# %% [markdown]
r"""
### Does a recall of 1 hold on new data?

The "miss nothing" threshold is the lowest score of any spam that we saw. Many times, we shuffle the held-out spam into two halves,
choose the threshold on one, and try it on the other. `rng` makes random numbers, `rng.permutation` shuffles,
`np.concatenate` joins arrays, and `np.array_split` divides one.
"""

# %%
spam_scores = np.concatenate([valid_scores[valid_truth == 1], test_scores[test_truth == 1]])
rng = np.random.default_rng(0)

missed_some = []
for _ in range(1000):
    choose_on, try_on = np.array_split(rng.permutation(spam_scores), 2)
    missed_some.append(try_on.min() < choose_on.min())
print(f"Recall 1 did not hold in {np.mean(missed_some):.0%} of the shuffles")

# %% [markdown] tags=["slide"]
r"""
# Recall 1 on validation data is no guarantee

@output

The hardest case is as likely to be in one half as in the other.

@notes
We shuffled the held-out spam into two halves <<len(missed_some):,>> times. One half chose the threshold for
recall 1, and the other half tried it. Ask what to do when a miss is very costly. Set the threshold lower
still, which makes a miss less likely.
"""

# %% tags=["build-only"]
assert abs(np.mean(missed_some) - 0.5) < 0.05

# %% [markdown]
r"""
It fails about half of the time, because the lowest score is as likely to be in one half as in the
other. If a miss is very costly, set the threshold lower than the validation data asks. That makes a miss less likely, but not impossible.

### Random scores in a small sample

In a large sample, random scores have about the baseline's AP and AUC. Now we give random scores to the twelve people, many times.
"""

# %%
rng = np.random.default_rng(0)
guess_ap, guess_auc = [], []
for _ in range(5000):
    random_scores = rng.random(12)  # twelve random numbers from 0 to 1
    guess_ap.append(metrics.average_precision(infected, random_scores))
    guess_auc.append(metrics.roc_auc(infected, random_scores))
guess_ap, guess_auc = np.array(guess_ap), np.array(guess_auc)
print(f"Mean AP of random scores:  {guess_ap.mean():.2f} (prevalence {infected.mean():.2f})")
print(f"Mean AUC of random scores: {guess_auc.mean():.2f}")

# %% tags=["build-only"]
from itertools import combinations

# The exact mean, over every set of ranks that the seven infected people can have.
exact_ap = np.mean([np.arange(1, 8) / ranks for ranks in combinations(range(1, 13), 7)])
assert round(exact_ap, 2) == round(guess_ap.mean(), 2) == 0.66
assert abs(guess_auc.mean() - 0.5) < 0.01
large = np.random.default_rng(0).random(len(test))
assert abs(average_precision_score(test_truth, large) - test_truth.mean()) < 0.02
assert abs(roc_auc_score(test_truth, large) - 0.5) < 0.05

# %% [markdown] tags=["slide"]
r"""
# In a small sample, guessing has an AP above the prevalence

Random scores for the twelve people, <<len(guess_ap):,>> times:

@output

@notes
Point at the first line, and ask why guessing beats the prevalence. AP puts the threshold at a positive case,
so that case always counts as a right flag. Among few flags, one right flag matters. The mean AUC has no such
shift.
"""

# %% [markdown]
r"""
Guessing has a mean AP of <<guess_ap.mean():.2f>>, not <<infected.mean():.2f>>. AP puts each threshold at a positive case, so that case always counts as a
right flag. Among few flags, one right flag matters. The mean AUC has no such shift, but a single guess can be far from it:
<<np.mean(abs(guess_auc - 0.5) > 0.2):.0%>> of these are more than <<0.2>> away from <<0.5>>.
"""

# %% [markdown] tags=["sources"]
r"""
## Sources

- The messages: T. A. Almeida, J. M. Gómez Hidalgo and A. Yamakami (2011); data at doi:10.24432/C5CC84.
- AUC as the chance of ranking a pair right: J. A. Hanley and B. J. McNeil (1982), *Radiology* 143(1).
"""

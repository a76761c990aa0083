# %% [markdown] teaches="threshold roc_auc average_precision" needs="03 04" short_path=true
r"""
# 05 · The trade-off: which threshold should I choose?

Your spam filter hides real messages, and your users are angry. There is no time to train a better model.
You can still help them today, by changing one number. How many messages can you save, and at what price?

@time

**You will be able to** say why precision and recall trade off, and choose a threshold. Later sittings add the
precision–recall curve and the ROC curve.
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

Most models do not begin with "yes" or "no". They first give each case a **score**: the higher it is, the more the case
looks positive. Then they flag every case whose score is at least some number, the **threshold**.

Here are twelve invented people, sorted by the score of a COVID test. A truth of 1 means infected.
"""

# %%
score = np.array([0.05, 0.1, 0.2, 0.25, 0.3, 0.4, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95])
infected = np.array([0, 0, 1, 0, 1, 0, 1, 1, 0, 1, 1, 1])

plots.ranking(infected, score, threshold=0.5, title="Everybody to the right of the line is flagged")

# %% tags=["build-only"]
middle = metrics.confusion_counts(infected, score >= 0.5)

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

# %% [markdown] guess="C"
r"""
A higher threshold flags fewer people, so recall can only fall or stay. What can it do to precision?

- It can only rise or stay
- It can only fall or stay
- It can rise, stay or fall

@notes
Most people choose A. Ask what happens when the person who is no longer flagged was a true positive.
"""

# %%
plots.ranking(infected, score, threshold=0.65, title="One step to the right loses a true positive")

# %% tags=["build-only"]
higher = metrics.confusion_counts(infected, score >= 0.65)
assert (higher.tp, higher.fp) == (middle.tp - 1, middle.fp)
assert score[infected == 0].max() > score[infected == 1].min()

# %% [markdown] tags=["reveal"]
r"""
This step loses an infected person, and keeps the false alarm. Precision falls to <<higher.tp>>/<<higher.tp + higher.fp>>.
One more step would raise it to 1. Precision *usually* rises, because the people with the highest scores are mostly infected.
"""

# %% [markdown] tags=["slide"]
r"""
# Healthy and infected people are mixed

@output

So moving the line **trades** one kind of mistake for the other.

@notes
Precision has fallen to <<higher.tp>>/<<higher.tp + higher.fp>>, but one more step raises it to 1. Ask for a line that makes no mistakes.
There is none, because some healthy people score higher than some infected ones.
"""

# %% [markdown]
r"""
Why can no line be perfect? In the middle of the row, healthy and infected people are mixed. Move the line left to find
the infected ones, and you flag their healthy neighbours too. Move it right to clear those, and you miss the infected ones.

This is the **trade-off** between precision and recall. The threshold chooses *which* mistakes you make. Only better scores
can remove both kinds.

## Back to the angry users

We split real text messages into three parts. The filter learns (`fit`) from the **training data**. We choose the threshold on
the **validation data**. The **test data** judges the result, once. A threshold that was chosen there would
fit the luck of those messages, and look too good.

You need not study the next cell. It gives each message a score from 0 to 1, with `predict_proba`.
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
We return to the spam filter, with real messages. Ask why we do not choose the threshold on the test data. It would
fit the luck of those messages, and look too good.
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

valid_truth, test_truth = np.array(valid["is_spam"]), np.array(test["is_spam"])
valid_scores = spam_filter.predict_proba(valid["text"])[:, 1]
test_scores = spam_filter.predict_proba(test["text"])[:, 1]

# %%
plots.trade_off(valid_truth, valid_scores, title="As precision rises, recall falls")

# %% [markdown] tags=["slide"]
r"""
# One filter, at every threshold

@output

@notes
These are the validation messages. The filter's default threshold is <<0.5>>. Ask which way the angry users want it to move.
To the right, where precision is higher. The picture cannot say how far: that needs a price for each mistake.
"""

# %% [markdown]
r"""
On the left, the filter flags almost everything. On the right, it flags only the surest spam. So far it has used the default threshold, <<0.5>>.

Our users want a higher precision, so we move right. How far? That depends on what each mistake costs.
Say that one lost message (FP) is as bad as <<10:w>> spams in the inbox (FN). The mask `valid_scores >= threshold` is the prediction.
"""

# %%
for threshold in [0.5, 0.6, 0.7, 0.8, 0.9]:
    counts = metrics.confusion_counts(valid_truth, valid_scores >= threshold)
    print(f"{threshold}: FP {counts.fp:2}, FN {counts.fn:2}, cost {10 * counts.fp + counts.fn:3}")

# %% [markdown] tags=["slide"]
r"""
# Price each mistake, and take the lowest total

A lost message (FP) costs <<10>>. A spam in the inbox (FN) costs 1.

@output

@notes
Each row is a threshold, on the validation data. Ask for the cheapest: <<0.8>>. The prices are our own choice, and other prices give another threshold.
"""

# %% [markdown]
r"""
Each step to the right saves fewer messages than the last, and lets in more spam. After <<0.8>>, the saving is not worth its price. So we choose <<0.8>>, and try it on the test data.
"""

# %%
before = metrics.confusion_counts(test_truth, test_scores >= 0.5)
after = metrics.confusion_counts(test_truth, test_scores >= 0.8)

result = pd.DataFrame(index=["threshold 0.5", "threshold 0.8", "no filter"])
result["real messages lost"] = [before.fp, after.fp, 0]
result["spam in the inbox"] = [before.fn, after.fn, test_truth.sum()]
plots.bars(result, title=f"One number saves {before.fp - after.fp} real messages")

# %% tags=["build-only"]
tried = {
    at: metrics.confusion_counts(valid_truth, valid_scores >= at)
    for at in [0.5, 0.6, 0.7, 0.8, 0.9]
}
assert min(tried, key=lambda at: 10 * tried[at].fp + tried[at].fn) == 0.8
assert (np.diff([[each.fp, each.fn] for each in tried.values()], n=2, axis=0)[:, 0] > 0).all()
saved = test["text"][(test_truth == 0) & (test_scores >= 0.5) & (test_scores < 0.8)]
assert saved.str.startswith("Can you call me plz.").any()

# %% [markdown] tags=["slide"]
r"""
# On the test data, most of the lost messages come back

@output

@notes
One of the saved messages begins "Can you call me plz". Ask what the users pay: <<after.fn - before.fn>> more spams. The model has not changed.
"""

# %% [markdown]
r"""
**You saved <<before.fp - after.fp>> of the <<before.fp>> lost messages.** One begins "Can you call me plz". The price is <<after.fn - before.fn>> more spams in the inbox.
At our prices, the cost falls from <<10 * before.fp + before.fn>> to <<10 * after.fp + after.fn>>. The baseline, no filter, would cost <<test_truth.sum()>>.
"""

# %%
quiz("q05_default_threshold")

# %% [markdown]
r"""
## What to remember

- A higher threshold usually raises precision, and lowers recall. A lower one does the opposite.
- Choose it by what each mistake costs, on validation data. Report on test data.
"""

# %% [markdown] tags=["slide"]
r"""
# What to remember: the threshold chooses your mistakes

- **Higher:** fewer false alarms, and more misses.
- **Lower:** fewer misses, and more false alarms.
- Choose by **cost**, on **validation** data.

@notes
Ask which way a first test for a dangerous illness should move its threshold. Down, because a miss costs more than a false alarm.
"""

# %% [markdown] tags=["stop"]
r"""
In it, you draw every threshold as one curve, and choose a threshold for other goals.
"""

# %% [markdown]
r"""
## The precision–recall curve, point by point

Go back to the twelve people. The rule that gave them their scores is called the **decision function**. It stays fixed, and
each threshold gives one precision and one recall.
"""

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
Now draw each pair as a point, with recall across and precision up. Start with the highest threshold, and flag one more person
at a time. An infected person moves the point to the right. A healthy person moves it straight down. This path is the **precision–recall curve**.
"""

# %% name="twelve_curve"
marks = {"0.75": 0.75, "0.5": 0.5, "0.2": 0.2}
plots.precision_recall(infected, score, marks=marks, title="Each point is one threshold")

# %% [markdown] tags=["slide"]
r"""
# The precision–recall curve shows every threshold at once

@output

@notes
These are twelve invented people, and each dot is a threshold. Flag one more person at a time. An infected one moves the point
to the right, and a healthy one moves it down. Ask where a perfect model would be: at the top right corner.
"""

# %% [markdown]
r"""
The dashed line is the baseline: flagging everybody has a precision equal to the prevalence.

**A question to explore:** drag the threshold. Why does the dot never reach the top right corner? (The third sitting explains the ROC curve.)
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

# %% [markdown] tags=["reveal"]
r"""
That corner means no mistakes, but some healthy people score higher than some infected people. A threshold moves you *along* the curve. Only a better model moves the curve.
"""

# %%
quiz("q05_raise_threshold")

# %% [markdown] extra_minutes=10
r"""
## Choosing a threshold for the spam filter

In the first sitting we priced the mistakes. Often nobody can name a price, but they can name a goal.

1. **Miss nothing.** Take the highest threshold with recall 1: the lowest score of any positive case. This suits a first test for an illness.
2. **Minimum precision.** Take the lowest threshold with a precision of at least <<0.98>>. It has the best recall among those. This suits a spam filter.
"""

# %% [markdown] tags=["slide"]
r"""
# With no prices, choose by a goal

**Miss nothing:** the highest threshold with recall 1.

@step
**Minimum precision:** the lowest threshold with a precision of at least <<0.98>>.

@notes
Ask for a task that suits each. The first suits a first test for an illness, and the second a spam filter. We choose both on the filter's validation data.
"""

# %%
precise = []
for threshold in valid_scores:
    if metrics.precision(valid_truth, valid_scores >= threshold) >= 0.98:
        precise.append(threshold)

goals = {"miss nothing": min(valid_scores[valid_truth == 1]), "minimum precision": min(precise)}
plots.precision_recall(valid_truth, valid_scores, marks=goals, title="The last spams cost the most")

# %% tags=["build-only"]
to_miss_nothing = metrics.precision(valid_truth, valid_scores >= goals["miss nothing"])
assert to_miss_nothing < 0.5

# %% [markdown] tags=["slide"]
r"""
# One model, and two very different filters

@output

@notes
Ask what it costs to miss nothing. The precision falls to <<to_miss_nothing:.2f>>, because a single spam with a low score decides the threshold.
"""

# %% [markdown]
r"""
To miss nothing, the line must go below the one spam that looks most like a real message. Precision falls to <<to_miss_nothing:.2f>>, so
most of the spam folder would be real messages.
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
found = metrics.recall(test_truth, test_scores >= goals["miss nothing"])
right = metrics.precision(test_truth, test_scores >= goals["minimum precision"])
print(f"Miss nothing: recall {found:.3f}")
print(f"Minimum precision: precision {right:.3f}")

# %% tags=["build-only"]
assert 0.98 < found < 1 and 0.97 < right < 0.98

# %% [markdown] tags=["slide"]
r"""
# On the test data, both goals are narrowly missed

The goals were recall 1, and precision <<0.98>>.

@output

@notes
Ask why they fall short. Each threshold only just reached its goal on the validation messages, so one unlucky new message is enough.
"""

# %% [markdown] tags=["reveal"]
r"""
Here both are narrowly missed. We moved each line as far as the validation messages allowed, so one unlucky new message is enough.
That is why you report the numbers from the test data.
"""

# %%
quiz("q05_where_to_choose")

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

# %% [markdown]
r"""
You can now judge Case <<"2">> of the [case files](17_case_files.ipynb).
"""

# %% [markdown] tags=["stop"]
r"""
In it, you judge the scores themselves, before any threshold is chosen.
"""

# %% [markdown] extra_minutes=10
r"""
## Average precision

Which of two models is better? At one threshold, you may only be comparing two choices of threshold. So judge the
*order* of the scores: a good model puts the positive cases above the negative ones.

A better order lifts the precision–recall curve. The shaded area under it is the **average precision**, or **AP**. To compute it,
put the threshold at the score of each positive case, and note the precision. Then take the mean. Here are the twelve people again.
"""

# %%
from sklearn.metrics import average_precision_score

precisions = []
for threshold in score[infected == 1]:
    precisions.append(metrics.precision(infected, score >= threshold))
print("Precisions:  ", np.round(precisions, 2))
print(f"Their mean:   {np.mean(precisions):.3f}")
print(f"scikit-learn: {average_precision_score(infected, score):.3f}")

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
AP is 1 when every positive scores above every negative. Its baseline gives everybody the same score, and has
an AP equal to the prevalence, here <<infected.mean():.2f>>. (Equal scores are called **ties**. A threshold flags all tied cases, or none.)

## The ROC curve

Why do we need a second curve? In lesson 04, one test had a high precision where the illness was common, and a low one where it was rare.
So AP describes the model *and* the place. To compare results from two hospitals, we want a number that prevalence does not move.

The way is to look at each class alone. Recall, also called the **true positive rate**, is the share of the *positive* cases that are flagged.
The **false positive rate** is the share of the *negative* cases that are flagged: FP / (FP + TN). Neither depends on how large the other class is.

The **ROC curve** draws one against the other, at every threshold. (The name, "receiver operating characteristic", comes from radar.)
"""

# %% [markdown] tags=["slide"]
r"""
# Precision moves with prevalence. These two rates do not

**Recall:** the share of the **positive** cases that are flagged.

**False positive rate:** the share of the **negative** cases that are flagged.

@step
The **ROC curve** (receiver operating characteristic) draws one against the other.

@notes
One test has different precisions in two hospitals, so AP cannot compare their results. Ask why these two rates can. Each looks at one class alone.
"""

# %%
auc = metrics.roc_auc(infected, score)
plots.pairs(
    infected, score, title=f"{auc:.0%} of the pairs are ranked right, and the area is {auc:.2f}"
)

# %% tags=["build-only"]
wins = score[infected == 1][:, None] > score[infected == 0]
assert np.isclose(wins.mean(), auc)

# %% [markdown] tags=["slide"]
r"""
# The area under the curve (AUC) counts pairs

@output

@notes
On the right, lower the threshold: each infected person is a step up, and each healthy one a step right. On the left, a tick means that the
infected person of a pair scores higher. Ask why the shapes agree. Each step right passes over the infected people who came earlier.
"""

# %% [markdown]
r"""
**On the right** is the curve. Start at the bottom left, with nobody flagged, and lower the threshold. Each infected person takes you
one step up, and each healthy person one step right. A perfect model goes all the way up first. The area under the curve is the **AUC**.

**On the left,** each square pairs an infected person with a healthy one. A tick means that the infected one scores higher.

The ticks have the same shape as the area. Here is why. When the curve steps right for a healthy person, its height counts the infected people
who scored higher. Those are the ticks in that person's column. So **AUC is the share of pairs that are ranked right**: <<wins.sum()>> of <<wins.size>>.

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
### When spam is rare

We score the spam filter on the test data. Then we make spam rare: `np.repeat` copies each real message <<100>> times.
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
copies = np.where(test_truth == 0, 100, 1)  # 100 for a real message, 1 for a spam
rare_truth, rare_scores = np.repeat(test_truth, copies), np.repeat(test_scores, copies)

areas = pd.DataFrame(index=["AUC", "AP", "baseline AP"])
for name, y, s in [("as it is", test_truth, test_scores), ("rare spam", rare_truth, rare_scores)]:
    areas[name] = [metrics.roc_auc(y, s), metrics.average_precision(y, s), y.mean()]
areas.round(3)

# %% tags=["build-only"]
assert np.isclose(*areas.iloc[0]) and areas.iloc[1, 1] < areas.iloc[1, 0] - 0.05
rare_precision = metrics.precision(rare_truth, rare_scores >= 0.5)
assert rare_precision < 0.2
assert metrics.roc_auc(test_truth, np.ones(len(test))) == 0.5
assert metrics.roc_auc(test_truth, test_scores >= 0.5) < areas.iloc[0, 0]

# %% [markdown] tags=["slide"]
r"""
# A high AUC can go with a low precision

@output

The baseline of AUC is always <<0.5>>.

@notes
Ask why AUC stays. Every pair is copied equally often. But at the threshold <<0.5>>, precision is now only <<rare_precision:.2f>>.
"""

# %% [markdown] tags=["reveal"]
r"""
Every pair is copied equally often, so the share of right pairs stays. We wanted that, but it has a price: AUC does not see that there are <<100>> times as many false alarms.
At the threshold <<0.5>>, precision is now <<rare_precision:.2f>>. When positives are rare, report precision or AP beside AUC.
(AUC can still change when the *kind* of cases changes.)
"""

# %% [markdown]
r"""
The baseline of AUC is always <<0.5>>: a coin ranks half of the pairs right. In scikit-learn, AUC is `roc_auc_score`. Give it scores, because predictions of 0 and 1 hide the order.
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

At our prices, the default threshold cost <<10 * before.fp + before.fn>> on the test data. That is more than having no filter, which costs <<test_truth.sum()>>. Why?
Our filter has class weights (`"balanced"`), which make each spam count more in training. We compare it with a plain filter, which has none.

`cheapest` tries every score as the threshold, and `np.argmin` gives the position of the lowest cost.
"""


# %%
def cost(truth, flagged):
    counts = metrics.confusion_counts(truth, flagged)
    return 10 * counts.fp + counts.fn


def cheapest(truth, scores):
    return scores[np.argmin([cost(truth, scores >= threshold) for threshold in scores])]


plain_filter = make_pipeline(TfidfVectorizer(), LogisticRegression())
plain_filter.fit(train["text"], train["is_spam"])

# %%
costs = pd.DataFrame(index=["threshold 0.5", "lowest cost"])
for name, model in [
    ("cost with class weights", spam_filter),
    ("cost without weights", plain_filter),
]:
    chosen = cheapest(valid_truth, model.predict_proba(valid["text"])[:, 1])
    scores = model.predict_proba(test["text"])[:, 1]
    costs[name] = [cost(test_truth, scores >= 0.5), cost(test_truth, scores >= chosen)]
plots.bars(costs, title="The class weights made the default costly", limit=costs.iloc[0, 0])

# %% tags=["build-only"]
assert list(costs.loc["threshold 0.5"]) == [174, 68] and costs.iloc[0, 0] > test_truth.sum()
assert abs(costs.iloc[1, 0] - costs.iloc[1, 1]) < 10
ap_weighted, ap_plain = (average_precision_score(test_truth, s) for s in (test_scores, scores))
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
our prices say the opposite. A higher threshold mostly undoes them.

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
assert abs(metrics.roc_auc(test_truth, large) - 0.5) < 0.05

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

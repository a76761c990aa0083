# %% [markdown] teaches="recall specificity" needs="02 03" short_path=true
r"""
# 04 · Recall: whom did we miss?

For a spam filter, the false alarm was the costly mistake. For a COVID test that is meant to stop the
spread, it is the other one. A false alarm costs a healthy person a few days at home. After a miss, an infected person feels safe, visits their
grandmother, and infects her. How do we measure the misses? And what does a positive result tell you?

@time

**You will be able to** compute recall, tell it from precision, and say why a positive result can be wrong. In the second sitting, you
write these in code, and use Bayes' rule.

*This is a lesson about metrics. It is not medical advice.*
"""

# %% [markdown] tags=["slide"]
r"""
# This time, the miss is the costly mistake

A false alarm: a few days at home.

@step
A miss: an infected person feels safe, and infects their grandmother.

@notes
A COVID test can be wrong in two ways.
Before the next step, ask what a miss costs.
The infected person feels safe, and passes the virus on.
With a spam filter, the false alarm was the costly one.
"""

# %%
import numpy as np
import pandas as pd

from course_lib import check, datasets, hint, metrics, plots, quiz, solution, widgets

# %% [markdown]
r"""
## The ten travellers again

A missed person was never flagged, so precision cannot see them. To count the misses, start from the
people who *really are infected*. Here are the invented travellers of lesson 02.
"""

# %%
infected = np.array([0, 1, 1, 1, 1, 1, 1, 0, 1, 0])
kit_says = np.array([0, 1, 1, 1, 1, 1, 1, 1, 0, 1])
plots.confusion(
    infected,
    {"Recall: did we find them?": kit_says, "Precision: is the alarm true?": kit_says},
    names=("healthy", "infected"),
    frames=["recall", "precision"],
    title="Recall reads a row, and precision reads a column",
)

# %% tags=["build-only"]
kit = metrics.confusion_counts(infected, kit_says)

# %% [markdown] tags=["slide"]
r"""
# The same TP, over another denominator

@output

@notes
Point at the frames: a row on the left, and a column on the right.
Recall is <<kit.tp>> of <<kit.tp + kit.fn>> infected people, and precision is <<kit.tp>> of <<kit.tp + kit.fp>> flagged people.
Ask which mistake lowers which score.
A miss lowers recall, and a false alarm lowers precision.
"""

# %% [markdown]
r"""
**Recall** is the share of all the positive cases that the model finds. Doctors call it **sensitivity**.

$$\text{recall} = \frac{\text{found}}{\text{all that are positive}} = \frac{TP}{TP + FN} = \frac{<<kit.tp>>}{<<kit.tp>> + <<kit.fn>>} = <<metrics.recall(infected, kit_says):.3f>>$$

The precision is <<kit.tp>> / <<kit.tp + kit.fp>> = <<metrics.precision(infected, kit_says)>>. Both count the same <<kit.tp:w>> people, as a share of different groups. A miss lowers recall, and a false alarm lowers precision.
"""

# %% [markdown] tags=["slide"]
r"""
# Recall is the share of the positives that we find

$$\text{recall} = \frac{TP}{TP + FN} = \frac{<<kit.tp>>}{<<kit.tp>> + <<kit.fn>>}$$

Doctors call it **sensitivity**.

@notes
The denominator is everybody who is infected, found or missed. Ask for a kit that is sure to have a recall of 1. It flags everybody.
"""

# %%
quiz("q04_which_metric")

# %% [markdown]
r"""
## Trap: flag everybody

A broken kit that shows "positive" for everybody misses nobody. Its recall is 1, with no skill at all: **recall says nothing about false alarms**.

So doctors also read the other row. **Specificity** is the share of all the negative cases that the model clears: TN / (TN + FP).
Our kit clears <<kit.tn:w>> of the <<kit.tn + kit.fp:w>> healthy travellers. The broken kit clears none, so its specificity is 0.
"""

# %% [markdown] tags=["slide"]
r"""
# One rate for each row

$$\text{recall (sensitivity)} = \frac{TP}{TP + FN}$$

$$\text{specificity} = \frac{TN}{TN + FP}$$

@notes
Recall is the share of the infected who are found, and doctors call it sensitivity.
Specificity is the share of the healthy who are cleared.
Ask for the specificity of the kit that flags everybody.
It is 0, because that kit clears nobody.
"""

# %% [markdown]
r"""
## Your result is positive

Now you take a much better test, and it flags you. Are you infected? That is a question about precision, which doctors call the **PPV**, or positive predictive value.
The answer depends on the **prevalence**: the share of the tested people who are infected.
"""

# %% [markdown] tags=["slide"]
r"""
# Your result is positive. Are you infected?

**PPV**, positive predictive value: the doctor's name for precision.

**Prevalence:** the share of the tested people who are infected.

@notes
Ask whether a person with a positive result wants to know the recall or the precision. It is the precision, because that person was flagged.
"""

# %% [markdown] guess="C"
r"""
An invented test finds <<"80%">> of the infected, and clears <<"99%">> of the healthy. One person in <<"100">> is infected. What share of its alarms is true?

- Almost all
- About four in five
- Fewer than half

@notes
The wrong options repeat the two rates in the question. Neither rate is a share of the alarms.
"""

# %%
rare = metrics.Counts(tp=8, fn=2, fp=10, tn=980)
plots.crowd(
    {"1,000 people, of whom 10 are infected": rare},
    names=("healthy", "infected"),
    boxes=("Test says healthy", "Test says infected"),
    title="This good test raises more false alarms than true ones",
)

# %% tags=["build-only"]
common = metrics.Counts(tp=160, fn=40, fp=8, tn=792)
for counts, ill in [(rare, 10), (common, 200)]:
    assert (counts.tp + counts.fn, counts.fp + counts.tn) == (ill, 1000 - ill)
    assert (counts.tp, counts.fp) == (round(0.8 * ill), round(0.01 * (1000 - ill)))

# %% [markdown] tags=["slide"]
r"""
# With a rare illness, many of the alarms are false

@output

@notes
Count aloud. Of <<rare.tp + rare.fn>> infected people, the test finds <<rare.tp>>. Of <<rare.fp + rare.tn>> healthy people, it flags one in a hundred, which is about <<rare.fp>>.
Ask what changes if <<"200">> are infected. Then <<common.tp>> alarms are true and <<common.fp>> are false, with the same test.
"""

# %% [markdown] tags=["reveal"]
r"""
Count a thousand people.

1. <<rare.tp + rare.fn:W>> are infected, and the test finds <<rare.tp:w>> of them.
2. The other <<rare.tn + rare.fp>> are healthy. The test flags one in a hundred of them, which is about <<rare.fp:w>>.
3. So <<rare.tp + rare.fp>> people are flagged, and only <<rare.tp:w>> are infected. The PPV is <<rare.tp / (rare.tp + rare.fp):.2f>>.

The test is rarely wrong about a healthy person, but there are very many healthy people. A small share of a large group can outnumber a large share of a small group.
"""

# %% [markdown]
r"""
Now take the same test to a hospital, where <<common.tp + common.fn>> of the thousand are infected. It finds <<common.tp>>, and flags <<common.fp:w>> of the <<common.fp + common.tn>> healthy people.
The PPV is <<common.tp / (common.tp + common.fp):.2f>>. **Precision depends on the test and on the crowd.**
"""

# %% [markdown] exercise="ppv_by_counting"
# ### Your turn: count a crowd

# %%
quiz("q04_prevalence")

# %% [markdown]
r"""
## A real test

In 2020, people at two universities took a quick COVID test (an antigen test). A slower laboratory test (PCR) gave the truth. You need not study this code.
"""


# %%
def shares(group):
    truth, result = group["pcr"], group["antigen"]
    return {
        "prevalence": np.mean(truth),
        "sensitivity": metrics.recall(truth, result),
        "specificity": metrics.specificity(truth, result),
        "PPV": metrics.precision(truth, result),
    }


swabs = datasets.antigen_test()
with_symptoms, without = swabs[swabs["symptoms"]], swabs[~swabs["symptoms"]]  # ~ means "not"
symptoms, no_symptoms = shares(with_symptoms), shares(without)
pd.DataFrame({"with symptoms": symptoms, "without": no_symptoms}).round(3)

# %% [markdown] tags=["slide"]
r"""
# One real test, two very different PPVs

@output

@notes
In 2020, people at two universities took a rapid test, and a laboratory gave the truth. Start with the bottom row: without symptoms, two alarms
in three are false. Ask which rows above it could explain that. Both the prevalence and the sensitivity are much lower.
"""

# %% tags=["build-only"]
assert symptoms["PPV"] > 0.9
assert np.isclose(no_symptoms["PPV"], 1 / 3)
assert no_symptoms["sensitivity"] < 0.5

# %% [markdown]
r"""
With symptoms, **<<symptoms["PPV"]:.1%>>** of the alarms were true. Without symptoms, infections were rare, and only **<<no_symptoms["PPV"]:.1%>>** were true. Both beat the baseline, which is the prevalence.

The sensitivity (recall) was lower there too, which also lowers the PPV. That group had only <<without["pcr"].sum()>> infections, and the test missed <<np.sum(without["pcr"] > without["antigen"]):w>>. With so few, one person changes the shares a lot. Still, a negative result did not make it safe to visit a grandmother.
"""

# %% [markdown]
r"""
## Spam and COVID, side by side

| | Spam filter | COVID test |
|---|---|---|
| A false positive | a real message is lost | a healthy person stays at home |
| A false negative | an advertisement gets through | an infected person spreads the virus |
| The costly mistake | **FP** | **FN** |
| So measure | **precision** = TP / (TP + FP) | **recall** = TP / (TP + FN) |
| A useless model scores 1 by | flagging one sure case | flagging everybody |

Ask which mistake costs more, and watch the metric whose formula holds that mistake. But the last row shows that one metric is not enough.
So set a goal, such as "recall at least <<"0.9">>". Of the tests that reach it, take the one with the best precision.
"""

# %% [markdown] tags=["slide"]
r"""
# The costly mistake says which metric to use

| | Spam filter | COVID test |
|---|---|---|
| Costly mistake | a lost message (FP) | a missed infection (FN) |
| Measure | **precision** | **recall** |
| Useless, but scores 1 | one sure flag | flagging everybody |

@notes
The costly mistake is in the denominator of the metric to use.
Ask whether we should then buy the test with the highest recall.
No: the last row shows that a useless test would be chosen.
Set a goal for recall, and compare the tests that reach it on precision.
"""

# %%
quiz("q04_costly_mistake")

# %% [markdown]
r"""
## What to remember

- Recall is TP / (TP + FN): of the positive cases, the share that we find. Flagging everybody gives 1, so never use it alone.
- When a miss is costly, as with COVID, watch recall. When a false alarm is costly, as with spam, watch precision.
- When positives are rare, even a good test can raise more false alarms than true ones.
"""

# %% [markdown] tags=["slide"]
r"""
# What to remember

- **Recall:** of the positive cases, the share that we find.
- A costly **miss**: watch recall. A costly **false alarm**: watch precision.
- When positives are **rare**, precision falls.

@notes
Ask whether we should buy the test with the highest recall. Not by that alone: a kit that flags everybody would win.
"""

# %% [markdown] tags=["stop"]
r"""
It turns the counting into code and a formula, and finds a perfect recall that is not what it seems.
"""

# %% [markdown]
r"""
## The two rows in code

Remember that recall is TP / (TP + FN), and specificity is TN / (TN + FP).
"""

# %% [markdown] tags=["slide"]
r"""
# Three shares, of three different groups

**Recall:** the share of the positives that we find.

**Specificity:** the share of the negatives that we clear.

**PPV**, or precision: the share of the alarms that are true.

@notes
Ask which of the three changes when the illness becomes rarer, and the test stays the same. Only the PPV does, because it mixes both classes.
"""

# %% [markdown]
r"""
### Your turn: recall

Write recall as a function of two arrays of 0s and 1s. Assume that at least one case is positive.
Use NumPy or a loop, not a ready-made metric.
"""


# %% answer="recall"
def recall(y_true, y_pred):
    ### BEGIN SOLUTION
    tp = np.sum((y_true == 1) & (y_pred == 1))
    fn = np.sum((y_true == 1) & (y_pred == 0))
    return tp / (tp + fn)
    ### END SOLUTION


# %% [markdown]
r"""
### Your turn: specificity

Write specificity as a function. Assume that at least one case is negative. Use NumPy or a loop, not `metrics.recall`.
"""


# %% answer="specificity"
def specificity(y_true, y_pred):
    ### BEGIN SOLUTION
    tn = np.sum((y_true == 0) & (y_pred == 0))
    fp = np.sum((y_true == 0) & (y_pred == 1))
    return tn / (tn + fp)
    ### END SOLUTION


# %% [markdown]
r"""
The two functions are the same, with 0 and 1 exchanged: specificity is the recall of the negative class. scikit-learn has no function
named specificity, so use `recall_score(y_true, y_pred, pos_label=0)`.

## Change only the prevalence

We counted a crowd to find the PPV. Do the same count with shares in place of people, and you have **Bayes' rule**.
The true alarms are the infected people whom the test finds. The false alarms are the healthy people whom it does not clear.

$$\text{PPV} = \frac{\text{prevalence} \times \text{sensitivity}}{\text{prevalence} \times \text{sensitivity} + (1 - \text{prevalence}) \times (1 - \text{specificity})}$$

Take the real test as it worked on people with symptoms, and change only the prevalence. The dots mark the prevalences of the two real groups.
"""

# %% [markdown] tags=["slide"]
r"""
# Bayes' rule is counting, with shares

$$\text{true alarms} = \text{prevalence} \times \text{sensitivity}$$

$$\text{false alarms} = (1 - \text{prevalence}) \times (1 - \text{specificity})$$

@step
$$\text{PPV} = \frac{\text{true alarms}}{\text{true alarms} + \text{false alarms}}$$

@notes
Ask what each product counts in a crowd. The first is the infected people who are found, and the second is the healthy people who are flagged.
"""


# %%
def ppv(prevalence, sensitivity, specificity):
    true_alarms = prevalence * sensitivity
    false_alarms = (1 - prevalence) * (1 - specificity)
    return true_alarms / (true_alarms + false_alarms)


high, low = symptoms["prevalence"], no_symptoms["prevalence"]
rates = symptoms["sensitivity"], symptoms["specificity"]
prevalences = np.linspace(0, 0.25, 200)  # evenly spaced values
plots.lines(
    prevalences,
    {"PPV": ppv(prevalences, *rates)},
    points={"many infected": (high, ppv(high, *rates)), "few infected": (low, ppv(low, *rates))},
    title="The same test: its PPV falls fast when the illness is rare",
    x_label="prevalence",
    y_label="PPV",
    colour_as=["precision"],
)

# %% [markdown] tags=["slide"]
r"""
# The PPV belongs to a test and a crowd

@output

@notes
This is a real rapid test, as it worked on people with symptoms. Ask why the curve falls to 0. The true alarms disappear with the infected people, but the false alarms stay.
"""

# %% [markdown]
r"""
From right to left, the true alarms disappear with the infected people, but the false alarms stay. At the prevalence of the group without symptoms, the PPV
is <<ppv(low, *rates):.1%>>. The real one was <<no_symptoms["PPV"]:.1%>>, so the prevalence explains only a part of the fall. "Going further" measures each part.

Below is a similar test, with sliders. A **percentage point** is a step of <<"0.01">> in a share.
"""

# %% [markdown] guess="B"
r"""
A test has sensitivity <<0.8>> and specificity <<0.985>>. The prevalence is <<0.02>>. Which change raises the PPV more?

- A perfect sensitivity
- One more percentage point of specificity
- Both raise it about equally

@notes
The first change looks twenty times as large. After the vote, ask how much each changes the true alarms or the false alarms.
"""

# %%
widgets.screening(prevalence=0.02, sensitivity=0.8, specificity=0.985)

# %% [markdown] tags=["slide"]
r"""
# One point of specificity removes most of these false alarms

@output

@notes
Try each change, and put the first slider back before you move the second.
From about <<ppv(0.02, 0.8, 0.985):.0%>>, the sensitivity gives about <<ppv(0.02, 1, 0.985):.0%>>, and the specificity about <<ppv(0.02, 0.8, 0.995):.0%>>.
That one point removes two thirds of the false alarms, so it wins at any prevalence.
"""

# %% tags=["build-only"]
any_prevalence = np.linspace(0.01, 0.99, 99)
assert all(ppv(any_prevalence, 0.8, 0.995) > ppv(any_prevalence, 1, 0.985))
assert np.allclose([(1 - 0.995) / (1 - 0.985), 1 / 0.8], [1 / 3, 1 + 1 / 4])

# %% [markdown] tags=["reveal"]
r"""
Try both with the sliders. From <<ppv(0.02, 0.8, 0.985):.0%>>, a perfect sensitivity raises the PPV to <<ppv(0.02, 1, 0.985):.0%>>, and one more point of
specificity raises it to <<ppv(0.02, 0.8, 0.995):.0%>>. That one point removes two thirds of the false alarms.
A perfect sensitivity adds only a quarter to the true alarms.
"""

# %% [markdown]
r"""
## A test for cancer

scikit-learn comes with measurements of breast tumours. Some are **malignant** (cancer), and the others
are **benign** (not cancer). We train a tree, and score it on its training data.
"""

# %%
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import recall_score
from sklearn.tree import DecisionTreeClassifier

cancer = load_breast_cancer()
tumours, label = cancer.data, cancer.target
tree = DecisionTreeClassifier(max_depth=5, random_state=0)
diagnosis = tree.fit(tumours, label).predict(tumours)
print("Recall:", recall_score(label, diagnosis))

# %% [markdown] guess="B"
r"""
A tree sorts tumours into cancer and not cancer. `recall_score` gives <<recall_score(label, diagnosis)>>. Does the tree find every cancer in this data?

- Yes, that is what this recall means
- No, it misses some
- No, it misses all of them

@notes
This is scikit-learn's breast cancer data, scored on the training data. After the vote, ask what nobody has checked: which class has label 1.
"""

# %% tags=["reveal"]
print("Label 0 is", cancer.target_names[0])
print("Label 1 is", cancer.target_names[1])
print(f"Recall of label 0: {recall_score(label, diagnosis, pos_label=0):.4f}")

# %% [markdown] tags=["slide"]
r"""
# Recall is 1, but label 1 is not cancer

@output

@notes
Malignant means cancer, and benign means not cancer. So the perfect recall was about the harmless tumours.
The tree misses <<metrics.confusion_counts(label, diagnosis, positive=0).fn:w>> cancers, even in its training data.
scikit-learn takes label 1 as positive unless it is told otherwise, also in `scoring="recall"`.
"""

# %% tags=["build-only"]
assert cancer.target_names[1] == "benign" and recall_score(label, diagnosis) == 1
assert 0.9 < metrics.recall(label, diagnosis, positive=0) < 1
assert metrics.recall(label, diagnosis, positive=0) == metrics.specificity(label, diagnosis)

# %% [markdown] tags=["reveal"]
r"""
In this data, label 1 is *benign*. scikit-learn takes label 1 as positive, so the perfect recall is about the harmless
tumours. The tree misses <<metrics.confusion_counts(label, diagnosis, positive=0).fn:w>> cancers, even in its training data.

**Check what label 1 means before you compute a metric.** Here, pass `pos_label=0` to scikit-learn, or `positive=0` to `metrics`.
Some scikit-learn functions take a metric by name, as in `scoring="recall"`. They also use label 1. So the safest way is to make
your own truth, with 1 for cancer: `is_cancer = label == 0`.
"""

# %% [markdown]
r"""
## Takeaways

- Recall, or sensitivity, is TP / (TP + FN): of the positive cases, the share that we find. Use it when a miss is costly.
- Recall ignores false alarms, and flagging everybody gives 1. So do not choose a model by recall alone.
- Specificity is TN / (TN + FP): the recall of the negative class.
- Precision, or PPV, falls when positives become rare, even if the test stays the same. To see why, count a crowd.
- Check which class has label 1. In scikit-learn's breast cancer data, it is *not* cancer.
"""

# %% [markdown] tags=["onward"]

# %% [markdown] tags=["slide"]
r"""
# Takeaways

- **Recall:** the share of the positives that we find.
- Flagging everybody gives 1, so **do not use it alone**.
- **Specificity:** the share of the negatives that we clear.
- The same test has a **lower PPV** when the illness is rare.
- Check **which class has label 1**.

@notes
Ask: a test finds nine in ten infections, and yours is positive, so how likely is it that you are infected?
Nobody can say yet.
We also need the specificity and the prevalence, and then we count a crowd.
"""

# %% [markdown] tags=["divider"]
r"""
## Going further

@time
"""

# %% [markdown]
r"""
### Why did the PPV fall so far?

We go from one real group to the other, and change one thing at each step.
"""

# %%
steps = {
    "with symptoms": ppv(high, symptoms["sensitivity"], symptoms["specificity"]),
    "lower the prevalence": ppv(low, symptoms["sensitivity"], symptoms["specificity"]),
    "then the sensitivity": ppv(low, no_symptoms["sensitivity"], symptoms["specificity"]),
    "then the specificity": ppv(low, no_symptoms["sensitivity"], no_symptoms["specificity"]),
}
plots.bars(
    100 * pd.DataFrame({"PPV (%)": steps}),
    title=f"Prevalence alone takes the PPV down to {steps['lower the prevalence']:.1%}",
)

# %% [markdown] tags=["slide"]
r"""
# Prevalence explains only a part of the fall

@output

@notes
The top bar is the real group with symptoms, and the bottom bar is the real group without.
Each bar between them changes one more rate.
Ask whether the prevalence explains the whole gap.
It does not: alone, it gives <<steps["lower the prevalence"]:.0%>>, and the real PPV is <<no_symptoms["PPV"]:.0%>>.
"""

# %% tags=["build-only"]
from scipy.stats import fisher_exact

healthy = swabs[swabs["pcr"] == 0]
assert fisher_exact(pd.crosstab(healthy["symptoms"], healthy["antigen"])).pvalue > 0.05
assert np.isclose(steps["then the specificity"], no_symptoms["PPV"])

# %% [markdown]
r"""
Prevalence alone brings the PPV down to **<<steps["lower the prevalence"]:.1%>>**. The lower sensitivity
takes it to <<steps["then the sensitivity"]:.1%>>. The rest comes from the specificity. It only falls from
<<symptoms["specificity"]:.1%>> to <<no_symptoms["specificity"]:.1%>>, but that makes <<(1 - no_symptoms["specificity"]) / (1 - symptoms["specificity"]):.1f>> times as
many false alarms. The first group had very few false alarms to count, so this last change may be chance.
(In another order, the three steps would have other sizes.)
"""

# %% [markdown]
r"""
### Can I believe a negative result?

Precision reads the right-hand column of the matrix. The left column gives the **NPV**, the negative
predictive value: of the cases that were cleared, the share that really are negative.

$$\text{NPV} = \frac{TN}{TN + FN}$$

### Your turn: NPV

Write it as a function. Assume that at least one case is cleared.
Use NumPy or a loop, not a ready-made metric.
"""


# %% answer="npv"
def npv(y_true, y_pred):
    ### BEGIN SOLUTION
    tn = np.sum((y_true == 0) & (y_pred == 0))
    fn = np.sum((y_true == 1) & (y_pred == 0))
    return tn / (tn + fn)
    ### END SOLUTION


# %% [markdown] tags=["slide"]
r"""
# NPV says how often a negative result is right

**NPV**, negative predictive value:

of the cleared cases, the share that are negative.

$$\text{NPV} = \frac{TN}{TN + FN}$$

@notes
NPV reads the left column of the matrix, as PPV reads the right one.
Ask who wants to know it: a person with a negative result.
"""

# %% [markdown] guess="A"
r"""
Without symptoms, the real test missed more than half of the infections. What is its NPV in that group?

- Above <<"0.95">>
- About <<"0.7">>
- Below <<"0.5">>

@notes
The sensitivity is a share of the infected people. The NPV is a share of the cleared people, and almost all of those are healthy.
"""

# %%
cleared = {}
for name, group in [("with symptoms", with_symptoms), ("without", without)]:
    truth, result = group["pcr"], group["antigen"]
    cleared[name] = {"NPV": metrics.npv(truth, result), "baseline": np.mean(truth == 0)}
pd.DataFrame(cleared).round(3)

# %% [markdown] tags=["slide"]
r"""
# A high NPV can come from rarity alone

@output

@notes
The baseline is a "test" that clears everybody.
Ask why the NPV is higher without symptoms, where the test is weaker.
Almost nobody there is infected, so the baseline already scores <<1 - low:.1%>>.
"""

# %% tags=["build-only"]
assert cleared["without"]["NPV"] > max(0.95, cleared["with symptoms"]["NPV"])

# %% [markdown] tags=["reveal"]
r"""
The NPV is *higher* in the group where the test is weaker. Almost nobody there was infected, so the baseline of
clearing everybody would already score <<1 - low:.1%>>. Like PPV, the NPV depends on the prevalence. It is
`metrics.npv` in the course's library. In scikit-learn it is the precision of class 0: `precision_score(..., pos_label=0)`.
"""

# %% [markdown]
r"""
### The tumours of new patients

With label 1 as positive, the tree above has **precision <<metrics.precision(label, diagnosis):.4f>>, sensitivity <<metrics.recall(label, diagnosis)>>,
specificity <<metrics.specificity(label, diagnosis):.4f>> and F1 <<metrics.f1(label, diagnosis):.4f>>**. (F1 combines precision and recall, and is the subject of lesson 06.)
The baseline, flagging everybody, has precision <<label.mean():.2f>> and specificity 0.

All these scores come from the training data. So we measure the recall of the cancers on held-out patients, in many splits.
"""

# %%
from sklearn.model_selection import train_test_split

held_out = []
for seed in range(100):
    train_x, test_x, train_y, test_y = train_test_split(
        tumours, label, stratify=label, random_state=seed
    )
    answers = tree.fit(train_x, train_y).predict(test_x)
    held_out.append(metrics.recall(test_y, answers, positive=0))

plots.histograms(
    {"On test data": held_out},
    marks={"on the training data": metrics.recall(label, diagnosis, positive=0)},
    title=f"On new patients, the tree finds about {np.mean(held_out):.0%} of the cancers",
    x_label="recall of malignant tumours",
    y_label="splits",
    bins=(np.arange(39, 55) - 0.5) / np.sum(test_y == 0),
)

# %% [markdown] tags=["slide"]
r"""
# On new patients, the tree misses more cancers

@output

@notes
The bars count <<len(held_out)>> random splits, each scored on patients that the tree did not train on.
The upright line is the score on the training data.
Ask how many cancers the tree misses on average: about one in <<1 / (1 - np.mean(held_out)):.0f>>.
"""

# %% tags=["build-only"]
assert np.mean(held_out) < metrics.recall(label, diagnosis, positive=0)

# %% [markdown]
r"""
Averaged over <<len(held_out)>> splits, the recall is <<np.mean(held_out):.2f>>. We began with "it misses
nothing", and we end with "it misses about one cancer in <<1 / (1 - np.mean(held_out)):.0f>>". Two
questions made the difference: which class is positive, and was the data held out?
"""

# %% [markdown] tags=["sources"]
r"""
## Sources

- The antigen test: I. W. Pray and others (2021), *MMWR* 69(51–52), doi:10.15585/mmwr.mm695152a3. It
  is one test, in one place, in 2020. Our counts are the only ones that fit its totals and percentages.
- The tumours: the Breast Cancer Wisconsin (Diagnostic) data, by W. H. Wolberg, W. N. Street and
  O. L. Mangasarian. We use scikit-learn's copy.
- The ten travellers come from an untitled Korean blog post on precision and recall with COVID kits. The tree's
  scores on its training data come from another, "지도 학습 모형 성능 지표에 대해서 알아보자 with Python".
  We do not know the authors of either.
- Teaching Bayes' rule by counting a crowd follows Berkeley's Data 8 course.
"""

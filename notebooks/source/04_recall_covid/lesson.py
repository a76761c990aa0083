# %% [markdown] teaches="recall specificity" needs="02 03" short_path=true
r"""
# 04 · Recall: whom did we miss?

For a spam filter, the false alarm was the costly mistake. For a COVID test that is meant to stop the
spread, it is the other one. A false alarm costs a healthy person a few days at home. A miss sends an infected person to visit their
grandmother. How do we measure the misses? And what does a positive result tell you?

@time

**You will be able to** compute recall and specificity, tell recall from precision, and work out
what a positive result means.

*This is a lesson about metrics. It is not medical advice.*
"""

# %% [markdown] tags=["slide"]
r"""
# This time, the miss is the costly mistake

A false alarm: a few days at home.

@step
A miss: an infected person visits their grandmother.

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

These are the invented travellers of lesson 02. Precision looked at the flagged cases. This time,
look only at those who really are infected: the round marks. How many of them did the kit find?
"""

# %%
infected = np.array([0, 1, 1, 1, 1, 1, 1, 0, 1, 0])
kit_says = np.array([0, 1, 1, 1, 1, 1, 1, 1, 0, 1])

kit = metrics.confusion_counts(infected, kit_says)
plots.cases(
    infected, kit_says, title=f"The kit finds {kit.tp} of {kit.tp + kit.fn} infected people"
)

# %% [markdown] tags=["slide"]
r"""
# Recall looks only at the infected people

@output

TP, FP: true and false positive. TN, FN: true and false negative.

@notes
These are the ten invented travellers, and the round marks are the infected ones.
Ask which round mark the kit got wrong: the one marked FN.
The share that it finds, <<kit.tp>> of <<kit.tp + kit.fn>>, is called recall.
"""

# %% [markdown]
r"""
**Recall** (재현율) is the share of the truly positive cases that the model finds. Doctors call it
**sensitivity** (민감도).

$$\text{recall} = \frac{\text{found}}{\text{all that are positive}} = \frac{TP}{TP + FN}$$

It has the same top (numerator) as precision, but a different bottom (denominator). So it answers another question.
"""

# %%
plots.confusion(
    infected,
    {
        f"Did we find them? Recall {metrics.recall(infected, kit_says):.3f}": kit_says,
        f"Is the alarm true? Precision {metrics.precision(infected, kit_says)}": kit_says,
    },
    names=("healthy", "infected"),
    frames=["recall", "precision"],
    title="Recall reads a row, and precision reads a column",
)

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
The **recall is <<kit.tp>> / <<kit.tp + kit.fn>> = <<metrics.recall(infected, kit_says):.3f>>**, and the
**precision is <<kit.tp>> / <<kit.tp + kit.fp>> = <<metrics.precision(infected, kit_says)>>**.

Suppose that the airport isolates the <<kit.tp + kit.fp:w>> flagged people. <<kit.fp:W>> of them
are healthy, and are isolated by mistake. That lowers precision. And it still lets <<kit.fn:w>> infected person fly, which lowers recall.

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


# %%
quiz("q04_which_metric")

# %% [markdown]
r"""
## Trap: flag everybody

A broken kit shows "positive" for everybody.
"""

# %%
everybody = np.array([1] * 10)
print("Recall:   ", metrics.recall(infected, everybody))
print("Precision:", metrics.precision(infected, everybody))

# %% [markdown] tags=["slide"]
r"""
# Flag everybody, and recall is perfect

@code
@output

@notes
This broken kit shows "positive" for all ten travellers.
Ask why its recall is 1.
It misses nobody, and false alarms are not in the formula.
So recall needs a second metric beside it.
"""

# %% [markdown]
r"""
It misses nobody, so its recall is <<metrics.recall(infected, everybody)>>. FP is not in the formula:
**recall says nothing about false alarms**. Any model can reach this baseline, so recall needs a
second metric beside it. In machine learning that is usually precision. In medicine it is usually specificity.

**Specificity** (특이도) is the share of the truly negative cases that the model clears. It reads the
other row of the matrix.

$$\text{specificity} = \frac{\text{rightly cleared}}{\text{all that are negative}} = \frac{TN}{TN + FP}$$

Our kit clears <<kit.tn:w>> of the <<kit.tn + kit.fp:w>> healthy travellers, so its specificity is
<<kit.tn>> / <<kit.tn + kit.fp>>. The broken kit's is <<metrics.specificity(infected, everybody)>>.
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
In NumPy, pick out one true class, and take the share that got the right answer. scikit-learn has no
function named specificity: ask it for the recall of class 0.
"""

# %%
from sklearn.metrics import recall_score

print(f"Recall, NumPy:             {np.mean(kit_says[infected == 1] == 1):.3f}")
print(f"Recall, scikit-learn:      {recall_score(infected, kit_says):.3f}")
print(f"Specificity, NumPy:        {np.mean(kit_says[infected == 0] == 0):.3f}")
print(f"Specificity, scikit-learn: {recall_score(infected, kit_says, pos_label=0):.3f}")

# %% [markdown]
r"""
## A real test

In 2020, people at two universities in Wisconsin each gave two swabs (samples from the nose). One went into an
antigen test, which is a quick COVID test. The other went to a laboratory for a slower, more exact PCR test, which we take as the truth. A case here
is one pair of swabs. We rebuilt the counts from the study's published totals and percentages.

We need two more medical words. **Prevalence** (유병률; outside medicine, 양성 비율) is the share of the cases that are truly
positive. **PPV**, the positive predictive value (양성 예측도), is the doctor's name for precision. It
is what you want to know when you get a positive result: how likely is it that I am infected?

Some of the people had symptoms, and some had none. We compute four shares for each group. `~` turns a mask into its opposite.
"""

# %% [markdown] tags=["slide"]
r"""
# Doctors call precision the PPV

**Prevalence:** the share who are infected.

**PPV**, positive predictive value: another name for precision.

Some people had symptoms, and some had none.

@notes
In 2020, people at two universities took a rapid test and a laboratory test, which we take as the truth.
Ask which of the two words matters to a person with a positive result. It is the PPV.
"""

# %% [markdown] guess="C"
r"""
For people with symptoms, more than nine in ten of this test's alarms are true. How many are true for people without symptoms?

- Also about nine in ten
- About seven in ten
- About three in ten

@notes
It is the same test in both groups. Ask those who vote for a lower share to give a reason.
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
with_symptoms, without = swabs[swabs["symptoms"]], swabs[~swabs["symptoms"]]
symptoms, no_symptoms = shares(with_symptoms), shares(without)
pd.DataFrame({"with symptoms": symptoms, "without": no_symptoms}).round(3)

# %% [markdown] tags=["slide"]
r"""
# One real test, two very different PPVs

@output

@notes
Start with the bottom row: without symptoms, two alarms in three are false.
Ask which rows above it could explain that.
Both the prevalence and the sensitivity are much lower.
The next slide changes only the prevalence.
"""

# %% tags=["build-only"]
assert symptoms["PPV"] > 0.9
assert np.isclose(no_symptoms["PPV"], 1 / 3)
assert no_symptoms["sensitivity"] < 0.5

# %% [markdown] tags=["reveal"]
r"""
With symptoms, a positive result is true **<<symptoms["PPV"]:.1%>>** of the time. Without symptoms, it is
true only **<<no_symptoms["PPV"]:.1%>>** of the time: two alarms in three are false. That group had only
<<without["antigen"].sum()>> alarms, so the share is rough. (The baseline, flagging everybody, has a PPV equal to the prevalence.)

Why? Two large things differ between the groups. The prevalence falls from <<symptoms["prevalence"]:.1%>> to
<<no_symptoms["prevalence"]:.1%>>. The sensitivity falls from <<symptoms["sensitivity"]:.0%>> to
<<no_symptoms["sensitivity"]:.0%>>.
"""

# %% [markdown] tags=["stop"]
r"""
It explains this result, by counting people.
"""

# %% [markdown]
r"""
## Change only the prevalence

Imagine a crowd of a thousand people at each of the two prevalences. Give both crowds the test as it worked on people *with*
symptoms. Sensitivity says how many of the infected it finds. Specificity says how many of the healthy it clears.
"""


# %%
def crowd(prevalence, sensitivity, specificity):
    """The four counts that we expect among 1,000 people, rounded to whole people."""
    ill = round(1000 * prevalence)
    found, cleared = round(ill * sensitivity), round((1000 - ill) * specificity)
    return metrics.Counts(tp=found, fn=ill - found, tn=cleared, fp=1000 - ill - cleared)


high, low = symptoms["prevalence"], no_symptoms["prevalence"]
common = crowd(high, symptoms["sensitivity"], symptoms["specificity"])
rare = crowd(low, symptoms["sensitivity"], symptoms["specificity"])

# %%
plots.icon_arrays(
    {f"Prevalence {high:.1%}": common, f"Prevalence {low:.1%}": rare},
    title=f"True alarms fall from {common.tp} to {rare.tp}, but false alarms hardly change",
)

# %% [markdown] tags=["slide"]
r"""
# With a rare illness, more of the alarms are false

@output

@notes
Each mark is one of a thousand people, and the flagged ones are filled.
Both crowds take the test as it worked on people with symptoms.
Ask why the false alarms hardly change, from <<common.fp>> to <<rare.fp>>.
They come from the healthy, who are most of both crowds.
"""

# %% tags=["build-only"]
assert abs(rare.fp - common.fp) <= 1
assert round(10 * rare.tp / (rare.tp + rare.fp)) == 6

# %% [markdown]
r"""
Each mark is a person. In this picture, only the flagged ones are filled. On the left, <<common.fp:w>> alarms are false
and <<common.tp>> are true. On the right, we count:

1. Of the thousand people, <<rare.tp + rare.fn>> are infected, and the test finds <<rare.tp>> of them.
2. The other <<rare.tn + rare.fp>> are healthy. The test is wrong about only <<1 - symptoms["specificity"]:.2%>> of them, but that is <<rare.fp>> people.
3. So <<rare.tp + rare.fp>> people are flagged, and <<rare.tp>> of them are infected: about six in ten.

The test did not get worse. There were fewer people to find, and even more healthy people to flag by mistake.

Do the same count with shares in place of people, and you have **Bayes' rule** (베이즈 정리):

$$\text{PPV} = \frac{\text{true alarms}}{\text{true alarms} + \text{false alarms}}$$

$$\text{true alarms} = \text{prevalence} \times \text{sensitivity} \qquad \text{false alarms} = (1 - \text{prevalence}) \times (1 - \text{specificity})$$
"""

# %% [markdown] tags=["slide"]
r"""
# Bayes' rule is counting people

Of a thousand people, <<rare.tp + rare.fn>> are infected. The test finds **<<rare.tp>>**.

@step
The other <<rare.tn + rare.fp>> are healthy. The test flags **<<rare.fp>>**.

@step
$$\text{PPV} = \frac{<<rare.tp>>}{<<rare.tp>> + <<rare.fp>>} \approx <<rare.tp / (rare.tp + rare.fp):.1f>>$$

@notes
This is the crowd with the low prevalence.
The test is wrong about only <<1 - symptoms["specificity"]:.1%>> of the healthy, but they are many.
Before the last step, ask what share of the flagged people is infected.
It is <<rare.tp>> of <<rare.tp + rare.fp>>, and this count is Bayes' rule.
"""

# %% [markdown] exercise="ppv_by_counting"
# ### Your turn: count a crowd

# %% [markdown]
r"""
So precision depends on the test *and* the crowd. Do not expect the same value at another prevalence.
Sensitivity and specificity each look inside one row, so the size of the rows does not move them. They
can still change when the people change, as the sensitivity did here.

The real PPV fell below six in ten, so the prevalence explains only a part of the fall. "Going further" measures each part.

Below is a similar test, with sliders. A **percentage point** is a step of <<"0.01">> in a share.
"""


# %% tags=["build-only"]
def ppv_at(prevalence, sensitivity, specificity):
    true_alarms = prevalence * sensitivity
    false_alarms = (1 - prevalence) * (1 - specificity)
    return true_alarms / (true_alarms + false_alarms)


# %% [markdown] guess="B"
r"""
A test has sensitivity <<0.8>> and specificity <<0.985>>. The prevalence is <<0.02>>. Which change raises the PPV more?

- A perfect sensitivity
- One more percentage point of specificity
- Both raise it about equally

@notes
The first change looks twenty times as large. But it applies only to the few who are infected.
"""

# %%
widgets.screening(prevalence=0.02, sensitivity=0.8, specificity=0.985)

# %% [markdown] tags=["slide"]
r"""
# With a rare illness, specificity raises the PPV more

@output

@notes
Try each change, and put the first slider back before you move the second.
From about <<ppv_at(0.02, 0.8, 0.985):.0%>>, the sensitivity gives about <<ppv_at(0.02, 1, 0.985):.0%>>, and the specificity about <<ppv_at(0.02, 0.8, 0.995):.0%>>.
That one point removes two thirds of the false alarms.
"""

# %% tags=["build-only"]
any_prevalence = np.linspace(0.01, 0.99, 99)
assert all(ppv_at(any_prevalence, 0.8, 0.995) > ppv_at(any_prevalence, 1, 0.985))
assert np.allclose([(1 - 0.995) / (1 - 0.985), 1 / 0.8], [1 / 3, 1 + 1 / 4])

# %% [markdown] tags=["reveal"]
r"""
Try both with the sliders. From <<ppv_at(0.02, 0.8, 0.985):.0%>>, a perfect sensitivity raises the PPV to <<ppv_at(0.02, 1, 0.985):.0%>>, and one more point of
specificity raises it to <<ppv_at(0.02, 0.8, 0.995):.0%>>. That one point removes two thirds of the false alarms.
A perfect sensitivity adds only a quarter to the true alarms.
"""

# %%
quiz("q04_prevalence")

# %% [markdown]
r"""
## A test for cancer

scikit-learn comes with measurements of breast tumours. Some are **malignant** (cancer), and the others
are **benign** (not cancer). We train a tree, and score it on its training data.
"""

# %%
from sklearn.datasets import load_breast_cancer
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
## Spam and COVID, side by side

| | Spam filter | COVID test |
|---|---|---|
| A false positive | a real message is lost | a healthy person stays at home |
| A false negative | an advertisement gets through | an infected person spreads the virus |
| The costly mistake | **FP** | **FN** |
| So measure | **precision** = TP / (TP + FP) | **recall** = TP / (TP + FN) |
| A useless model scores 1 by | flagging one sure case | flagging everybody |

Ask which mistake costs more, and use the metric that has this mistake in its denominator.
But do not choose a model by that metric alone, because the last row shows how a useless
model can score 1. Set a goal for it, and compare the models that reach the goal on the other metric.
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

We go from one real group to the other, and change one thing at each step. This time we
do not round to whole people.
"""


# %%
def ppv(prevalence, sensitivity, specificity):
    true_alarms = prevalence * sensitivity
    false_alarms = (1 - prevalence) * (1 - specificity)
    return true_alarms / (true_alarms + false_alarms)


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

Precision reads the right column of the matrix. The left column gives the **NPV**, the negative
predictive value (음성 예측도): of the cases that were cleared, the share that really are negative.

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

# %% [markdown] teaches="groups" needs="04 05 11"
r"""
# 14 · For whom does the model work?

A test finds most of the people who are ill. Does it also find people like you? A score for everybody together
cannot tell you. And when a model makes different mistakes for different groups of people, is it unfair?

@time

**You will be able to** compute a metric for each group, say when a gap may be chance, and explain both sides of a
real dispute about fairness.

*A note on content: the second sitting is about race and arrests in the United States. It uses published counts, and no person's record.*
"""

# %% [markdown] tags=["slide"]
r"""
# One score is not everybody's score

A test finds most of the people who are ill.

@step
Does it also find **people like you**?

@notes
Ask for a product that works better for some people than for others, such as speech recognition with different accents.
Say now that the second lecture is about race and arrests in the United States.
"""

# %%
import numpy as np
import pandas as pd

from course_lib import check, datasets, hint, metrics, plots, quiz, report, solution, widgets

# %% [markdown]
r"""
## Twelve patients

Here are twelve invented patients. 1 means ill, or flagged as ill.
"""

# %%
ill = np.array([1, 1, 1, 1, 1, 1, 0, 0, 1, 1, 0, 0])
flag = np.array([1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0])
age = np.array(["adult"] * 8 + ["child"] * 4)

plots.cases(ill, flag, groups=age, title="The test finds every ill adult, and no ill child")

# %% [markdown] tags=["slide"]
r"""
# The recall is <<metrics.recall(ill, flag)>>, and no ill child is found

@output

@notes
The patients are invented: eight adults, and then four children. Let the room count the recall of each group.
It is 1 for the adults, and 0 for the children.
"""

# %% [markdown]
r"""
To score one group, pick out its rows with a mask. Use the same mask on the truth and on the prediction.
"""

# %%
child = age == "child"
print("Everybody:", metrics.recall(ill, flag))
print("Children: ", metrics.recall(ill[child], flag[child]))

# %% [markdown]
r"""
Scoring each group separately is called **subgroup analysis**. The score of all the rows together is the **pooled** score.

The pooled recall counts each ill patient once: <<ill[~child].sum():w>> adults, all found, and <<ill[child].sum():w>> children, both missed. The adults decide most of it.
So a model can miss every positive of a small group, and still score well.
"""

# %% [markdown] tags=["slide"]
r"""
# A group with few positives counts for little

$$\text{pooled recall} = \frac{<<ill[~child].sum()>> \times 1 + <<ill[child].sum()>> \times 0}{<<ill[~child].sum()>> + <<ill[child].sum()>>} = <<metrics.recall(ill, flag)>>$$

**Pooled:** all the rows together.

**Subgroup analysis:** a score for each group.

@notes
Each group's recall counts once for each of its ill patients. Ask what the pooled recall would be with <<"98">> ill adults, all found,
and the same two children. It would be <<98 / (98 + 2)>>.
"""

# %% [markdown] exercise="hidden_recall"
# ### Your turn: the other group

# %% [markdown]
r"""
### Your turn: in code

Return the recall of one group. `y_true` and `y_pred` are arrays of 0s and 1s. `groups` is an array with each row's group, such as `"A"` or `"B"`,
and `name` is the group to score. It has at least one positive case. You may use `metrics.recall`.
"""


# %% answer="group_recall"
def group_recall(y_true, y_pred, groups, name):
    ### BEGIN SOLUTION
    inside = groups == name
    return metrics.recall(y_true[inside], y_pred[inside])
    ### END SOLUTION


# %% [markdown]
r"""
## A real test, by group

Lesson 04's rapid COVID test (`antigen`) was checked against a laboratory test (`pcr`). Give `report` each row's group, and it adds a table by group, with intervals.
"""

# %%
swabs = datasets.antigen_test()
group_names = swabs["symptoms"].map({True: "with symptoms", False: "without symptoms"})
report(swabs["pcr"], swabs["antigen"], groups=group_names)

# %% tags=["build-only"] name="recalls"
from scipy.stats import fisher_exact

parts = {
    "with symptoms": swabs[swabs["symptoms"]],
    "without symptoms": swabs[~swabs["symptoms"]],
}
with_, without = (metrics.confusion_counts(rows["pcr"], rows["antigen"]) for rows in parts.values())
recalls = {}
for name, rows in {"everybody": swabs, **parts}.items():
    recall = report(rows["pcr"], rows["antigen"]).table.T.recall
    recalls[name] = (recall.value, recall.low, recall.high)
pooled, sick, well = recalls.values()
assert fisher_exact([[c.tp, c.fn] for c in (with_, without)]).pvalue < 0.01
assert fisher_exact([[c.tn, c.fp] for c in (with_, without)]).pvalue > 0.5
assert well[2] - well[1] > sick[2] - sick[1] and (~swabs["symptoms"]).mean() > 0.75
plots.intervals(recalls, x_label="recall", title="The pooled recall lies far above one group's")

# %% [markdown] tags=["slide"]
r"""
# Without symptoms, the recall is only <<well[0]:.2f>>

@output recalls

@notes
This is lesson 04's rapid COVID test. Most swabs came from people without symptoms, so ask why their interval is the widest. Only
<<without.tp + without.fn>> of them were infected. The argument `groups=` of `report` gives these intervals as a table.
"""

# %% [markdown]
r"""
Find recall in the table "By group". The pooled recall is <<pooled[0]:.2f>>. With symptoms it is <<sick[0]:.2f>>, and without them only **<<well[0]:.2f>>**.
So whether the test finds people like you depends on whether you feel ill.

The group without symptoms has <<(~swabs["symptoms"]).sum()>> rows, but only <<without.tp + without.fn>> are positive. Recall uses only those, so its interval is wide. The two intervals overlap, but the gap is
probably real: "Going further" puts an interval on the gap itself.
"""

# %%
quiz("q14_small_group")

# %% [markdown]
r"""
## Accuracy in each group
"""

# %% [markdown] guess="B"
r"""
An invented test has a higher recall in a hospital than in a school, and also a higher specificity. Must its accuracy be higher in the hospital?

- Yes, because everybody is ill or healthy
- No, even with equally many people
- Only with equally many people

@notes
Remind the room that recall is the share of right answers for the ill, and specificity is that share for the healthy.
Take the vote, and ask somebody who chose A for the reason.
"""

# %% name="mix"
places = {
    "Hospital: 80 of 100 right": metrics.Counts(tp=42, fn=18, fp=2, tn=38),
    "School: 86 of 100 right": metrics.Counts(tp=5, fn=5, fp=9, tn=81),
}
plots.icon_arrays(places, title="The hospital has more of the hard cases: the ill (circles)")

# %% tags=["build-only"]
hospital, school = places.values()
on_ill, on_healthy, on_all = np.transpose(
    [(c.tp / (c.tp + c.fn), c.tn / (c.tn + c.fp), c.tp + c.tn) for c in (hospital, school)]
)
assert on_ill[0] > on_ill[1] and on_healthy[0] > on_healthy[1] and list(on_all) == [80, 86]
assert on_all[1] < school.fp + school.tn

# %% [markdown] tags=["reveal"]
r"""
The hospital is right more often for the ill (<<on_ill[0]:.0%>> against <<on_ill[1]:.0%>>), and for the healthy (<<on_healthy[0]:.0%>> against <<on_healthy[1]:.0%>>).
But the ill are harder to get right, and the school has few of them. Its accuracy is higher only because its cases are easier.

A comparison can have one result in every part of the data, and the opposite result in the pooled data. This is **Simpson's paradox**.
Give each group its own baseline. Flagging nobody is right for <<hospital.fp + hospital.tn>>% in the hospital, and <<school.fp + school.tn>>% in the school.
So in the school, the test is below its baseline.
"""

# %% [markdown] tags=["slide"]
r"""
# Simpson's paradox: better in each part, worse when pooled

@output mix

@notes
The counts are invented. The hospital is right more often on the ill, <<on_ill[0]:.0%>> against <<on_ill[1]:.0%>>, and on the healthy, <<on_healthy[0]:.0%>> against <<on_healthy[1]:.0%>>.
But it has far more ill people, and they are the hard cases. Ask for each group's baseline: flagging nobody is right for <<hospital.fp + hospital.tn>>% and <<school.fp + school.tn>>%.
"""

# %% [markdown]
r"""
## Many groups
"""

# %% [markdown] guess="C"
r"""
An invented model has a true recall of <<"0.8">> in each of <<"20">> hospitals. Each hospital tests it on <<"15">> ill patients.
What is the lowest of the measured recalls, on average?

- About <<"0.8">>
- About <<"0.7">>
- About <<"0.6">>

@notes
Stress that the model is equally good in every hospital. Only the patients who happen to be tested differ.
"""

# %% [markdown]
r"""
`rng.binomial` draws at random how many patients each hospital finds.
"""

# %%
rng = np.random.default_rng(0)
lowest = [rng.binomial(15, 0.8, size=20).min() / 15 for study in range(2000)]

# %%
plots.histograms(
    {"One model, equally good in all 20 hospitals": lowest},
    bins=(np.arange(3, 17) - 0.5) / 15,
    marks={"true recall": 0.8},
    x_label="the lowest recall in a study",
    y_label="studies",
    title="By chance alone, some hospital looks much worse",
)

# %% tags=["build-only"]
assert round(np.mean(lowest), 1) == 0.6 and min(lowest) >= 3 / 15

# %% [markdown] tags=["reveal"]
r"""
On average the lowest recall is <<np.mean(lowest):.2f>>, although no hospital differs from the others. One hospital is seldom so unlucky. But each hospital is one more chance
of bad luck, and we looked for the worst. This is the problem of **multiple comparisons**.

Choose the groups before you see the results, and report them all. If one looks bad, do not ignore it: test that group again, on new cases.
"""

# %% [markdown] tags=["slide"]
r"""
# The lowest of many scores is too low, by chance

@output

@notes
The simulated model is equally good everywhere, yet the lowest recall is <<np.mean(lowest):.2f>> on average. Name the problem: multiple comparisons.
Choose the groups first, report them all, and test a group that looks bad again on new cases. The first lecture ends after the next quiz.
"""

# %%
quiz("q14_many_groups")

# %% [markdown] tags=["stop"]
r"""
It looks at a real dispute about what "fair" means.
"""

# %% [markdown]
r"""
## A dispute about fairness

A **defendant** is a person who is accused of a crime. Some courts in the United States use **COMPAS**, a score for the risk that a defendant will
commit a crime in future. It can affect who must wait for their trial in jail. Race is not one of its inputs.

In 2016, the news organisation ProPublica compared the scores of Black and white defendants in Broward County, Florida.

- **Flagged** means a medium or high score.
- **Positive** means arrested again within two years. An arrest is not proof of a crime.

A false alarm can cost somebody their freedom. A miss can mean harm to somebody else.
"""

# %% [markdown] tags=["slide"]
r"""
# COMPAS rates people who are accused of a crime

- **Flagged:** a medium or high risk score.
- **Positive:** arrested again within two years.
- A false alarm can cost somebody their freedom.
- A miss can mean harm to somebody else.

@notes
The counts are from Broward County, Florida, and ProPublica published them in 2016. Race is not an input of the score. Say "arrested again", and never "criminals":
an arrest is not proof of a crime. These are real people, and some students may know arrest or discrimination themselves. Ask nobody to speak for a group.
"""

# %%
defendants = datasets.compas()
rates = pd.DataFrame()
for name, group in {"Black defendants": "Black", "white defendants": "white"}.items():
    rows = defendants[defendants["group"] == group]
    truth, flagged = rows["rearrested"], rows["flagged"]
    rates.loc[name, "precision"] = metrics.precision(truth, flagged)
    rates.loc[name, "recall"] = metrics.recall(truth, flagged)
    rates.loc[name, "false positive rate"] = 1 - metrics.specificity(truth, flagged)
    rates.loc[name, "prevalence"] = truth.mean()

# %% tags=["build-only"]
black, white = rates.loc["Black defendants"], rates.loc["white defendants"]
FPR = "false positive rate"
b, w = (
    metrics.confusion_counts(g["rearrested"], g["flagged"]) for _, g in defendants.groupby("group")
)
b_fpr, w_fpr = (metrics.wilson_interval(c.fp, c.fp + c.tn) for c in (b, w))
b_flagged, w_flagged = defendants.groupby("group")["flagged"].mean()
assert b.tp == 1369 and 1.8 < black[FPR] / white[FPR] < 2 and b_fpr.low > w_fpr.high + 0.1
assert (rates["precision"] > rates["prevalence"] + 0.1).all()
assert abs(black["precision"] - white["precision"]) < 0.05

# %% [markdown]
r"""
The precisions are close: **<<black["precision"]:.3f>> and <<white["precision"]:.3f>>**. Each is above its baseline, the group's prevalence:
<<black["prevalence"]:.2f>> and <<white["prevalence"]:.2f>>.

"""

# %% [markdown] guess="A"
r"""
Precision is <<black["precision"]:.2f>> for Black defendants, and <<white["precision"]:.2f>> for white defendants. Of the people who were not arrested again, some were flagged.
How does that share compare between the groups?

- It is almost twice as high for Black defendants
- It is about the same in both groups
- It is a little lower for Black defendants

@notes
This share is the false positive rate. Similar precision suggests B, and the slightly higher precision suggests C.
"""

# %%
plots.bars(
    rates,
    limit=1,
    colour_as=["precision", "recall"],
    title="Similar precision, but very different false positive rates",
)

# %% [markdown] tags=["reveal"]
r"""
That share is the false positive rate (FPR). The two are **<<black[FPR]:.3f>> and <<white[FPR]:.3f>>**. In groups so large, chance cannot explain that gap.
As many random flags would give FPRs of <<b_flagged:.2f>> and <<w_flagged:.2f>>.

### The two sides

**ProPublica said that the score is unfair to Black defendants.** It pointed to that gap. And white defendants who *were* arrested again had more often been rated low risk: <<1 - white["recall"]:.0%>> against <<1 - black["recall"]:.0%>>.
So the mistakes that harm a defendant happen more often to one group. Equal recall and equal FPR together are called **equalised odds**.

**Northpointe, which made COMPAS, rejected this.** A judge sees the score, and cannot see the future. So a flag should mean the same for every defendant,
and it nearly does. Equal precision is called **predictive parity**. The company said that ProPublica's rates ignore the groups' different prevalence,
also called the **base rate**, and that a score with no bias would show such gaps too.

ProPublica replied that Black defendants were more likely to get a higher score even after it took age, gender, earlier crimes and later arrests into account.
"""

# %% [markdown] tags=["slide"]
r"""
# The false positive rates are <<black[FPR]:.2f>> and <<white[FPR]:.2f>>

@output

@notes
Of the defendants who were not arrested again, <<b.fp>> of <<b.fp + b.tn:,>> Black people were flagged, and <<w.fp>> of <<w.fp + w.tn:,>> white people.
The intervals are far apart. Precision is similar, and above its baseline, the prevalence, in both groups.
"""

# %% [markdown] tags=["slide"]
r"""
# The two sides ask different questions

**ProPublica:** are the mistakes equally likely in both groups? No.
Equal recall and false positive rate is **equalised odds**.

@step
**Northpointe, the maker:** does a flag mean the same in both groups? Nearly.
Equal precision is **predictive parity**.

@notes
Give each side at its strongest. A person who will not be arrested again has almost twice the chance of a flag if they are Black. But a judge sees only the score,
and if it meant different things by race, the judge would need the race to read it. Northpointe said that the gaps come from different base rates.
ProPublica replied that a gap in the scores remained after it took age, gender, earlier crimes and later arrests into account.
"""

# %%
quiz("q14_whose_question")

# %% [markdown]
r"""
## Can a model satisfy both sides?

Keep the prevalences of these invented groups. With the other sliders, try to make recall, FPR and precision
equal in both groups, and above 0.
"""

# %%
widgets.two_groups(prevalence_a=0.5, prevalence_b=0.2, recall=0.6, fpr=0.2)

# %% [markdown] tags=["slide"]
r"""
# Making the third metric equal makes another unequal

@output

@notes
The groups are invented. Leave the prevalences, and let the room call out moves. Lower B's false positive rate to <<0.2 / 4>>: precision is equal, but
the false positive rates are not. Then try the two exceptions: equal prevalences, or no false alarms in either group.
"""

# %% [markdown]
r"""
It cannot be done. To see why, give both the same recall and precision, and count.
"""

# %% name="forced"
groups = {
    "A: 10 of 50 negatives flagged": metrics.Counts(tp=30, fn=20, fp=10, tn=40),
    "B: 4 of 80 negatives flagged": metrics.Counts(tp=12, fn=8, fp=4, tn=76),
}
plots.icon_arrays(groups, title="Equal recall and precision force unequal false positive rates")

# %% tags=["build-only"]
assert all(c.tp == 3 * c.fp and 2 * c.tp == 3 * c.fn for c in groups.values())

# %% [markdown] tags=["slide"]
r"""
# More false alarms fall on fewer negatives

@output forced

@notes
Both invented groups have recall <<0.6>>, and one false alarm for every three true ones. A has more positives, so more true alarms, so more false alarms.
It also has fewer negatives to share them. Let the room work out both false positive rates.
"""

# %% [markdown]
r"""
Group A has more positives, so the same recall gives it more true positives. The same precision means one false alarm for every three true positives, so A
also gets **more false alarms**. And they fall on **fewer negatives**. Both raise its FPR.

The formula takes the same steps. Of $n$ people with prevalence $p$, the model finds $TP = n p \times \text{recall}$. Each brings
$(1 - \text{PPV}) / \text{PPV}$ false alarms, where PPV is the precision. Divide by the $n (1 - p)$ negatives:

$$\text{FPR} = \frac{p}{1 - p} \times \frac{1 - \text{PPV}}{\text{PPV}} \times \text{recall}$$

So with equal precision and recall, a higher prevalence gives a higher FPR, unless there are no false alarms or no true positives.
"""

# %% [markdown] tags=["slide"]
r"""
# Prevalence, precision and recall decide the false positive rate

$$TP = n p \times \text{recall} \qquad FP = TP \times \frac{1 - \text{PPV}}{\text{PPV}}$$

@step
$$\text{FPR} = \frac{FP}{n (1 - p)} = \frac{p}{1 - p} \times \frac{1 - \text{PPV}}{\text{PPV}} \times \text{recall}$$

@step
Same PPV and recall, but a higher prevalence $p$: a **higher FPR**.

@notes
The group has n people, and PPV is the precision. Derive the second line on the board. The result is Chouldechova's (2017).
It holds for any way of deciding, and so for a human judge too. The exceptions are no false alarms, or no positives found.
"""

# %% tags=["build-only"]
odds = rates["prevalence"] / (1 - rates["prevalence"])
assert np.allclose(
    odds * (1 - rates["precision"]) / rates["precision"] * rates["recall"], rates[FPR]
)
assert np.isclose(0.5 * 0.6 / (0.5 * 0.6 + 0.5 * 0.2), 0.2 * 0.6 / (0.2 * 0.6 + 0.8 * 0.05))

# %% [markdown] exercise="forced_fpr"
# ### Your turn: count the false alarms

# %% [markdown]
r"""
## What the numbers cannot decide

In practice, no score, and no human judge, can satisfy both sides. That does not say whether COMPAS is fair. People, including those who are affected, must decide which gap does more harm, and whether
to use a score at all.

**The label is an arrest, not a crime.** Many crimes lead to no arrest, and some arrested people did nothing wrong. Arrests also depend on where the police
look, and whom they stop. A label that we use in place of what we want to know is a **proxy label**. If it is biased against a group, every metric here
is affected. These counts cannot tell us why the prevalences differ, and they say nothing about any one person.
"""

# %% [markdown] tags=["slide"]
r"""
# The label is an arrest, not a crime

- Arrests also depend on **where the police look**.
- A biased **proxy label** affects every metric.
- The counts do not say **why** the prevalences differ.
- No formula says **which gap does more harm**.

@notes
A proxy label is used in place of what we want to know. Ask who should choose the metric, and whether a score should be used at all.
Barenstein also found too many people with a new arrest in this sample. That raises prevalence and precision, and changes the two error rates little.
"""

# %%
quiz("q14_proxy_label")

# %% [markdown]
r"""
## Takeaways

- A pooled score can hide a group. Give each group its counts, its interval and its baseline.
- Small groups and many groups give gaps by chance. A different mix of cases can reverse a comparison.
- Where prevalence differs, recall, precision and the false positive rate cannot all be equal, unless there are no false alarms or no positives are found.
- Say which metric you want to be equal, and why. Ask what the label really records.
"""

# %% [markdown] tags=["onward"]

# %% [markdown] tags=["slide"]
r"""
# Takeaways: ask for whom the model works

- Give each group its **counts, interval and baseline**.
- **Small groups** and **many groups** give gaps by chance.
- Where **prevalence differs**, you must usually choose which metrics to make equal.
- Ask what the **label** really records.

@notes
Ask each student to name two groups that they would compare in their own project, and the mistake that would harm each most.
The argument `groups=` of `report` makes the table for them.
"""

# %% [markdown] tags=["divider"]
r"""
## Going further

@time

### An interval for the gap

In lesson 11, two models were scored on the same cases. Two groups hold different people, so we resample each group separately.
`rng.choice` draws with replacement. For an infected person, `antigen` is 1 if the test found them, so its mean is the recall.
"""

# %%
positives = swabs[swabs["pcr"] == 1]
found_with = positives["antigen"][positives["symptoms"]]
found_without = positives["antigen"][~positives["symptoms"]]

rng = np.random.default_rng(0)
gaps = []
for _ in range(2000):
    first = rng.choice(found_with, size=len(found_with))
    second = rng.choice(found_without, size=len(found_without))
    gaps.append(first.mean() - second.mean())
low, high = np.quantile(gaps, [0.025, 0.975])  # the ends of the middle 95%
print(
    f"Gap in recall: {found_with.mean() - found_without.mean():.2f}, from {low:.2f} to {high:.2f}"
)

# %% tags=["build-only"]
assert 0 < low < 0.2 and high > 0.6

# %% [markdown] tags=["slide"]
r"""
# The gap is above 0, but its size is uncertain

Recall with symptoms, minus recall without:

@output

@notes
The groups hold different people, so each is resampled separately. With so few positives, the bootstrap's interval can be too narrow.
"""

# %% [markdown]
r"""
The interval does not include 0, but it is wide. We have good evidence of a gap, and know little about its size. With so few positives,
the bootstrap's interval can also be too narrow.

### Leaving the group out of the model

You need each row's group for these checks, even if the model does not use it. Leaving a column out of the model
does not make the groups' scores equal, because other columns can carry similar information. COMPAS is an example: race is not one of its inputs.
"""

# %% [markdown] tags=["sources"]
r"""
## Sources

- The rapid test: Pray and others (2021), MMWR 69(51–52), doi:10.15585/mmwr.mm695152a3. The counts are rebuilt from its totals and percentages.
- ProPublica's case: J. Angwin, J. Larson, S. Mattu and L. Kirchner (2016), *Machine Bias*. The counts are from their *How we analyzed the COMPAS recidivism algorithm*.
  Its reply is *Technical response to Northpointe* (2016). Recidivism means committing a crime again.
- Northpointe's case: W. Dieterich, C. Mendoza and T. Brennan (2016), *COMPAS risk scales: demonstrating accuracy equity and predictive parity*. It also disputes ProPublica's
  statistical models. A. Flores, K. Bechtel and C. Lowenkamp (2016), Federal Probation 80(2), criticise ProPublica's analysis too.
- The formula: A. Chouldechova (2017), *Fair prediction with disparate impact*, Big Data 5(2), doi:10.1089/big.2016.0047.
- The sample: M. Barenstein (2019), *ProPublica's COMPAS data revisited*, arXiv:1906.04711. It finds too many people who were arrested again in this sample.
  That raises prevalence and precision, but changes recall and the false positive rate little.
- The paradox: E. H. Simpson (1951), *The interpretation of interaction in contingency tables*, Journal of the Royal Statistical Society B 13(2).
"""

# %% [markdown] needs="04 05 06 11"
r"""
# 15 · Judging a language model

A **language model** reads text and writes text. You can ask it whether a message is spam, and you need no
training data. Should it replace our filter? And can we trust it to do the labelling for us?

@time

**You will be able to** turn short written answers into labels and score them, choose a prompt fairly, check a model that does the labelling,
and measure agreement.

*We asked two small, open models once, and stored their answers. These are model outputs: the truth still comes from the SMS Spam
Collection. The methods work for any model. The scores say nothing about large ones.*
"""

# %% [markdown] tags=["slide"]
r"""
# A language model needs a test too

Should it replace our spam filter?

@step
Can it do the labelling for us?

@notes
Ask who has used a language model to sort or mark something, and how they checked it. Today's answers are stored outputs of two
small models. The methods work for any model, but the scores say nothing about large ones.
"""

# %%
import numpy as np
import pandas as pd

from course_lib import check, datasets, hint, metrics, plots, quiz, solution

# %% [markdown]
r"""
## From text to labels

The text that we give to the model is a **prompt**. Ours is "Is this text message spam?", followed by one of lesson 03's test messages.
The model is `flan-t5-base`. We will try other prompts later, so the first half of the messages is our validation data, and the second half waits for the test.
`pivot` makes a table of answers, with a column for each prompt. This one is `"A"`.
"""

# %%
from sklearn.model_selection import train_test_split

messages = datasets.sms_spam()
train, test = train_test_split(messages, stratify=messages["is_spam"], random_state=0)
is_spam = test["is_spam"].to_numpy()
truth = np.where(is_spam == 1, "spam", "real")  # "spam" where is_spam is 1, and "real" elsewhere

stored = datasets.sms_answers().fillna("")  # where the model wrote nothing, use empty text
answers = stored.pivot(index="message", columns="wording", values="answer").loc[test.index]
first = np.arange(len(test)) < len(test) // 2  # a mask for the first half
second = ~first  # the opposite mask

# %% [markdown] guess="A"
r"""
We ask a small language model "Is this text message spam?" for each of <<first.sum()>> messages. How many of its answers are yes or no?

- About half
- About nine in ten
- Nearly all

@notes
The model is flan-t5-base. Our rule ignores capitals and full stops. Take a vote before the next slide.
"""

# %% name="real_answers"
examples = test[["text"]].assign(truth=truth, answer=answers["A"])
examples.loc[[4459, 3584, 2807, 1829, 2917]]  # five that we picked, to show the kinds of answer

# %% tags=["build-only"]
assert list(examples.loc[[4459, 3584, 2807], "answer"]) == ["no", "YES", "yes"]
assert set(test.index[first]) >= {4459, 3584, 2807, 1829, 2917}

# %% [markdown] tags=["reveal"]
r"""
A language model writes whatever text seems likely to come next, and that need not be yes or no. The fourth answer replies to the message, and the fifth copies it.
(We cut the answers off after a few words.) So we need a rule that turns an answer into a label, or into **no label**.
"""

# %% [markdown] tags=["slide"]
r"""
# The model does not always answer the question

@output real_answers

@notes
These are real answers, picked to show the kinds. Only about half of all the answers are yes or no. Ask for the accuracy on these five.
Some will say two out of three. We asked five times, so it is two out of five.
"""


# %%
def to_label(answer, for_spam, for_real):
    word = answer.lower().strip(" .")  # ignores capitals, and spaces and full stops at the ends
    if word == for_spam:
        return "spam"
    if word == for_real:
        return "real"
    return "no label"


labels_a = np.array([to_label(answer, "yes", "no") for answer in answers["A"]])
pd.crosstab(truth[first], labels_a[first], rownames=["Truth"], colnames=["Label"])  # counts pairs

# %% tags=["build-only"] name="matrix_a"
unlabelled = first & (labels_a == "no label")
labelled = first & ~unlabelled
dropped = metrics.accuracy(truth[labelled], labels_a[labelled])
counted = metrics.accuracy(truth[first], labels_a[first])
assert 0.45 < labelled.sum() / first.sum() < 0.55
assert unlabelled[first & (is_spam == 1)].mean() > unlabelled[first & (is_spam == 0)].mean() + 0.2
pd.crosstab(truth[first], labels_a[first], rownames=["Truth"], colnames=["Label"])

# %% [markdown]
r"""
If we left out the <<unlabelled.sum()>> answers that are no label, the accuracy would be <<dropped:.2f>>. But the model would then choose its own test, and it would skip
<<is_spam[unlabelled].sum()>> of the <<is_spam[first].sum()>> spam messages. In real use, every message needs a label. So we count those answers as wrong, and the accuracy is **<<counted:.2f>>**.
"""

# %% [markdown] tags=["slide"]
r"""
# About half of the answers are no label

@output matrix_a

Accuracy: <<dropped:.2f>> without them, and **<<counted:.2f>>** with them.

@notes
Ask whether leaving them out would be fair. It would remove <<is_spam[unlabelled].sum()>> of the <<is_spam[first].sum()>> spam messages from the test.
"""

# %% [markdown] exercise="count_every_answer"
# ### Your turn: count every answer

# %% [markdown]
r"""
## Six wordings

Perhaps we asked badly. We try six **wordings** of the prompt. Each also holds the message.

| Wording | What it asks |
|---|---|
| A | Is this text message spam? |
| B | Is the message spam? Answer yes or no. |
| C | Label this text message as spam or ham. |
| D | Is this an advertisement, a prize offer or a paid service? Answer yes or no. |
| E | Who sent this text message? OPTIONS: - company - friend |
| F | What kind of message is this: personal or spam? |

"Ham" is a common name for a real message. Each wording has its own word for spam, and its own word for a real message.
"""

# %%
words = {"C": ("spam", "ham"), "E": ("company", "friend"), "F": ("spam", "personal")}
labels = {}
for name in "ABCDEF":
    for_spam, for_real = words.get(name, ("yes", "no"))
    labels[name] = np.array([to_label(answer, for_spam, for_real) for answer in answers[name]])

# %% [markdown] tags=["slide"]
r"""
# One question has many wordings

**B:** Is the message spam? Answer yes or no.

**C:** Label this text message as spam or ham.

**F:** What kind of message is this: personal or spam?

@notes
These are three of our six wordings. "Ham" is a common name for a real message. We compare them on the first half of the
messages, and keep the second half for the test.
"""

# %% [markdown] guess="C"
r"""
One model reads the same messages under six wordings. How far apart are its best and its worst accuracy?

- Less than <<"0.1">>
- About <<"0.3">>
- More than <<"0.6">>

@notes
A person would treat all these wordings as nearly the same question. Take a vote before the next slide.
"""

# %%
baselines = {"never flag": np.full(len(test), "real"), "always flag": np.full(len(test), "spam")}
scores = pd.DataFrame()
for name, given in (labels | baselines).items():  # | joins two dictionaries
    scores.loc[name, "no label"] = np.sum(given[first] == "no label")
    scores.loc[name, "accuracy"] = metrics.accuracy(truth[first], given[first])
    scores.loc[name, "F1"] = metrics.f1(truth[first], given[first], positive="spam")

# %% name="six"
plots.bars(scores.round(2), title="The wording changes every score")

# %% tags=["build-only"]
import json

from course_lib import paths

record = json.loads((paths.DATA / "sms_answers.json").read_text("utf-8"))
for name, wording in record["wordings"].items():
    assert words.get(name, ("yes", "no")) == (wording["for_spam"], wording["for_real"])
assert record["claim"] == "This text message is spam."
accuracies, f1s = scores["accuracy"][list(labels)], scores["F1"][list(labels)]
assert accuracies.max() - accuracies.min() > 0.6 and accuracies.idxmin() == "C"
assert np.mean(labels["C"][first] == "spam") > 0.85 and np.mean(labels["B"][first] == "spam") < 0.01
assert accuracies.max() - scores.loc["never flag", "accuracy"] < 0.015
assert f1s.idxmax() == "F" and set(f1s.index[f1s > scores.loc["always flag", "F1"]]) == {"E", "F"}

# %% [markdown] tags=["reveal"]
r"""
The accuracy goes from <<accuracies.min():.2f>> to <<accuracies.max():.2f>>. With wording C the model calls most messages spam, and with wording B almost none. So a score belongs to
the model, the prompt and the rule together. Report all three.

Even the best accuracy is close to the <<scores.loc["never flag", "accuracy"]:.2f>> of never flagging. Spam is rare, so we choose by F1, in which "no label" counts as not flagged. Only E and F score above always
flagging, and F is the highest, with <<f1s["F"]:.2f>>.
"""

# %% [markdown] tags=["slide"]
r"""
# One model, with accuracies from <<accuracies.min():.2f>> to <<accuracies.max():.2f>>

@output six

@notes
The rows are six wordings and two baselines, on the validation half. Compare B with never flagging: the accuracy is nearly the
same. Ask which wording to choose. By F1 it is F, "What kind of message is this: personal or spam?"
"""

# %% [markdown]
r"""
## Compare it with our filter

Choosing a prompt is tuning, like choosing a threshold: the best of several scores can include luck. So we test wording F on the second half, against
lesson 03's filter. `versus=` gives lesson 11's paired interval, for the difference in F1.
"""

# %%
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

spam_filter = make_pipeline(TfidfVectorizer(), LogisticRegression(class_weight="balanced"))
spam_filter.fit(train["text"], train["is_spam"])  # the same two steps as in lesson 03
filter_flags = spam_filter.predict(test["text"]) == 1
f_flags = labels["F"] == "spam"

# %%
filter_f1 = metrics.f1(is_spam[second], filter_flags[second])
model_f1 = metrics.f1(is_spam[second], f_flags[second])
gap = metrics.bootstrap_interval(
    metrics.f1, is_spam[second], filter_flags[second], versus=f_flags[second]
)
print(f"F1 of the filter: {filter_f1:.2f}. F1 of wording F: {model_f1:.2f}")
print(f"Filter minus wording F: from {gap.low:.2f} to {gap.high:.2f}")

# %% tags=["build-only"]
always_f1 = metrics.f1(is_spam[second], np.ones(second.sum()))
assert gap.low > 0.25 and model_f1 > f1s["F"] > always_f1

# %% [markdown]
r"""
The whole interval is far above 0, so **this model should not replace our filter**. Wording F does beat always flagging, which scores <<always_f1:.2f>>.
It scores a little higher here than on the first half: choosing the best makes a score too high on average, but not every time.
"""

# %% [markdown] tags=["slide"]
r"""
# Our filter is better than the best wording

| On the second half | F1 |
|---|---|
| Lesson 03's filter | <<filter_f1:.2f>> |
| The language model, wording F | <<model_f1:.2f>> |
| Always flag | <<always_f1:.2f>> |

Paired interval for the difference: <<gap.low:.2f>> to <<gap.high:.2f>>

@notes
Ask why we changed to the second half. Choosing a prompt is tuning. The filter learned from <<len(train):,>> labelled messages, and
the prompt held no examples. This is a result about one small model.
"""

# %%
quiz("q15_best_prompt")

# %% [markdown]
r"""
## Trap: the model may have seen the test

A language model is trained on a very large amount of public text. That can include your test cases and their labels. This kind of leakage
is called **contamination**, and it can make a score too high.

The risk is real here. This model was trained on a public collection of tasks, and one of those tasks is made from the SMS Spam Collection.
We do not know which of our messages it saw. Our own split cannot prevent this.
"""

# %% [markdown] tags=["slide"]
r"""
# Public test data may have been in the training

This is **contamination**. Our own split cannot prevent it.

@step
One of this model's training tasks is made from the SMS Spam Collection.

@notes
The model was trained on the Flan Collection, which includes Super-NaturalInstructions and its SMS spam task. We do not know which
of our messages it saw, and we have not measured any effect. Ask whether a low score proves that there was none. It does not.
"""

# %%
quiz("q15_contamination")

# %% [markdown] tags=["stop"]
# It lets a model do the labelling, and checks the result.

# %% [markdown]
r"""
## A model as a judge

Labelling by hand is slow. So people let a model label the cases, and report the share that it calls positive. Such a model is a **judge**.
People also score long answers this way: a judge passes or fails each one. Our judges estimate the share of spam, because there we know the truth.

A judge is like lesson 04's COVID test. Its sensitivity is the share of the positives that it flags. Its specificity is the share of the negatives that it clears.
"""

# %% [markdown] tags=["slide"]
r"""
# A judge is like a COVID test

A **judge** is a model that does the labelling.

It has a **sensitivity** and a **specificity**.

@notes
A judge often passes or fails another model's answers. Ours estimate the share of spam, because there we know the truth. Ask for
both definitions from lesson 04: the share of the positives that it flags, and the share of the negatives that it clears.
"""

# %% [markdown] guess="B"
r"""
Of <<"100">> invented messages, <<"10">> are spam. A judge has sensitivity <<"0.9">> and specificity <<"0.9">>. How many messages does it flag?

- About <<"9">>
- About <<"18">>
- About <<"10">>, because its mistakes cancel

@notes
Let the room count the spam and the real messages separately. Many expect the two kinds of mistake to cancel.
"""

# %% name="crowd"
plots.confusion(
    [1] * 10 + [0] * 90,
    {"The judge's answers": [0] + [1] * 18 + [0] * 81},
    names=("real", "spam"),
    title="There are 10 spam messages, and the judge flags 18",
)

# %% tags=["build-only"]
assert np.allclose([10 * 0.9, 90 * (1 - 0.9), (0.18 + 0.9 - 1) / (0.9 + 0.9 - 1)], [9, 9, 0.1])

# %% [markdown] tags=["reveal"]
r"""
It flags nine of the ten spam messages, and nine of the ninety real ones. So it reports a rate of <<"0.18">>, and the true rate is <<"0.10">>.
"""

# %% [markdown] tags=["slide"]
r"""
# The judge's rate is not the true rate

@output crowd

@notes
There is one miss, and there are nine false alarms, because real messages are more common. Ask whether a million messages would
help. They would not: this is bias.
"""

# %% [markdown]
r"""
A million messages would give the same wrong rate. An error that more cases do not remove is called **bias**.

With no spam at all, this judge still flags one message in ten. With only spam, it flags nine in ten. Between those ends, its rate rises in a straight line.
"""

# %% name="line"
plots.lines(
    [0, 1],
    {"this judge": [0.1, 0.9], "a weak judge": [0.4, 0.6]},
    points={"it reports 0.18, so the truth is 0.10": (0.1, 0.18)},
    x_label="true share of spam",
    y_label="share that is flagged",
    title="The judge's line leads back from its rate to the true rate",
)

# %% [markdown] tags=["slide"]
r"""
# Read the judge's line backwards

@output line

@notes
With no spam, the judge reports 1 minus its specificity. With only spam, it reports its sensitivity. Start from the reported rate, go across to the line, and then down.
Ask what happens with the weak judge: a small change in its rate means a large change in the truth.
"""

# %% [markdown]
r"""
The line starts at $1 - \text{specificity}$, and ends at the sensitivity. The true rate $p$ is how far the judge's rate has risen, as a share of the whole rise:

$$p = \frac{\text{rate} - (1 - \text{specificity})}{\text{sensitivity} - (1 - \text{specificity})} = \frac{\text{rate} + \text{specificity} - 1}{\text{sensitivity} + \text{specificity} - 1}$$

Our judge's rate has risen by <<"0.08">> out of <<"0.8">>, so $p$ is <<"0.10">>. This is the **Rogan–Gladen correction**. A weak judge has a nearly flat line, so a small error in its numbers moves $p$ a long way.

### Your turn: correct a rate

Return the corrected rate. The three arguments are numbers from 0 to 1.
"""


# %% answer="corrected_rate"
def corrected_rate(rate, sensitivity, specificity):
    ### BEGIN SOLUTION
    return (rate + specificity - 1) / (sensitivity + specificity - 1)
    ### END SOLUTION


# %% [markdown] tags=["slide"]
r"""
# Sensitivity and specificity give the true rate

$$\text{rate} = p \times \text{sensitivity} + (1 - p) \times (1 - \text{specificity})$$

@step
$$p = \frac{\text{rate} + \text{specificity} - 1}{\text{sensitivity} + \text{specificity} - 1}$$

@notes
The first line is the judge's line: it counts the true positives and the false positives. Solve it for the true rate p. This is the Rogan–Gladen
correction. Let the room try it on the crowd: <<"0.08">> divided by <<"0.8">> is <<"0.1">>.
"""

# %% [markdown]
r"""
## Does the correction help?

Let wording F be the judge. To measure its sensitivity and specificity, we need cases with true labels. But those cases also give a rate by themselves, with no judge. That is our baseline.

We imitate a study <<1000:,>> times. `rng.choice` draws <<600>> messages that we label, and <<5000:,>> that only the judge reads, with replacement.
"""


# %%
def corrected(flags, known, new):  # known picks the labelled rows, and new the rows to estimate
    sensitivity = np.mean(flags[known][is_spam[known] == 1])
    specificity = 1 - np.mean(flags[known][is_spam[known] == 0])
    return (np.mean(flags[new]) + specificity - 1) / (sensitivity + specificity - 1)


rng = np.random.default_rng(0)
studies = [(rng.choice(len(test), 600), rng.choice(len(test), 5000)) for study in range(1000)]
estimates = {
    "The judge's rate": [f_flags[new].mean() for known, new in studies],
    "Corrected": [corrected(f_flags, known, new) for known, new in studies],
    "No judge: the labelled cases alone": [is_spam[known].mean() for known, new in studies],
}

# %% name="studies"
plots.histograms(
    estimates,
    bins=60,
    marks={"true rate": is_spam.mean()},
    x_label="estimated share of spam",
    y_label="studies",
    title="The correction removes the bias, but adds much chance error",
)


# %% tags=["build-only"]
def rmse_of(values):
    return float(np.sqrt(np.mean((np.array(values) - is_spam.mean()) ** 2)))


own_error, corrected_error, labels_error = map(rmse_of, estimates.values())
filter_error = rmse_of([corrected(filter_flags, known, new) for known, new in studies])
assert own_error > 2 * corrected_error > 4 * labels_error and filter_error < labels_error
assert abs(np.mean(estimates["Corrected"]) - is_spam.mean()) < 0.005
assert 1.7 < f_flags.mean() / is_spam.mean() < 2.1

# %% [markdown]
r"""
The judge reports <<f_flags.mean():.2f>>, and the truth is <<is_spam.mean():.2f>>. The corrected rates lie around the truth. But F is a weak judge, so they vary widely: their typical error (RMSE) is **<<corrected_error:.3f>>**.
With no judge it is only **<<labels_error:.3f>>**. Correcting a good judge, our filter, gives <<filter_error:.3f>>.

So this model cannot do our labelling, and only true labels could tell us that. The correction helps most when the rate has changed since you labelled: old labels cannot show that.
"""

# %% [markdown] tags=["slide"]
r"""
# Even corrected, a weak judge is worse than no judge

@output studies

@notes
The judge is wording F. Each study labels <<600>> messages, and the judge reads <<5000:,>> more. The RMSE is <<own_error:.3f>> for its own rate, <<corrected_error:.3f>> corrected, and
<<labels_error:.3f>> with no judge. Our filter, corrected, has <<filter_error:.3f>>. Ask when the labels alone fail: when the rate has changed since.
"""

# %%
quiz("q15_other_cases")

# %% [markdown]
r"""
## Do two judges agree?

Without the truth, we can still compare two judges. Their **agreement** is the share of the cases to which they give the same label.
We compare wording B with a second small model, `bart-large-mnli`.
"""

# %% tags=["build-only"]
bart_flags = answers["judge"].to_numpy() == "yes"
agreement = np.mean(bart_flags == (labels["B"] == "spam"))

# %% [markdown] guess="A"
r"""
Two judges, bart and wording B, agree on <<agreement:.0%>> of the <<len(test):,>> messages. How many of the <<is_spam.sum()>> spam messages do both flag?

- None
- About half
- Nearly all

@notes
These are two different models. Ask whether such a high agreement is a reason to trust them.
"""

# %%
bart_flags, b_flags = answers["judge"].to_numpy() == "yes", labels["B"] == "spam"
pd.crosstab(bart_flags, b_flags, rownames=["bart flags"], colnames=["B flags"])  # counts each pair

# %% tags=["build-only"]
assert not (bart_flags & b_flags).any() and abs(metrics.kappa(bart_flags, b_flags)) < 0.01
chance = bart_flags.mean() * b_flags.mean() + (1 - bart_flags.mean()) * (1 - b_flags.mean())

# %% [markdown] tags=["reveal"]
r"""
One flags <<bart_flags.sum():w>> messages and the other <<b_flags.sum():w>>, but never the same one. They agree because both nearly
always say no.
"""

# %% [markdown]
r"""
Agreement needs a baseline too. Suppose that two judges flag shares $a$ and $b$ of the cases at random. Both flag a share $a \times b$, and both clear a share
$(1 - a)(1 - b)$. The sum is the **chance agreement**. **Cohen's kappa** says how much of the way from chance to full agreement the judges have come:

$$\text{kappa} = \frac{\text{agreement} - \text{chance}}{1 - \text{chance}}$$

Kappa is 1 for full agreement, 0 at chance, and negative below chance. For bart and B, chance alone gives <<chance:.0%>>, so `metrics.kappa` is <<metrics.kappa(bart_flags, b_flags):.3f>>.
A high kappa does not prove that judges are right: they can make the same mistakes.
"""

# %% [markdown] tags=["slide"]
r"""
# Agreement <<agreement:.2f>>, but kappa <<metrics.kappa(bart_flags, b_flags):.3f>>

Both models nearly always say no. No message is flagged by both.

$$\text{kappa} = \frac{\text{agreement} - \text{chance}}{1 - \text{chance}}$$

@notes
One flags <<bart_flags.sum():w>> messages, and the other <<b_flags.sum():w>>. Two judges who flag so few at random would agree on a share of <<chance:.2f>>.
Cohen's kappa is 0 at chance, and 1 for full agreement. Ask whether a high kappa proves that they are right. It does not.
"""

# %% [markdown] exercise="kappa_by_hand"
# ### Your turn: kappa by hand

# %% [markdown]
r"""
## Takeaways

- Count the answers that are no label, and keep them in the score.
- Choose a prompt on validation data, and test it on other cases. Public cases may have been in the model's training.
- A judge's rate is biased, so check the judge on true labels. A corrected rate from a weak judge can be worse than those labels alone.
- Agreement can be high by chance. Kappa compares it with the chance agreement.
"""

# %% [markdown] tags=["onward"]

# %% [markdown] tags=["slide"]
r"""
# Takeaways: test a language model like any other model

- Count the answers that are **no label**.
- Choosing a prompt is **tuning**.
- The model may have **seen the test**.
- Check a judge on **true labels**, and compare with no judge.
- Compare agreement with **chance**.

@notes
Ask what is needed before a judge can be trusted. It needs cases whose truth is known, of the same kind as those that it will judge.
Repeat that today's scores are those of two small models.
"""

# %% [markdown] tags=["divider"]
r"""
## Going further

@time

### A better use of the labelled cases

Suppose that the labelled cases are a random sample of the others. Then there is a safer way to use a judge. It sorts all the messages into two piles, flagged and cleared, so we know
the size of each pile well. The labelled cases say which share of each pile is really spam. We weight those two shares by the sizes.
"""


# %% name="weighted"
def weighted(flags, known, new):
    spam, flagged, rate = is_spam[known], flags[known], flags[new].mean()
    return rate * spam[flagged].mean() + (1 - rate) * spam[~flagged].mean()


true_rate = np.full(len(studies), is_spam.mean())
typical_errors = pd.DataFrame()
for name, flags in {"RMSE with wording F": f_flags, "RMSE with the filter": filter_flags}.items():
    for way, method in {"corrected": corrected, "weighted": weighted}.items():
        rates = [method(flags, known, new) for known, new in studies]
        typical_errors.loc[way, name] = metrics.rmse(true_rate, rates)
typical_errors.loc["no judge"] = metrics.rmse(true_rate, [is_spam[k].mean() for k, new in studies])
plots.bars(
    typical_errors.round(3), limit=0.04, title="With weighting, even a weak judge does no harm"
)

# %% tags=["build-only"]
assert (typical_errors.idxmin() == "weighted").all()

# %% [markdown]
r"""
Weighting has the smallest error with both judges. If the judge only guesses, both piles have about the same share of spam, and we are back at the labels alone.
But weighting fails when the rate has changed, because the share of spam in each pile changes too.
"""

# %% [markdown] tags=["slide"]
r"""
# With cases from one source, weight the labels

@output weighted

@notes
The judge sorts all the messages into two piles. The labelled cases give the share of spam in each, and we weight those by the sizes of the piles.
This needs labelled cases that are a random sample of the others.
"""

# %% [markdown]
r"""
### When the rate has changed

Does the correction follow a change in the rate? We make new sets from the second half. Each keeps all of its spam, and fewer and fewer of its
real messages. The judges are wording F and the filter, measured on the first half. `np.concatenate` joins two arrays.
"""

# %%
rows = np.arange(len(test))
spam_rows, real_rows = rows[second & (is_spam == 1)], rows[second & (is_spam == 0)]
true_rates, reported, estimated, by_filter = [], [], [], []
for kept in [500, 250, 120, 60, 30, 10]:
    new = np.concatenate([spam_rows, real_rows[:kept]])
    true_rates.append(np.mean(is_spam[new]))
    reported.append(np.mean(f_flags[new]))
    estimated.append(corrected(f_flags, first, new))
    by_filter.append(corrected(filter_flags, first, new))

# %% name="changed"
plots.lines(
    true_rates,
    {"truth": true_rates, "F": reported, "F, corrected": estimated, "filter, corrected": by_filter},
    x_label="True share of spam",
    y_label="Estimated share of spam",
    title="Only the good judge stays close to the truth",
)

# %% tags=["build-only"]
first_sensitivity = metrics.recall(is_spam[first], f_flags[first])
second_sensitivity = metrics.recall(is_spam[second], f_flags[second])
assert np.abs(np.subtract(by_filter, true_rates)).max() < 0.04 and estimated[-1] > 1
assert abs(reported[2] - true_rates[2]) < abs(estimated[2] - true_rates[2])
assert reported[0] > true_rates[0] and reported[-1] < true_rates[-1] - 0.15
assert all(np.array(estimated) > true_rates) and second_sensitivity > first_sensitivity

# %% [markdown]
r"""
The filter's corrected rate stays close to the truth. F's own rate is too high when spam is rare, and too low when spam is common. Its corrected rate is always too high, and in the
middle it is worse than no correction. It ends at <<estimated[-1]:.2f>>: the formula can give a result below 0 or above 1.

One cause is that we measured F's sensitivity on only <<is_spam[first].sum()>> spam messages. It is <<first_sensitivity:.2f>> in the first half, and <<second_sensitivity:.2f>> in the second. That error
enters every estimate. More unlabelled cases cannot reduce it, but more labelled ones can.
"""

# %% [markdown] tags=["slide"]
r"""
# An error in the sensitivity enters every estimate

@output changed

@notes
Each set keeps all the spam of the second half, and fewer real messages. Ask why F's corrected line is too high. The sensitivity
was <<first_sensitivity:.2f>> where we measured it, and is <<second_sensitivity:.2f>> here. Only more labelled cases reduce that error.
"""

# %% [markdown]
r"""
### Search: the first k results

A search puts results in order, and people read only the first few. A result that they want is **relevant**. Treat the first $k$ results as flagged.
**Precision at k** is the share of those $k$ that are relevant. **Recall at k** is the share of all the relevant results that are among them.

Suppose that two of the first five results are relevant, and eight relevant ones exist. With $k$ equal to five, the precision is two fifths, and the recall is two eighths.

Let us search the second half for spam. The stored column `p_spam` says how strongly the model prefers "spam" to "personal" as its first word. `np.argsort` of
the negative scores gives the positions from the highest score to the lowest. `np.cumsum` gives the running total.
"""

# %%
p_spam = stored.pivot(index="message", columns="wording", values="p_spam").loc[test.index]
order = np.argsort(-p_spam["F"].to_numpy()[second], kind="stable")  # ties keep their order
relevant = is_spam[second][order]
k = np.arange(1, 201)
found = np.cumsum(relevant)[:200]

# %% name="at_k"
plots.lines(
    k,
    {
        "precision": found / k,
        "recall": found / relevant.sum(),
        "precision by chance": np.full(200, relevant.mean()),
    },
    colour_as=["precision", "recall"],
    x_label="k, the number of results read",
    y_label="Score at k",
    title="Reading more results finds more spam, at a lower precision",
)

# %% tags=["build-only"]
assert 1 == found[9] / 10 > found[99] / 100 > relevant.mean() and found[9] < found[99]

# %% [markdown]
r"""
The first <<k[9]>> results are all spam. That is a precision of 1, against <<relevant.mean():.2f>> for a random order. The recall is only <<found[9] / relevant.sum():.2f>>, and no order could give more,
because there are <<relevant.sum()>> spam messages. Choose $k$ from how many results people really read.
"""

# %% [markdown] tags=["slide"]
r"""
# For search, score the first k results

@output at_k

@notes
The messages are ordered by the model's score under wording F, and spam is what we search for. The first <<k[9]>> are all spam.
Ask why recall must be low at a small k. There are <<relevant.sum()>> spam messages to find.
"""

# %% [markdown]
r"""
### Your turn: recall at k

`relevant` is a NumPy array with all the results in order. It holds 1 for a relevant result, and 0 for any other. At least one is relevant. Return the recall at `k`.
"""


# %% answer="recall_at_k"
def recall_at_k(relevant, k):
    ### BEGIN SOLUTION
    return np.sum(relevant[:k]) / np.sum(relevant)
    ### END SOLUTION


# %% [markdown] tags=["sources"]
r"""
## Sources

- The messages and their labels: the SMS Spam Collection, by T. A. Almeida, J. M. Gómez Hidalgo and A. Yamakami (2011).
- The answers are outputs of `google/flan-t5-base` (H. W. Chung and others, 2022, arXiv:2210.11416) and `facebook/bart-large-mnli`.
  We asked the second whether each message supports the claim "This text message is spam."
  `data/sms_answers.json` has the exact prompts and the models' revisions. Answers were cut off after six tokens, which are words or parts of words.
- The first model's training tasks: the Flan Collection (S. Longpre and others, 2023, arXiv:2301.13688). It includes Super-NaturalInstructions
  (arXiv:2204.07705), whose task 109 is made from the SMS Spam Collection.
- W. J. Rogan and B. Gladen (1978), *Estimating prevalence from the results of a screening test*, American Journal of Epidemiology 107, 71–76.
- J. Cohen (1960), *A coefficient of agreement for nominal scales*, Educational and Psychological Measurement 20, 37–46.
"""

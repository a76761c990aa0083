# %% [markdown] teaches="precision" needs="02" short_path=true
r"""
# 03 · Precision: can I believe an alarm?

A spam filter makes two kinds of mistake. It can let an advertisement into your inbox, which costs
you two seconds. Or it can hide a real message in the spam folder, where you will never look. That
message may be a job offer. How do we measure the mistake that matters?

@time

**You will be able to** compute precision, use it to judge a working spam filter, and say what it does not measure. In the second sitting, you
train that filter, and find out why it loses real messages.

*A note on content: this lesson prints text messages that people actually sent. Obscene ones were removed, and phone numbers
and links are hidden. If you explore the data yourself, you will still meet some flirting and rudeness.*
"""

# %% [markdown] tags=["slide"]
r"""
# One mistake costs far more than the other

Spam in the inbox: **two seconds** lost.

@step
A real message in the spam folder: **a job offer** lost.

@notes
Ask who has lost a real message to a spam filter. Then ask which kind of mistake that is, when spam is the
positive class. It is a false positive, or false alarm.
"""

# %%
import warnings

import numpy as np
import pandas as pd

from course_lib import check, datasets, hint, metrics, plots, quiz, solution

# %% [markdown]
r"""
## Ten messages

We look for spam, so spam is the positive class, or 1. Any other message is a **real message**, or 0. A flagged message goes to the spam
folder. So a real message that gets lost is a false positive. Here are ten invented messages.
"""

# %%
spam = np.array([1, 1, 1, 0, 1, 1, 0, 0, 0, 0])
flag = np.array([1, 1, 1, 1, 0, 0, 0, 0, 0, 0])
ten = metrics.confusion_counts(spam, flag)  # TP, FP, FN and TN

as_mail = {"names": ("not spam", "spam"), "boxes": ("Inbox", "Spam folder"), "as_mail": True}
plots.crowd({"Ten messages": ten}, **as_mail, title="Three of the four flagged messages are spam")

# %% tags=["build-only"]
assert (ten.tp, ten.fp) == (3, 1)

# %% [markdown] tags=["slide"]
r"""
# Look only inside the spam folder

@output

@notes
The ten messages are invented, and a flagged message goes to the spam folder. Cover the inbox with your hand. Ask whether it is safe to empty
the folder without reading it. One of its <<ten.tp + ten.fp:w>> messages is real.
"""

# %% [markdown]
r"""
Can you empty the spam folder without reading it? To answer that, you do not need the inbox. Cover it with your hand, and
count only what was flagged: the right-hand column of the confusion matrix.

**Precision** is the share of the flagged cases that really are positive.

$$\text{precision} = \frac{\text{flagged rightly}}{\text{all that were flagged}} = \frac{TP}{TP + FP} = \frac{<<ten.tp>>}{<<ten.tp>> + <<ten.fp>>} = <<metrics.precision(spam, flag)>>$$

In other words: *when the model raises an alarm, how often is it right?* Each false alarm lowers the precision.
"""

# %% [markdown] tags=["slide"]
r"""
# Precision is the share of the alarms that are right

$$\text{precision} = \frac{TP}{TP + FP} = \frac{<<ten.tp>>}{<<ten.tp>> + <<ten.fp>>} = <<metrics.precision(spam, flag)>>$$

@notes
The denominator is the spam folder, which is the right column of the confusion matrix. Ask whether the <<ten.fn:w>> spams in the inbox change
the precision. They do not.
"""

# %% [markdown] exercise="precision_by_hand"
# ### Your turn: by hand

# %%
quiz("q03_meaning")

# %% [markdown]
r"""
## A working filter

We trained a filter on text messages that people received. This table has a row for each held-out message, with the truth and the filter's answer. Here are its first three rows.
"""

# %%
results = datasets.spam_predictions()
is_spam, flagged = results["is_spam"], results["is_flagged"]  # two columns of the table
print(f"Accuracy: {metrics.accuracy(is_spam, flagged):.3f}")
print(f"Baseline (never flag): {metrics.accuracy(is_spam, [0] * len(results)):.3f}")
results.head(3)

# %% [markdown] guess="B"
r"""
Our filter has accuracy <<metrics.accuracy(is_spam, flagged):.2f>>. What share of its spam folder is real messages?

- About 1 in <<"50">>
- About 1 in <<"10">>
- About half

@notes
This filter was tested on <<len(results):,>> held-out text messages, of which <<is_spam.mean():.0%>> are spam.
The accuracy suggests <<np.mean(is_spam != flagged):.0%>>, but the answer is <<1 - metrics.precision(is_spam, flagged):.0%>>.
"""

# %%
counts = metrics.confusion_counts(is_spam, flagged)
filter_precision = metrics.precision(is_spam, flagged)

# %%
plots.crowd(
    {f"Precision {filter_precision:.3f} on held-out messages": counts},
    **as_mail,
    title=f"{counts.fp} of the {counts.tp + counts.fp} flagged messages are not spam",
)

# %% [markdown] tags=["slide"]
r"""
# Accuracy <<metrics.accuracy(is_spam, flagged):.2f>>, but precision <<filter_precision:.2f>>

@output

@notes
Point at the spam folder: <<counts.fp>> of its <<counts.tp + counts.fp>> messages are real. Ask why the
accuracy is so much higher. It also counts the <<counts.tn:,>> true negatives. The baseline for precision is
the share of spam, <<is_spam.mean():.2f>>.
"""

# %% tags=["build-only"]
assert 0.08 < 1 - filter_precision < 0.12

# %% [markdown] tags=["reveal"]
r"""
The precision is **<<filter_precision:.3f>>**, so <<1 - filter_precision:.0%>> of the spam folder is not spam. Why is the accuracy so much higher? Look at the grey
block. Accuracy divides by all <<len(results):,>> messages, and among so many, <<counts.fp>> lost ones look like nothing. Precision divides by
the <<counts.tp + counts.fp>> in the folder, where they are one in <<round(1 / (1 - filter_precision)):w>>. So do not empty this folder without reading it.
"""

# %% [markdown]
r"""
Is this precision good? A filter that flags at random fills its folder with the same mix as all the mail. So the baseline of precision
is the share of positives, here <<is_spam.sum()>> / <<len(results):,>> = <<is_spam.mean():.3f>>. Ours is far above it. Now read some of the lost messages. The square brackets keep the rows that are flagged and (`&`) are not spam.
"""

# %%
lost = results["text"][(flagged == 1) & (is_spam == 0)]
for text in lost.head(8):
    print("•", text)

# %% tags=["build-only"] name="shortest"
for text in [text for text in lost if "call" in text or "free" in text if len(text) < 55][:5]:
    print("•", text)

# %% tags=["build-only"]
with_spam_words = lost.str.contains(r"\b(?:call|free)\b", case=False).sum()
assert "Waiting for your call." in set(lost.head(8))

# %% [markdown] tags=["slide"]
r"""
# The filter hid these real messages

@output shortest

@notes
People really sent these messages: they are short ones chosen from the <<len(lost)>> that were lost. Ask which
words misled the filter. It takes "call" and "free" as strong signs of spam.
"""

# %% [markdown]
r"""
Somebody wrote "Waiting for your call", and that call would never come. Of all <<len(lost)>> lost messages, <<with_spam_words:w>> contain "call" or "free". Spam uses these words, but so do friends.
A few come from companies, and you might call them spam yourself: the truth in a data set is also somebody's judgement.

## Trap: flag only when sure

Here is a filter that avoids such mistakes. It flags a message only if it contains "prize".
"""

# %%
says_prize = results["text"].str.contains("prize", case=False)
print("Precision:", metrics.precision(is_spam, says_prize))
print(metrics.confusion_counts(is_spam, says_prize))

# %% tags=["build-only"]
shy = metrics.confusion_counts(is_spam, says_prize)
assert shy.fp == 0 and shy.fn > 5 * shy.tp

# %% [markdown] tags=["slide"]
r"""
# Precision does not count what was missed

Flag a message only if it contains "prize":

@output

@notes
The precision is 1, and <<shy.fn>> of the <<is_spam.sum()>> spams reach the inbox. Ask which count is missing from the formula. It is FN, the misses.
"""

# %% [markdown]
r"""
Its precision is perfect, and <<shy.fn>> of the <<is_spam.sum()>> spam messages reach the inbox. Precision never looks in the inbox, so
**it says nothing about the misses**. Lesson 04 measures them.
"""

# %%
quiz("q03_perfect_precision")

# %% [markdown]
r"""
## What to remember

- Precision is TP / (TP + FP): of the flagged cases, the share that really are positive.
- Use it when a false alarm is the costly mistake, such as a lost job offer. A high accuracy can hide those.
- It ignores misses. One right flag alone gives a perfect score.
"""

# %% [markdown] tags=["slide"]
r"""
# What to remember

- **Precision:** of the flagged cases, the share that are positive.
- Use it when a **false alarm** is costly.
- It ignores **misses**.

@notes
Ask whether the room would now empty our filter's spam folder without reading it. About one message in <<round(1 / (1 - filter_precision)):w>> is real.
"""

# %% [markdown] tags=["stop"]
r"""
It writes precision in code, and asks why the real messages were lost.
"""

# %% [markdown]
r"""
## Precision in code

Remember that precision is TP / (TP + FP).
"""

# %% [markdown] tags=["slide"]
r"""
# Precision, again: can I believe an alarm?

$$\text{precision} = \frac{TP}{TP + FP}$$

Our spam filter has precision <<filter_precision:.2f>>, and loses <<counts.fp>> real messages.

@notes
Ask what the denominator counts. It counts the flagged messages, which are the spam folder.
"""

# %% [markdown]
r"""
### Your turn: in code

Write precision as a function of two arrays of 0s and 1s. For now, assume that at least one case is flagged.
Use NumPy or a loop, not a ready-made metric.
"""


# %% answer="precision"
def precision(y_true, y_pred):
    ### BEGIN SOLUTION
    tp = np.sum((y_true == 1) & (y_pred == 1))
    fp = np.sum((y_true == 0) & (y_pred == 1))
    return tp / (tp + fp)
    ### END SOLUTION


# %%
quiz("q03_true_negatives")

# %% [markdown]
r"""
## Trap: nothing flagged

scikit-learn's function is `precision_score`. Let us give it a filter that flags nothing, so the spam folder is empty. In the code, the `with` line collects any warnings, and the loop prints them.
"""

# %% [markdown] guess="C"
r"""
A filter flags nothing. What does scikit-learn give as its precision?

- 1, with a warning
- An error, and the program stops
- 0, with a warning

@notes
The formula gives 0 / 0, which has no value. scikit-learn puts 0 in its place.
"""

# %%
from sklearn.metrics import precision_score

nothing = np.zeros(len(results), dtype=int)  # an array of 0s

with warnings.catch_warnings(record=True, action="always") as caught:
    print("scikit-learn:", precision_score(is_spam, nothing))
    print("course_lib:  ", metrics.precision(is_spam, nothing))
for warning in caught:
    print("•", warning.message)

# %% tags=["build-only"]
assert len(caught) == 2
assert "set to 0.0" in str(caught[0].message)

# %% [markdown] tags=["reveal"]
r"""
"What share of the flagged messages is spam?" has no answer when there are no flagged messages. The formula gives 0 / 0, so the
value is **undefined**.

scikit-learn warns you, and puts 0 in its place so that your program can go on. "No predicted samples"
means that nothing was flagged. That 0 is not a measurement. A true 0 would mean that every alarm was
false, which is a different thing.

`course_lib` answers `nan`, which is short for "not a number". You get the same from scikit-learn with
`zero_division=np.nan`.
"""

# %% [markdown] tags=["slide"]
r"""
# With nothing flagged, precision is undefined

$$\frac{TP}{TP + FP} = \frac{0}{0}$$

@step
scikit-learn warns, and puts 0 in its place. That 0 is not a measurement.

@notes
Ask what a true precision of 0 would mean. It would mean that there were alarms, and that all of them were
false. Here there are no alarms, so the course's library answers `nan`, for "not a number".
"""

# %% [markdown]
r"""
### Your turn: the empty folder

Write precision again. This time, return `np.nan`, which means "not a number", when nothing is flagged. Test for that case
before you divide.
Use NumPy or a loop, not a ready-made metric.
"""


# %% answer="safe_precision"
def safe_precision(y_true, y_pred):
    ### BEGIN SOLUTION
    flagged = np.sum(y_pred == 1)
    if flagged == 0:
        return np.nan
    return np.sum((y_true == 1) & (y_pred == 1)) / flagged
    ### END SOLUTION


# %% [markdown]
r"""
## Why were the messages lost?

Let us build the filter. We hold out a quarter of the messages, and `stratify` gives both parts the same share of spam.
A **pipeline** joins two steps into one model: `TfidfVectorizer` turns the words into numbers, and `LogisticRegression` learns how strongly each word indicates spam.

Spam is rare, so we followed common advice and used **class weights**. With `class_weight="balanced"`, a missed spam counts about eight times as much
in training as a lost real message. We also train a **plain** filter, without weights.
"""

# %% [markdown] guess="A"
r"""
Our filter, with class weights, lost <<counts.fp>> real messages. How many does the plain filter lose, with no weights?

- Far fewer
- About as many
- Far more

@notes
The class weights make each spam count more in training. Many people expect them to improve everything. They make the filter flag more.
"""

# %%
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline

messages = datasets.sms_spam()
train, test = train_test_split(messages, stratify=messages["is_spam"], random_state=0)
spam_filter = make_pipeline(TfidfVectorizer(), LogisticRegression(class_weight="balanced"))
spam_filter.fit(train["text"], train["is_spam"])
plain_filter = make_pipeline(TfidfVectorizer(), LogisticRegression())
plain_filter.fit(train["text"], train["is_spam"])

plain = metrics.confusion_counts(is_spam, plain_filter.predict(test["text"]))
print("Real messages lost:", plain.fp)

# %% tags=["build-only"]
assert list(test["text"]) == list(results["text"])
assert np.array_equal(spam_filter.predict(test["text"]), flagged)
assert round(np.sum(train["is_spam"] == 0) / train["is_spam"].sum()) == 8
evidence = pd.Series(spam_filter[1].coef_[0], spam_filter[0].get_feature_names_out())
assert {"call", "free"} <= set(evidence.nlargest(10).index)

# %% [markdown] tags=["reveal"]
r"""
The plain filter loses <<plain.fp:w>> real messages, not <<counts.fp>>. The weights told our filter that a missed spam is the worse mistake, so it flags when in doubt.
That is the opposite of what we wanted.
"""

# %% [markdown]
r"""
Did the weights at least teach it more about spam? A filter first says how sure it is, with a number from 0 to 1, which `predict_proba` gives.
It flags a message when that number is above a limit, called the **threshold**. By default this is one half. We lower the plain filter's threshold until it flags as many messages as ours.
"""

# %%
sureness = plain_filter.predict_proba(test["text"])[:, 1]  # the column for spam
lower = np.sort(sureness)[-flagged.sum()]  # counts back from the highest number
lowered = metrics.confusion_counts(is_spam, sureness >= lower)

# %%
errors = pd.DataFrame(
    {
        "real messages lost": [plain.fp, counts.fp, lowered.fp],
        "spam in the inbox": [plain.fn, counts.fn, lowered.fn],
    },
    index=["plain", "with weights (ours)", f"plain, threshold {lower:.2f}"],
)
plots.bars(errors, title="The class weights act like a lower threshold")

# %% tags=["build-only"]
lower_flags = sureness >= lower
assert (plain.fp, counts.fp) == (2, 15) and plain.tp < counts.tp
assert lower < 0.5 and lower_flags.sum() == flagged.sum() and np.sum(lower_flags != flagged) < 5

# %% [markdown] tags=["slide"]
r"""
# Our class weights caused most of the losses

@output

@notes
Our filter was trained with class weights, which make each spam count more, and the plain one was not. The
threshold is how sure a filter must be to flag, and is one half by default. Ask what the weights did that a
lower threshold does not do. Almost nothing: the last two filters disagree on
<<np.sum(lower_flags != flagged):w>> of the <<len(test):,>> messages.
"""

# %% [markdown]
r"""
The last two filters disagree on only <<np.sum(lower_flags != flagged):w>> of the <<len(test):,>> messages. So here the weights taught almost nothing. They made the filter
quicker to flag: fewer misses, and more false alarms. **A rare class is not, by itself, a reason to use weights.** Ask which mistake costs more.
Lesson 05 chooses a better threshold.
"""

# %% [markdown]
r"""
## Takeaways

- Precision is TP / (TP + FP): of the flagged cases, the share that really are positive.
- Use it when a false alarm is the costly mistake. Its baseline is the share of positives in the data.
- It ignores misses and true negatives. One right flag alone gives a perfect score.
- Extra weight on the positive class can act like a lower threshold: fewer misses, and more false alarms.
- With nothing flagged it is undefined, whatever number a library puts in its place.
"""

# %% [markdown] tags=["onward"]

# %% [markdown] tags=["slide"]
r"""
# Takeaways: use precision when false alarms are costly

- It is the share of the **flagged** cases that are positive.
- Its baseline is the **share of positives**.
- It ignores **misses**.
- Extra weight on the positive class can act like a **lower threshold**.

@notes
Ask for another task in which a false alarm is costly. One example is blocking a customer's bank card. Then
ask what must be reported beside precision. The misses must, and lesson 04 measures them.
"""

# %% [markdown] tags=["divider"]
r"""
## Going further

@time

### Is the test data really new?

Spammers send one text many times, with small changes. A random split can put one version in the training data and
another in the test data. Knowledge of the test answers then gets into training, which is called **leakage**.

We need a rule to find such pairs. `cosine_similarity` compares the numbers that `TfidfVectorizer` gives two messages. It is
0 when they share no word, and 1 when they have the same words, equally often. We call two messages **near twins** when it is at least <<0.8>>.

The result is a table. `.any(axis=1)` asks of each row whether it holds a `True`, and `.iloc[0]` takes the first item of a column.
"""

# %%
from sklearn.metrics.pairwise import cosine_similarity

to_numbers = spam_filter[0].transform  # the first step of the pipeline
test_spam = test["text"][test["is_spam"] == 1]
similarity = cosine_similarity(to_numbers(test_spam), to_numbers(train["text"]))
twins = similarity >= 0.8  # a row for each test spam, and a column for each training message
has_twin = twins.any(axis=1)

example = test_spam[has_twin].iloc[0]
is_its_twin = twins[has_twin][0]  # the example's row: a mask of the training messages
its_twin = train["text"][is_its_twin].iloc[0]
print("Test:    ", example)
print("Training:", its_twin)

# %% [markdown] tags=["slide"]
r"""
# <<has_twin.sum()>> of <<len(test_spam)>> test spams have a near twin in training

- **Test:** <<example>>
- **Training:** <<its_twin>>

Near twins have a word similarity of at least <<0.8>>, out of 1.

@notes
Let the room find the difference between the two messages. The rule is the cosine similarity of the numbers
that the filter gives to their words. Ask whether this test message is a new case. It is not, and such a path
from the test data into training is called leakage.
"""

# %% [markdown]
r"""
That is the first such pair. In all, <<has_twin.sum()>> of the <<len(test_spam)>> test spams have a near twin in the training data.

We count the spam that is caught, with and without a twin. Then we remove the twins from the training data, train again, and count again.
`.any(axis=0)` asks the same of each column, and `~` turns a mask into its opposite. `.loc[row, column]` names one place in a table.
"""

# %% [markdown] guess="A"
r"""
Our filter catches all <<has_twin.sum()>> test spams that have a near twin. We train it again without the twins. How many does it catch then?

- All of them
- About three quarters
- About half

@notes
If the filter only remembered the twins, it would now miss many of these messages.
"""

# %%
kept = train[~twins.any(axis=0)]
retrained = make_pipeline(TfidfVectorizer(), LogisticRegression(class_weight="balanced"))
retrained.fit(kept["text"], kept["is_spam"])

share_caught = pd.DataFrame()
for name, model in {"our filter": spam_filter, "trained without the twins": retrained}.items():
    share_caught.loc["spam with a twin", name] = model.predict(test_spam[has_twin]).mean()
    share_caught.loc["spam with no twin", name] = model.predict(test_spam[~has_twin]).mean()
share_caught.round(2)

# %% tags=["build-only"]
assert (has_twin.sum(), len(test_spam)) == (45, 133)
assert (share_caught.loc["spam with a twin"] == 1).all()
assert (share_caught.loc["spam with no twin"] < 0.9).all()
for limit in (0.6, 0.7, 0.9):
    near, found = similarity.max(axis=1) >= limit, flagged[is_spam == 1].to_numpy()
    assert found[near].mean() - found[~near].mean() > 0.1

# %% [markdown] tags=["slide"]
r"""
# Spam with a twin is easier, even when the twin is removed

The share of the test spam that is caught:

@output

@notes
Point at the gap in the first column, and ask whether it proves that the filter remembers the twins. It does
not: in the second column the twins are gone from training, and the gap remains. Spam that is sent many times
may be more typical spam. For a text that was not seen before, <<share_caught.iloc[1, 0]:.2f>> is the more
careful estimate.
"""

# %% [markdown] tags=["reveal"]
r"""
Our filter catches all the spam that has a twin. Of the rest, it catches a share of <<share_caught.iloc[1, 0]:.2f>>. (Lesson 04 calls this share *recall*.) A somewhat
higher or lower limit for a twin gives a similar gap.

Does the filter only remember the twins? The second column says no: without them, it still catches all <<has_twin.sum()>>. Spam that
is sent many times may use more of the typical spam words. Less similar versions may also remain in the training data.
This experiment cannot tell those two causes apart.

So the split has leakage, but the gap does not measure its effect. The <<counts.tp / is_spam.sum():.2f>> for all the test spam mixes repeated
texts with new ones. For a text that was not seen before, <<share_caught.iloc[1, 0]:.2f>> is the more careful estimate. [Lesson 13](13_splits_and_leakage.ipynb) returns to leakage.
"""

# %% [markdown] tags=["sources"]
r"""
## Sources

- The SMS Spam Collection: T. A. Almeida, J. M. Gómez Hidalgo and A. Yamakami (2011);
  data at doi:10.24432/C5CC84. Its authors gathered the labelled messages from earlier collections and a public forum. Our copy leaves out repeated and obscene ones.
"""

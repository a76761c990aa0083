# %% [markdown] teaches="precision" needs="02" short_path=true
r"""
# 03 · Precision: can I believe an alarm?

A spam filter makes two kinds of mistake. It can let an advertisement into your inbox, which costs
you two seconds. Or it can hide a real message in the spam folder, where you will never look. That
message may be a job offer. How do we measure the mistake that matters?

@time

**You will be able to** compute precision, use it to judge a working spam filter, and say what it does not measure.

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

We look for spam, so spam is the positive class: 1 is spam, and 0 is a **real message**, which is our name for
any message that is not spam. A flagged
message goes to the spam folder. So a real message that gets lost is a false positive.

Here are ten invented messages. Look only at those that the filter flagged. How many of them are spam?
"""

# %%
spam = np.array([1, 1, 1, 0, 1, 1, 0, 0, 0, 0])
flag = np.array([1, 1, 1, 1, 0, 0, 0, 0, 0, 0])

ten = metrics.confusion_counts(spam, flag)
plots.cases(spam, flag, title=f"Of {ten.tp + ten.fp} flagged messages, {ten.tp} are spam")

# %% [markdown] tags=["slide"]
r"""
# Look only at the flagged messages

@output

TP: true positive · FP: false positive · FN: false negative · TN: true negative

@notes
The ten messages are invented, 1 means spam, and a flagged message goes to the spam folder. Point at the first
<<ten.tp + ten.fp:w>> columns. Ask whether the <<ten.fn:w>> missed spams change what is in the folder. They do
not, because they are in the inbox.
"""

# %% [markdown]
r"""
The spam folder holds the first <<ten.tp + ten.fp:w>> messages: the true positives and the false
positive. In the confusion matrix, the spam folder is one column.
"""

# %%
plots.confusion(
    spam,
    {"The spam folder is the framed column": flag},
    names=("real", "spam"),
    frames=["precision"],
    title="Precision looks only at what was flagged",
)

# %% [markdown]
r"""
**Precision** (정밀도) is the share of the flagged cases that really are positive.

$$\text{precision} = \frac{\text{flagged rightly}}{\text{all that were flagged}} = \frac{TP}{TP + FP} = \frac{<<ten.tp>>}{<<ten.tp>> + <<ten.fp>>} = <<metrics.precision(spam, flag)>>$$

It answers the question: *when the model raises an alarm, how often is it right?* A precision of 1
means that there were no false alarms.
"""

# %% [markdown] tags=["slide"]
r"""
# Precision reads one column

$$\text{precision} = \frac{TP}{TP + FP}$$

The share of the alarms that are right.

@output

@notes
Point at the framed column, which is the spam folder. Ask for its precision. It is <<ten.tp>> out of
<<ten.tp + ten.fp>>, or <<metrics.precision(spam, flag)>>. The other column plays no part.
"""

# %% [markdown] exercise="precision_by_hand"
# ### Your turn: by hand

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
quiz("q03_meaning")

# %% [markdown]
r"""
This code follows the definition. Pick out the flagged messages, then take the share that are spam.
"""

# %%
from sklearn.metrics import precision_score

spam_folder = spam[flag == 1]
print("NumPy:       ", np.mean(spam_folder == 1))
print("scikit-learn:", precision_score(spam, flag))
print("course_lib:  ", metrics.precision(spam, flag))

# %% [markdown]
r"""
## A working filter

The SMS Spam Collection holds text messages that people received, each labelled as spam or not. As in lesson 01, we
hold out a quarter for the test. `stratify` gives both parts the same share of spam, and `.to_numpy()` turns a column into an array.
"""

# %%
from sklearn.model_selection import train_test_split

messages = datasets.sms_spam()
train, test = train_test_split(messages, stratify=messages["is_spam"], random_state=0)
is_spam = test["is_spam"].to_numpy()
print(f"{len(train)} messages for training, and {len(test)} for the test")
print(f"Share of spam in the test data: {is_spam.mean():.3f}")

# %% [markdown]
r"""
Our filter has two steps. `make_pipeline` joins them into one model, called a **pipeline** (파이프라인). `TfidfVectorizer` turns a message into numbers, one for
each word. `LogisticRegression` learns how strongly each word indicates spam. `class_weight="balanced"` makes each spam count more while it learns, so that the two classes have
equal weight. Such **class weights** (클래스 가중치) are a common choice when one class is rare.
"""

# %%
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

spam_filter = make_pipeline(TfidfVectorizer(), LogisticRegression(class_weight="balanced"))
spam_filter.fit(train["text"], train["is_spam"])
flagged = spam_filter.predict(test["text"])

print(f"Accuracy on the test data: {metrics.accuracy(is_spam, flagged):.3f}")
print(f"Baseline (never flag):     {np.mean(is_spam == 0):.3f}")

# %% [markdown] guess="B"
r"""
Our filter has accuracy <<metrics.accuracy(is_spam, flagged):.2f>>. What share of its spam folder is real messages?

- About 1 in <<"50">>
- About 1 in <<"10">>
- About half

@notes
This filter was tested on <<len(test):,>> held-out text messages, of which <<is_spam.mean():.0%>> are spam.
The accuracy suggests <<np.mean(is_spam != flagged):.0%>>, but the answer is <<1 - metrics.precision(is_spam, flagged):.0%>>.
"""

# %%
counts = metrics.confusion_counts(is_spam, flagged)
filter_precision = metrics.precision(is_spam, flagged)

# %%
plots.confusion(
    is_spam,
    {f"Precision {filter_precision:.3f} on the test data": flagged},
    names=("real", "spam"),
    frames=["precision"],
    title=f"{counts.fp} of the {counts.tp + counts.fp} flagged messages are real",
)

# %% [markdown] tags=["slide"]
r"""
# Accuracy <<metrics.accuracy(is_spam, flagged):.2f>>, but precision <<filter_precision:.2f>>

@output

@notes
Point at the framed column: <<counts.fp>> of its <<counts.tp + counts.fp>> messages are real. Ask why the
accuracy is so much higher. It also counts the <<counts.tn:,>> true negatives. The baseline for precision is
the share of spam, <<is_spam.mean():.2f>>.
"""

# %% tags=["build-only"]
assert 0.08 < 1 - filter_precision < 0.12

# %% [markdown] tags=["reveal"]
r"""
The precision is **<<filter_precision:.3f>>**, so <<1 - filter_precision:.0%>> of the spam folder is real.
Most of the accuracy comes from the <<counts.tn:,>> true negatives, and precision does not count them.
"""

# %% [markdown]
r"""
What is the baseline? If you flag every message, the spam folder has the same mix as the whole data.
Flagging at random gives the same, on average. So the baseline of precision is the share of positives, here
<<is_spam.mean():.3f>>. Our filter is far above it.

One warning about this test: many of its spam messages have a near copy in the training data. A new kind of spam
may be harder to catch. "Going further" measures this.

Let us read some of the real messages that were lost. `.head(8)` takes the first eight.
"""

# %%
lost = test["text"][(flagged == 1) & (is_spam == 0)]
for text in lost.head(8):
    print("•", text)

# %% tags=["build-only"] name="shortest"
for text in [text for text in lost if "call" in text or "free" in text if len(text) < 55][:5]:
    print("•", text)

# %% tags=["build-only"]
with_spam_words = lost.str.contains(r"\b(?:call|free)\b", case=False).sum()
evidence = pd.Series(spam_filter[1].coef_[0], spam_filter[0].get_feature_names_out())
assert {"call", "free"} <= set(evidence.nlargest(10).index)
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
Of all <<len(lost)>> lost messages, <<with_spam_words:w>> contain the word "call" or "free". The filter takes both words as strong
signs of spam, but friends use them too. A few other messages come from companies, and you might have called
them spam yourself: the truth in a data set is also somebody's judgement.
"""

# %%
quiz("q03_true_negatives")

# %% [markdown] tags=["stop"]
r"""
It asks why these messages were lost, and what precision does not measure.
"""

# %% [markdown]
r"""
## A filter without weights

We train a second, **plain** filter. It is the same as ours, but has no class weights.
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
plain_filter = make_pipeline(TfidfVectorizer(), LogisticRegression())
plain_filter.fit(train["text"], train["is_spam"])
plain_flags = plain_filter.predict(test["text"])

plain = metrics.confusion_counts(is_spam, plain_flags)
print("Real messages lost:", plain.fp)

# %% [markdown] tags=["reveal"]
r"""
The plain filter loses <<plain.fp:w>> real messages, not <<counts.fp>>, and its precision is <<metrics.precision(is_spam, plain_flags):.2f>>. So our class weights
caused most of the losses. In return, our filter catches <<counts.tp / is_spam.sum():.0%>> of the spam, and the plain one only <<plain.tp / is_spam.sum():.0%>>.
"""

# %% [markdown]
r"""
A filter first says how sure it is that a message is spam, with a number from 0 to 1. `predict_proba` gives one
column for each class, and `[:, 1]` takes the column for spam. `predict` flags a message when that number is
above <<0.5>>. Such a limit is called a **threshold** (임곗값).

Let us give the plain filter another threshold, at which it flags as many messages as ours.
`np.sort` puts the numbers in rising order, and a negative position counts from the end.
"""

# %%
plain_sureness = plain_filter.predict_proba(test["text"])[:, 1]
how_many = np.sum(flagged)
lower = np.sort(plain_sureness)[-how_many]  # the lowest of the `how_many` highest numbers
lower_flags = plain_sureness >= lower
lowered = metrics.confusion_counts(is_spam, lower_flags)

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
assert (plain.fp, counts.fp) == (2, 15) and plain.tp < counts.tp
assert np.array_equal(plain_flags, plain_sureness > 0.5)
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
Compare the last two rows. These filters disagree on only <<np.sum(lower_flags != flagged):w>> of the <<len(test):,>> messages. Here the
weights did almost nothing that a lower threshold does not do. **A rare class is not, by itself, a reason to use weights.** Ask
which mistake costs more. We keep the weighted filter as our example, and lesson 05 chooses a better threshold for it.

## Trap: flag only one message

Now our filter flags only the one message that it is surest about. We compare that with flagging everything, which `np.ones` does: it makes an array of 1s.
"""

# %%
sureness = spam_filter.predict_proba(test["text"])[:, 1]
only_the_surest = sureness == np.max(sureness)

precisions, misses = [], []
for flags in [np.ones(len(test)), flagged, only_the_surest]:
    precisions.append(metrics.precision(is_spam, flags))
    misses.append(metrics.confusion_counts(is_spam, flags).fn)

# %%
table = pd.DataFrame(
    {"precision": precisions, "spam in the inbox": misses},
    index=["flag everything", "our filter", "flag one"],
)
plots.bars(
    table,
    colour_as=["precision"],
    title="The filter with perfect precision lets almost all spam through",
)

# %% [markdown] tags=["slide"]
r"""
# Precision does not count what was missed

@output

@notes
Point at the last row: the precision is 1, and <<table.loc["flag one", "spam in the inbox"]>> of the
<<is_spam.sum()>> spams reach the inbox. Ask which count is missing from the formula. It is FN, the misses.
"""

# %% tags=["build-only"]
assert only_the_surest.sum() == 1 and table.loc["flag one", "precision"] == 1

# %% [markdown]
r"""
One flag, and it is right: the precision is 1. Meanwhile <<table.loc["flag one", "spam in the inbox"]>> of
the <<is_spam.sum()>> spam messages reach the inbox. Look at the formula again. FN is not in it, so
**precision says nothing about the misses**. The next lesson measures them.

## Trap: nothing flagged

Now we flag nothing at all, so the spam folder is empty. In the code, the `with` line collects any messages from the libraries, and the loop prints them.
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
nothing = np.zeros(len(test), dtype=int)  # an array of 0s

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


# %%
quiz("q03_perfect_precision")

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
another in the test data. Knowledge of the test answers then gets into training, which is called **leakage** (데이터 누수).

We need a rule to find such pairs. `cosine_similarity` compares the numbers that `TfidfVectorizer` gives two messages. It is
0 when they share no word, and 1 when they have the same words, equally often. We call two messages **near twins** when it is at least <<0.8>>.

The result is a table. `.any(axis=1)` asks of each row whether it holds a `True`, and `.iloc[0]` takes the first item of a column.
"""

# %%
from sklearn.metrics.pairwise import cosine_similarity

to_numbers = spam_filter[0].transform  # the first step of the pipeline
test_spam = test["text"][is_spam == 1]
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
    near, found = similarity.max(axis=1) >= limit, flagged[is_spam == 1]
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
texts with new ones. For a text that was not seen before, <<share_caught.iloc[1, 0]:.2f>> is the more careful estimate. [Lesson 13](13_splits_and_leakage.ipynb) returns to leakage, and to these twins.
"""

# %% [markdown] tags=["sources"]
r"""
## Sources

- The SMS Spam Collection: T. A. Almeida, J. M. Gómez Hidalgo and A. Yamakami (2011);
  data at doi:10.24432/C5CC84. Its authors gathered the labelled messages from earlier collections and a public forum. Our copy leaves out repeated and obscene ones.
"""

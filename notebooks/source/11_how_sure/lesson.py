# %% [markdown] teaches="intervals comparison" needs="04 06"
r"""
# 11 · How sure? A score is an estimate

Your new model scores <<"0.91">>, and the old one scores <<"0.89">>. Should the team spend a month on replacing it? With
another test set, you would have got two other numbers, perhaps in the other order. How much of the gap comes from chance?

@time

**You will be able to** say how much a score depends on chance, put an interval around it, also when rows belong together, and compare two models fairly.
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
## A score changes by chance

Toss a coin ten times. You expect five heads (one of its two sides), but four or seven would not surprise you. The coin is the same, and the result changes by **chance**. A test score changes in the same way.

Imagine a model that is right on nine in ten of all the cases that it could ever meet. Its **true accuracy** is <<0.9>>. We never see that number.
We see its accuracy on one test set, which is an **estimate**.

The computer can imitate such a test. `rng.random(10)` gives ten random numbers between 0 and 1. Each has a nine in ten chance of being below <<0.9>>, and then we say that the model was right.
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
Each line is one test set, and a 1 is a right answer. The model never changed. Some test sets happened to hold more of the cases that it gets wrong.

How far is a score from the true value, in a typical test? That distance is called the **standard error**. As a rule, about two test sets in three give a score within one standard error of the true value.
About <<"95">> in <<100>> give a score within two standard errors.

To see it, we imitate <<2000:,>> test sets, of two sizes.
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
    marks={"true accuracy": 0.9},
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
small_error, large_error = small.std(), large.std()
assert round(small_error, 2) == 0.03 and round(large_error, 2) == 0.01
assert round(small_error / large_error) == 3
assert abs(np.mean(abs(large - 0.9) <= large_error) - 2 / 3) < 0.04
assert abs(np.mean(abs(large - 0.9) <= 2 * large_error) - 0.95) < 0.02

# %% [markdown] tags=["reveal"]
r"""
Each bar counts the test sets with that score. With <<100>> cases, the same model scored anywhere from <<small.min():.2f>> to <<small.max():.2f>>.

The standard error falls from <<small_error:.2f>> to <<large_error:.2f>>. In a large test set, a few lucky cases change the score very little.
But this works slowly: ten times the cases divide the standard error only by $\sqrt{<<10>>}$, which is about three.
"""

# %% [markdown]
r"""
## An interval for a proportion

In real life you have one score, and you want the true value. So use the rule in reverse. If you are usually within two steps of your friend, then your friend is usually within two steps of you.
The score is usually within two standard errors of the true value. So go two standard errors to each side of your score, and that range usually contains the true value.

Such a range is a **confidence interval**. A <<"95%">> interval is made by a method that should contain the true value for about <<"95">> of every <<100>> test sets.

Accuracy, precision and recall are all shares: some **successes** out of some **trials**. Such a share is called a **proportion**. Its standard error can be worked out from those two counts.
The **Wilson interval** does that for you. Say that our new model was right on <<91>> of <<100>> cases.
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
low, high = metrics.wilson_interval(91, 100)
print(f"Accuracy 0.91, interval {low:.2f} to {high:.2f}")

# %% [markdown]
r"""
So "<<"0.91">>" means only "probably somewhere from <<low:.2f>> to <<high:.2f>>". The interval is shorter on the upper side, because there is less room near 1.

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
The true value stays still, and the intervals move. About one in twenty should miss (at the first settings, <<miss_chance:.0%>> do), and you never know whether yours is one of them. A larger test set gives *narrower* intervals, which miss about as often.

Here are two recalls of COVID tests (lesson 04). An invented kit finds <<6>> of <<7>> infected travellers. A real test found <<7>> of <<17>>
infections in people without symptoms.
"""

# %%
print("6 of 7: ", np.round(metrics.wilson_interval(6, 7), 2))
print("7 of 17:", np.round(metrics.wilson_interval(7, 17), 2))

# %% [markdown] tags=["slide"]
r"""
# After six of seven, the true recall could be one half

Wilson intervals for two recalls:

@output

@notes
These are intervals for the recalls of two COVID tests: an invented kit, then a real test. Point at the first, which starts at <<metrics.wilson_interval(6, 7)[0]:.2f>>.
Ask whether testing more healthy people would narrow it. It would not, because recall counts only the positives.
"""

# %% [markdown] exercise="precision_interval"
r"""
The kit's true recall could be as low as <<metrics.wilson_interval(6, 7)[0]:.2f>>: it might miss half of the infections. The real study made
<<np.sum(~datasets.antigen_test()["symptoms"])>> such tests, and yet its interval is wide too, because recall uses only the positives. **The number of trials is the metric's own denominator.**

### Your turn: an interval for precision
"""

# %%
quiz("q11_interval")

# %% [markdown] tags=["stop"]
r"""
It shows how one test set can imitate many.
"""

# %% [markdown]
r"""
## The bootstrap

F1 is not a proportion, so Wilson's method does not fit it. You would like to collect a thousand new test sets, and see how much the score moves. You have only one.

But your test set was drawn at random from all the cases, so it is a small copy of them. If about one case in ten is hard among all the cases, about one in ten is hard in the test set.
So *drawing from the test set imitates collecting a new one*. This idea is called the **bootstrap**.

We check it on an invented example, where we have all the cases. `True` is a case that the model gets right. `rng.choice` draws at random.
"""

# %% [markdown] tags=["slide"]
r"""
# One test set can imitate many

We want many new test sets. We have **one**.

@step
It is a small copy of all the cases. So **draw from it**.

@notes
A score changes by chance from one test set to the next, and we want to know how much. Ask how to find out with no new data.
Drawing from the test set imitates collecting a new one. This is the bootstrap.
"""

# %%
all_cases = rng.permutation(np.repeat([True, False], [810, 90]))  # in a random order
our_test = rng.choice(all_cases, 100)
plots.draws(
    {"All the cases": all_cases, "Our one test set": our_test},
    size=100,
    title="Draws from our test set vary as new test sets do",
)

# %% [markdown] tags=["slide"]
r"""
# The test set stands in for all the cases

@output

@notes
A cross is a wrong answer. The upper row collects new test sets, which we cannot do in real life. The lower row draws from the one that we have.
Ask how a draw of <<100>> from <<100>> can differ at all. Each case is put back after it is drawn, so some come twice and others not at all.
"""

# %% [markdown]
r"""
A cross is a wrong answer. The upper row is what we wish to do. The lower row is what we can do. Each of its three draws is a **resample**.

A resample is as large as the test set, because the size decides how much a score moves. It is drawn **with replacement**: each case is put back, and can be drawn again.
Otherwise we would get the same <<100>> cases every time, and the same score.
"""

# %% [markdown] guess="B"
r"""
The true accuracy is <<all_cases.mean():.2f>>, and our test set scored <<our_test.mean():.2f>>. We now score <<2000:,>> resamples of our test set. Around which value will their scores lie?

- Around the true accuracy
- Around our test set's score
- Around one half

@notes
Ask what the resamples can know about the cases outside the test set.
"""

# %%
new_tests = [rng.choice(all_cases, 100).mean() for _ in range(2000)]
resampled = [rng.choice(our_test, 100).mean() for _ in range(2000)]

# %%
plots.histograms(
    {"new test sets": new_tests, "resamples of our test set": resampled},
    marks={"true accuracy": all_cases.mean(), "ours": our_test.mean()},
    title="The resamples have another centre, but a similar width",
    x_label="accuracy",
    y_label="sets",
    bins=np.arange(0.705, 1.01, 0.01),
)

# %% tags=["build-only"]
assert abs(np.mean(resampled) - our_test.mean()) < 0.003 < abs(our_test.mean() - 0.9)
assert 0.75 < np.std(resampled) / np.std(new_tests) < 1 and our_test.mean() > 0.9

# %% [markdown] tags=["slide"]
r"""
# Resamples show how far a score can move

@output

@notes
The standard error is <<np.std(new_tests):.3f>> from new test sets, and <<np.std(resampled):.3f>> from resamples. The width is what an interval needs.
The centre is our own score, so resampling does not make that score more exact. The middle <<"95%">> of the lower row is the bootstrap interval.
"""

# %% [markdown] tags=["reveal"]
r"""
The resamples lie around our own score. They hold no new cases, so they cannot tell us where the true value is.
But look at the *width*. New test sets give a standard error of <<np.std(new_tests):.3f>>, and the resamples give <<np.std(resampled):.3f>>. That is a little less, because our test set happens to hold few mistakes.
"""

# %% [markdown]
r"""
In other words: a resample differs from your test set about as much as your test set differs from all the cases. An interval needs only that distance. So, for any metric:

1. Draw a resample of the test cases.
2. Compute the metric on it.
3. Repeat many times. The middle <<"95%">> of the scores is the interval.

`np.quantile` finds the two values that cut off the lowest and the highest <<"2.5%">>.
"""

# %%
print("Bootstrap:", np.quantile(resampled, [0.025, 0.975]).round(2))
print("Wilson:   ", np.round(metrics.wilson_interval(our_test.sum(), 100), 2))

# %% tags=["build-only"]
wilson = metrics.wilson_interval(our_test.sum(), 100)
assert np.allclose(np.quantile(resampled, [0.025, 0.975]), wilson, atol=0.025)

# %% [markdown] tags=["slide"]
r"""
# The bootstrap: resample, score, repeat

The middle <<"95%">> of the scores is the interval.

@output

@notes
Each resample draws with replacement, and is as large as the test set. Here the result is close to Wilson's interval.
Ask why we need the bootstrap at all. It also works for metrics that are not proportions, such as F1.
"""

# %% [markdown]
r"""
The two methods nearly agree. But the bootstrap cannot draw a kind of case that your test set lacks. If a few rare cases decide the score, its interval is too narrow.

### Your turn: score the resamples

A resample can be written as an array of row numbers, in which a number may come twice. `y_true[rows]` picks those rows. `resamples` is a list of such arrays.
Return a list with the accuracy of each resample. A case's truth and its prediction must stay together.
"""


# %% answer="resampled_accuracies"
def resampled_accuracies(y_true, y_pred, resamples):
    ### BEGIN SOLUTION
    return [np.mean(y_true[rows] == y_pred[rows]) for rows in resamples]
    ### END SOLUTION


# %% [markdown]
r"""
## Rows that belong together

Both methods assume that the cases are **independent**: each was drawn separately, so one tells you nothing about another. Ask one person the same question four times, and you have four rows, but only one opinion.

In a real medical study, patients with a breathing illness came for four monthly visits. Each visit is a row. Our "model" is a rule: it predicts good breathing if the patient got the treatment.
"""

# %%
visits = datasets.respiratory().query("month > 0")  # month 0 is the start of the study
good, treated = visits["good"], visits["treated"]
by_patient = (good == treated).to_numpy().reshape(-1, 4)  # one line for each patient
print(by_patient[:5].astype(int))

# %% tags=["build-only"]
assert (visits["patient"].to_numpy().reshape(-1, 4).std(axis=1) == 0).all()
alike = np.mean(by_patient.std(axis=1) == 0)
accuracy = by_patient.mean()
alike_by_chance = accuracy**4 + (1 - accuracy) ** 4
assert alike > 3 * alike_by_chance

# %% [markdown] tags=["slide"]
r"""
# One patient's visits are alike

Each line is a patient, at four visits. A 1 is a right prediction.

@output

@notes
In a real study, a rule predicts good breathing for the treated patients. For <<alike:.0%>> of the patients, it is right at every visit or wrong at every visit.
Ask how many separate pieces of evidence we have: <<len(visits)>> visits, or <<len(by_patient)>> patients? It lies between the two.
"""

# %% [markdown]
r"""
These are the first five patients, and a 1 is a right prediction. The rule's accuracy is <<accuracy:.2f>>, against <<good.mean():.2f>> for always saying "good".
For <<alike:.0%>> of the patients, it is right at all four visits or wrong at all four. With independent visits, that would be <<alike_by_chance:.0%>>.

Rows that belong together are a **cluster**. A new study would bring new *patients*, each with four visits. So a resample must draw whole patients too.
`metrics.bootstrap_interval` does the three steps for you, and `clusters=` tells it which rows belong together.
"""

# %%
one_by_one = metrics.bootstrap_interval(metrics.accuracy, good, treated)
together = metrics.bootstrap_interval(metrics.accuracy, good, treated, clusters=visits["patient"])

# %%
score = metrics.accuracy(good, treated)
plots.intervals(
    {"single visits": (score, *one_by_one), "whole patients": (score, *together)},
    title="Drawing single visits makes the score look too certain",
    x_label="accuracy of the rule",
)

# %% tags=["build-only"]
trials = np.random.default_rng(0).choice(by_patient.sum(axis=1), size=(4000, len(by_patient)))
ends = np.array([metrics.wilson_interval(right, len(visits)) for right in trials.sum(axis=1)])
wilson_holds = np.mean((ends[:, 0] <= score) & (score <= ends[:, 1]))
wider = (together.high - together.low) / (one_by_one.high - one_by_one.low)
assert 0.7 < wilson_holds < 0.8 and wider > 1.5

# %% [markdown] tags=["slide"]
r"""
# Resample what was really drawn: patients

@output

@notes
One patient brings four similar answers, so the score moves more. The right interval is <<wider:.1f>> times as wide.
Wilson's interval also counts each visit as new. In imitated studies, it contains the true accuracy only <<wilson_holds:.0%>> of the time. Ask for other clusters: one day's sales, one user's messages.
"""

# %% [markdown]
r"""
By patient, the interval is <<wider:.1f>> times as wide. One patient brings four similar answers at once, so the score moves in larger steps. The narrow interval counts the same evidence several times.

Wilson's interval has the same fault. We imitated many studies by drawing from these patients, and its "<<"95%">>" interval contained the true accuracy in only **<<wilson_holds:.0%>>** of them.
"""

# %% [markdown]
r"""
### Your turn: an interval by patient

Find the bootstrap interval for the rule's **precision**. Keep each patient's visits together.
"""

# %% answer="interval_by_patient"
### BEGIN SOLUTION
by_patient_interval = metrics.bootstrap_interval(
    metrics.precision, good, treated, clusters=visits["patient"]
)
### END SOLUTION

# %%
quiz("q11_clusters")

# %% [markdown] tags=["stop"]
r"""
It compares two models, and answers the opening question.
"""

# %% [markdown]
r"""
## Compare on the same cases

Here are two real spam filters. The old one looks at words, as in lesson 03. The new one looks at groups of three letters, so that it may recognise odd spellings.
You need only the next cell's results: the truth `is_spam`, and the predictions `old` and `new`.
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
We score both filters on the *same* <<2000:,>> resamples, each an array of row numbers. The picture shows the first <<30>>.
"""

# %%
resamples = [rng.integers(len(test), size=len(test)) for _ in range(2000)]
old_f1s = np.array([metrics.f1(is_spam[rows], old[rows]) for rows in resamples])
new_f1s = np.array([metrics.f1(is_spam[rows], new[rows]) for rows in resamples])

plots.lines(
    range(1, 31),
    {"new filter": new_f1s[:30], "old filter": old_f1s[:30]},
    title="The two scores tend to rise and fall together",
    x_label="resample",
    y_label="F1",
)

# %% tags=["build-only"]
old_ends, new_ends = (np.quantile(each, [0.025, 0.975]) for each in (old_f1s, new_f1s))
assert new_ends[0] < old_ends[1] and np.corrcoef(old_f1s, new_f1s)[0, 1] > 0.5

# %% [markdown] tags=["slide"]
r"""
# Is the new spam filter better?

@output

@notes
Two spam filters are scored on the same resamples of one test set. Their own intervals overlap. Ask why the lines move together.
A resample with many hard messages lowers both scores. That says nothing about which filter is better, so we look at the gap between the lines.
"""

# %% [markdown]
r"""
On the test set, the old filter has F1 <<metrics.f1(is_spam, old):.3f>> and the new one <<metrics.f1(is_spam, new):.3f>>. Flagging everything has <<metrics.f1(is_spam, np.ones(len(test))):.2f>>.
Their intervals overlap: <<old_ends[0]:.2f>> to <<old_ends[1]:.2f>>, and <<new_ends[0]:.2f>> to <<new_ends[1]:.2f>>. But that does not answer our question.

Two students both get low marks in a hard exam, and high marks in an easy one. Each one's marks vary a lot, and yet the same student may win every time.
It is the same here. A resample with many hard messages lowers *both* lines. So look at the gap between them: take the difference inside each resample. This is a **paired comparison**.
"""

# %%
gains = new_f1s - old_f1s
low, high = np.quantile(gains, [0.025, 0.975])
print(f"New minus old: {low:.3f} to {high:.3f}")

# %% tags=["build-only"]
assert low < 0 < high and np.mean(gains > 0) > 0.9
assert all(high - low < each[1] - each[0] for each in (old_ends, new_ends))

# %% [markdown] tags=["slide"]
r"""
# Put the interval on the difference

@code
@output

@notes
Each resample scores both filters on the same messages, and we keep the difference.
Ask whether the new filter is better. The interval runs from <<low:.3f>> to <<high:.3f>>, so the lead could come from chance, but that does not show that they are equal.
"""

# %% [markdown]
r"""
This interval is narrower than each filter's own, but it includes 0. The old filter wins in <<np.mean(gains < 0):.0%>> of the resamples, and the interval cuts off only the lowest <<"2.5%">>.
So *the new filter leads, but the lead could come from chance*. That does not mean "equally good". This test set is too small to tell.
"""

# %% [markdown] exercise="read_the_difference"
# ### Your turn: which study is convincing?

# %%
quiz("q11_paired")

# %% [markdown]
r"""
## Does <<"0.91">> beat <<"0.89">>?

Back to the opening question. We invent the details: in every <<100>> cases, both models are right on <<85>> and both are wrong on <<5>>. Only the new one is right on <<6>>, and only the old one on <<4>>.
We try two sizes of test set. `versus=` makes the interval a paired one.
"""

# %%
leads = {}
for hundreds in [2, 50]:
    counts = hundreds * np.array([85, 5, 6, 4])
    new_answers, old_answers = np.repeat([1, 0, 1, 0], counts), np.repeat([1, 0, 0, 1], counts)
    truth = np.ones(100 * hundreds)  # so that an answer of 1 is right
    ends = metrics.bootstrap_interval(metrics.accuracy, truth, new_answers, versus=old_answers)
    leads[f"{len(truth):,} test cases"] = (0.91 - 0.89, *ends)

# %%
plots.intervals(
    leads,
    marks={"no difference": 0},
    title="The same two scores convince only on the larger test set",
    x_label="accuracy of the new model minus that of the old",
)

# %% tags=["build-only"]
few, many = leads.values()
assert (new_answers.mean(), old_answers.mean()) == (0.91, 0.89) and few[1] < 0 < many[1]

# %% [markdown] tags=["slide"]
r"""
# <<"0.91">> beats <<"0.89">> only with enough cases

@output

@notes
Both invented test sets give the same two scores. The models disagree on one case in ten. Ask what the team should do after each test.
After the small one, collect more test cases. After the large one, ask whether a gain of <<many[1]:.2f>> to <<many[2]:.2f>> is worth a month of work.
"""

# %% [markdown]
r"""
With <<"200">> cases, the lead is only <<2 * (6 - 4):w>> more right answers, and the new model could even be worse. The team should collect more test cases before it spends a month.
With <<len(truth):,>>, the whole interval is above 0. The gain is probably <<many[1]:.2f>> to <<many[2]:.2f>>, and the team can ask whether that is worth a month.

So the two scores alone cannot answer. You also need the number of cases, and how often the models disagree.
"""

# %% [markdown]
r"""
## The best of many tries

An interval assumes that you chose the model *before* the test. What if the test chose it?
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

Each score is skill plus luck. When you pick the highest score, you also pick the best luck, and luck does not come again. So measure a winner again on new data. The same holds when you try many thresholds.
"""

# %%
quiz("q11_best_of_many")

# %% [markdown]
r"""
## Takeaways

- A score is an estimate. Give it an interval: Wilson for a proportion, and the bootstrap for other metrics.
- The bootstrap works because the test set is a small copy of all the cases. If rows belong together, resample them together.
- To compare two models, put the interval on their difference, on the same cases.
- Data that chose a model cannot also judge it.
- No interval covers future data that is different from yours.

You can now judge Case 3 of the [case files](17_case_files.ipynb).
"""

# %% [markdown] tags=["onward"]

# %% [markdown] tags=["slide"]
r"""
# Takeaways: give every score an interval

- **Wilson** for a proportion, and the **bootstrap** for other metrics.
- Rows that belong together are resampled **together**.
- Compare models on the **same cases**.
- Use the test data **once**.

@notes
Ask what a claim that one model is better must show. We need an interval for the difference, on the same cases, from data that chose neither model.
No interval covers future data that differs from the test data.
"""

# %% [markdown] tags=["divider"]
r"""
## Going further

@time
"""

# %% [markdown]
r"""
### The p-value

Papers often report a comparison in another way. We show it for accuracy, not for F1. Go back to the two spam filters, and count the messages on which only one is right.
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
That share is the **p-value**: how often equally good models would differ at least this much. By custom, a difference is called **statistically significant** when its p-value is below <<"0.05">>. Our p-value is above that.
A p-value is not the probability that the models are equal, and it does not give the size of the gain. So prefer the interval.
"""

# %% [markdown]
r"""
### Test the bootstrap

The share of intervals that really contain the true value is the **coverage**. It should be <<"95%">>. To measure it, we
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
For <<81>> successes in <<263>> trials, the interval is **<<metrics.wilson_interval(81, 263).low:.4f>> to <<metrics.wilson_interval(81, 263).high:.4f>>**. Newcombe (see Sources) published the same ends for these counts.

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
    points={f"{n} cases: ± {margins[n]:.3f}": (n, margins[n]) for n in [100, 400, 1600]},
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

Many books do: they report $s \pm \text{margin}$. This is the **Wald interval**. We measure the coverage of both methods with <<30>> trials, for many true values.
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
- The data: Pray and others (2021); Davis (1991); Almeida, Gómez Hidalgo and Yamakami (2011); De Cock (2011).
"""

# %% [markdown] teaches="accuracy" part="Classification: predicting a group" short_path=true
r"""
# 01 · Accuracy: how often is the model right?

A company offers your clinic a test for a rare illness. It gives the right answer for <<95>> people
in every <<100>>. Would you buy it? This lesson shows what to ask the company first.

@time

**You will be able to** compute accuracy, and compare it with a guess that takes no skill. In the second sitting, you
test a real model on cases that it has not seen.

To run a cell of code, click on it, hold **Shift** and press **Enter**. Run the cells in order.
"""

# %% [markdown] tags=["slide"]
r"""
# Would you buy this test?

It is right for **<<95>> people in every <<100>>**.

@notes
The test is invented, and looks for a rare illness. Ask for a show of hands, and write the count on the board.
Do not answer yet: later slides show that a test can score this and find nobody.
"""

# %%
import numpy as np

from course_lib import check, datasets, hint, metrics, plots, quiz, solution

# %% [markdown]
r"""
## Eight photos

A **model** is a rule that is learned from examples. This invented one names the animal in a photo. Each photo is a **case**, and each kind of animal is a **class**. A model that chooses a class is a **classifier**.
Each case has two **labels**: the **truth**, and the model's **prediction**. Run `plots` code, but do not study it: it only draws.
"""

# %%
animal = ["cat", "cow", "cow", "mouse", "cat", "cow", "mouse", "cat"]
guess = ["cat", "cow", "cat", "mouse", "cat", "cow", "cow", "cat"]
plots.cases(animal, guess, faces="🐱🐮🐮🐭🐱🐮🐭🐱", title="Six of the eight answers are right")

# %% tags=["build-only"]
right = np.sum(np.array(animal) == guess)
assert (right, len(animal)) == (6, 8)

# %% [markdown] tags=["slide"]
r"""
# Compare each prediction with the truth

@output

@notes
Each column is one invented photo, with its truth and the model's prediction. Ask which answers are wrong. A
cow was called a cat, and a mouse was called a cow.
"""

# %% [markdown]
r"""
**Accuracy** is the share of the predictions that are right. A **share** is a part divided by the whole, so it lies between 0 and 1.
Accuracy is our first **metric**: a rule that turns a model's answers into one number.

$$\text{accuracy} = \frac{\text{right predictions}}{\text{all predictions}} = \frac{<<right>>}{<<len(animal)>>} = <<right / len(animal)>>$$
"""

# %% [markdown] tags=["slide"]
r"""
# Accuracy is the share that is right

$$\text{accuracy} = \frac{\text{right predictions}}{\text{all predictions}} = \frac{<<right>>}{<<len(animal)>>} = <<right / len(animal)>>$$

@notes
Ask for the lowest and the highest possible accuracy. They are 0 and 1, for any number of classes.
"""

# %% [markdown] exercise="count_correct"
r"""
### Your turn: by eye

Replace the three dots with your answer, and run the cell. For help, delete the `#` before `hint` in the cell under it, and run that.
"""

# %% [markdown]
r"""
## A hundred patients

Back to the clinic. We write 1 for ill and 0 for healthy. `np.array` makes an **array**, which is NumPy's kind of list.
Click your guess, run the code, and then open the explanation.
"""

# %% [markdown] guess="C"
r"""
Of <<100>> patients, <<5:w>> are ill. A test is right about <<95>> patients. What is the smallest number of ill people that it could have found?

- All five
- Four
- None

@notes
The patients are invented, and this is the company's test. Its five mistakes can be exactly the five ill people.
"""

# %%
ill = np.array([1] * 5 + [0] * 95)
company = np.array([0] * 100)  # always answers "healthy"
careful = np.array([1] * 13 + [0] * 87)  # a second invented test
print("Accuracies:", metrics.accuracy(ill, company), metrics.accuracy(ill, careful))

# %%
plots.crowd(
    {
        "The company's test": metrics.confusion_counts(ill, company),
        "The careful test": metrics.confusion_counts(ill, careful),
    },
    names=("healthy", "ill"),
    boxes=("Test says healthy", "Test says ill"),
    abbreviations=False,
    title="The test with the higher accuracy finds nobody",
)

# %% [markdown] tags=["slide"]
r"""
# Always "healthy" scores <<metrics.accuracy(ill, company)>>

@output

@notes
The company's test is on the left. Point at its empty box. Ask why the careful test has the lower accuracy. It finds all
<<ill.sum():w>> ill people, but it is wrong about <<np.sum(careful != ill):w>> healthy ones, and every person counts once.
"""

# %% tags=["build-only"]
assert metrics.accuracy(ill, company) == np.mean(ill == 0) > metrics.accuracy(ill, careful)
assert company.sum() == 0 and careful[ill == 1].all()

# %% [markdown] tags=["reveal"]
r"""
The company's test calls everybody healthy. It is wrong only about the <<ill.sum():w>> ill people, so it scores **<<metrics.accuracy(ill, company)>>**.
The careful test finds them all. But it is wrong about <<np.sum(careful != ill):w>> healthy people, so it scores less.
"""

# %% [markdown]
r"""
Why does the useless test win? Accuracy gives one point for each person. The healthy people hold <<95>> of the points, and the ill
people only <<5:w>>. So the score says a lot about the large class, and almost nothing about the people we wanted to find.
Classes of such different sizes are called **imbalanced**.

## Compared with what?

So ask what you could score with no skill at all. That score is the **baseline**. For accuracy, it is the score of always answering with the most common
class, the **majority class**. In the clinic, the baseline is <<np.mean(ill == 0)>>: the company sells what you could have for free.
The careful test is below the baseline, and still useful. So accuracy alone cannot choose between them.

Also ask where the score was measured. A model may only remember the examples that it learned from. A fair score comes from
**held-out** cases, which it has never seen.

Run the next cell, and click an answer.
"""

# %% [markdown] tags=["slide"]
r"""
# Read every score next to its baseline

The **baseline** always answers with the most common class.

The company's test: <<metrics.accuracy(ill, company)>>. The baseline: <<np.mean(ill == 0)>>.

@step
A fair score comes from **held-out** cases, which the model did not learn from.

@notes
Ask what a test needs in order to score the baseline. It needs nothing: a card that says "healthy" will do.
The careful test is below the baseline and still useful, so accuracy alone cannot choose here.
"""

# %%
quiz("q01_baseline")

# %% [markdown]
r"""
## What to remember

- Accuracy is the share of the predictions that are right.
- When one class is rare, a model can miss all of it and still score high. Compare the score with the baseline.
- Do not buy the test yet. First ask: how many people were ill, and how many of those did it find?
"""

# %% [markdown] tags=["slide"]
r"""
# What to remember

- **Accuracy** is the share that is right.
- When one class is rare, a useless model can score high.
- Always compare with the **baseline**.

@notes
Ask again who would buy the test, and what they would ask the company. How many people were ill, and how many of those did it find?
"""

# %% [markdown] tags=["stop"]
r"""
It tests real models, and shows how a perfect score can hide a bad one.
"""

# %% [markdown]
r"""
## Accuracy in code

Comparing two arrays, as in `ill == careful`, gives a **mask**: an array with `True` or `False` for each case. Python counts `True` as 1 and
`False` as 0. So `np.sum` of a mask says how many, and `np.mean` says what share.
"""

# %% [markdown] tags=["slide"]
r"""
# In code, accuracy is the mean of a mask

`y_true == y_pred` gives True or False for each case.

@step
True counts as 1, so `np.mean(y_true == y_pred)` is the share that is right.

@notes
Write a short row of truths and one of predictions on the board. Ask for the mask, then for its sum, then for its mean.
"""

# %% [markdown]
r"""
### Your turn: in code

Write accuracy as a function. By custom, the truth is called `y_true` and comes first, and the
predictions are called `y_pred`. Both are NumPy arrays of the same length. Use a mask or a loop, not a ready-made metric.
"""


# %% answer="accuracy"
def accuracy(y_true, y_pred):
    ### BEGIN SOLUTION
    return np.mean(y_true == y_pred)
    ### END SOLUTION


# %%
quiz("q01_what_counts")

# %% [markdown]
r"""
### Your turn: the baseline

Write a function that returns the accuracy of always answering with the majority class. `y_true`
holds 0s and 1s, and either of them can be the majority.
"""


# %% answer="majority_baseline"
def majority_baseline(y_true):
    ### BEGIN SOLUTION
    share_positive = np.mean(y_true)
    return max(share_positive, 1 - share_positive)
    ### END SOLUTION


# %% [markdown]
r"""
## Real flowers

The iris data holds <<"150">> flowers, in equal numbers from three species. The model may look at four measurements of each flower: its **features**.
"""

# %%
from sklearn.datasets import load_iris

iris = load_iris(as_frame=True)
flowers = iris.data  # a DataFrame of the features
species = iris.target_names[iris.target]  # the truth: turns each 0, 1 or 2 into a name

# %% tags=["build-only"]
assert np.unique(species, return_counts=True)[1].tolist() == [50, 50, 50]

# %% [markdown]
r"""
Our model is a small **decision tree**. It asks yes-or-no questions, such as "is the petal narrow?", and then names a species. Its **depth** is
the most questions that it may ask about one flower. `fit` **trains** the tree: it chooses the
questions from examples. `random_state=0` fixes its random choices.
"""

# %%
from sklearn.metrics import accuracy_score
from sklearn.tree import DecisionTreeClassifier

tree = DecisionTreeClassifier(max_depth=3, random_state=0).fit(flowers, species)
training_accuracy = accuracy_score(species, tree.predict(flowers))
print(f"Accuracy on the training data: {training_accuracy:.4f}")

# %%
mistakes = np.sum(tree.predict(flowers) != species)
plots.decision_regions(
    tree,
    flowers,
    species,
    x="petal length (cm)",
    y="petal width (cm)",
    title=f"The tree gets {mistakes} of {len(flowers)} training flowers wrong (ringed)",
)

# %% [markdown] tags=["slide"]
r"""
# A small tree scores <<training_accuracy:.4f>> on its training data

@output

@notes
Each mark is an iris flower, and the tree gives one answer in each shaded region. Point at the <<mistakes:w>>
ringed flowers, which it gets wrong. Ask whether this score is fair. It is not, because the tree learned from
these same flowers.
"""

# %% tags=["build-only"]
asked_about = set(flowers.columns[tree.feature_importances_ > 0])
assert asked_about == {"petal length (cm)", "petal width (cm)"}

# %% [markdown]
r"""
Each shaded region gets one answer. The <<mistakes:w>> flowers with a ring lie in the region of another species. So the accuracy is
<<len(flowers) - mistakes>> / <<len(flowers)>> = **<<training_accuracy:.4f>>**. The baseline is one third.

## A test on new cases

But we scored the tree on its **training data**, the flowers that it learned from. That is like an exam with the same questions
as the homework: a student who only remembers the answers gets full marks too.

So we **hold out** some cases, called the **test data**. `train_test_split` shuffles the rows and holds out a quarter. This is one **split**,
and a number called the **seed** fixes its shuffle. We try <<200>> seeds. A model's `score` is its accuracy.
"""

# %%
from sklearn.model_selection import train_test_split

on_test = []
for seed in range(200):
    train_x, test_x, train_y, test_y = train_test_split(flowers, species, random_state=seed)
    on_test.append(tree.fit(train_x, train_y).score(test_x, test_y))
print(f"On new flowers: mean {np.mean(on_test):.2f}, from {min(on_test):.2f} to {max(on_test):.2f}")

# %% [markdown] tags=["slide"]
r"""
# A fair test uses new cases

**Train** on three quarters of the flowers. **Hold out** the rest, and score on those.

In <<len(on_test)>> random **splits**:

@output

@notes
Ask why the score moves so much. A test has only <<len(test_y)>> flowers, so one split can be lucky.
"""

# %% tags=["build-only"]
assert 2 / 3 < np.mean(on_test) < training_accuracy and max(on_test) - min(on_test) > 0.1

# %% [markdown]
r"""
On average, new flowers score a little lower. With only <<len(test_y)>> flowers in a test, one split can be lucky or unlucky.

## A tree that remembers

Now we predict whether a real loan goes bad (is not paid back), from numbers such as income. A tree with no limit on its depth is called **unpruned**.
"""

# %% [markdown] tags=["slide"]
r"""
# Will this loan go bad?

A tree asks about income, debt and other numbers, from real loans.

An **unpruned** tree may ask any number of questions.

@notes
Ask for the baseline. It calls every loan good, because most loans are.
"""

# %% [markdown] guess="C"
r"""
An unpruned tree is right about every loan in its training data. How does it do on new loans?

- Far better than the baseline
- A little better than the baseline
- Worse than the baseline

@notes
The tree predicts whether a loan goes bad, and may ask any number of questions. The baseline calls every loan good.
"""

# %%
loans = datasets.loans().dropna().select_dtypes("number")  # complete rows, and columns of numbers
bad = loans.pop("bad")  # takes the truth out of the table
train_x, test_x, train_y, test_y = train_test_split(loans, bad, random_state=0)

depths = range(1, 26)
trees = [DecisionTreeClassifier(max_depth=d, random_state=0).fit(train_x, train_y) for d in depths]
on_training = [each.score(train_x, train_y) for each in trees]
on_new = [each.score(test_x, test_y) for each in trees]
baseline = [np.mean(test_y == 0)] * len(depths)

# %%
plots.lines(
    depths,
    {"training loans": on_training, "new loans": on_new, "baseline": baseline},
    title="Deep trees get better on old loans, and worse on new ones",
    x_label="depth of the tree",
    y_label="accuracy",
)

# %% [markdown] tags=["slide"]
r"""
# A perfect training score can hide a bad model

@output

@notes
Ask which tree the top line would choose, and which the room would use. The deepest scores 1 in training, and <<on_new[-1]:.2f>> on new loans.
The baseline is <<baseline[0]:.2f>>. Its late questions describe single borrowers. This is called overfitting.
"""

# %% tags=["build-only"]
assert trees[-1].get_depth() < depths[-1] and on_training[-1] == 1
assert on_new[-1] < baseline[0] < on_new[2]
margins = []  # The same holds on average over other splits.
for seed in range(20):
    a, b, c, d = train_test_split(loans, bad, random_state=seed)
    fitted = [DecisionTreeClassifier(max_depth=n, random_state=0).fit(a, c) for n in (3, None)]
    margins.append([each.score(b, d) - np.mean(d == 0) for each in fitted])
assert np.mean(margins, axis=0)[0] > 0.01 and np.mean(margins, axis=0)[1] < -0.01

# %% [markdown] tags=["reveal"]
r"""
On new loans, the deepest tree scores <<on_new[-1]:.2f>>, below the baseline of <<baseline[0]:.2f>>. A tree of depth three scores <<on_new[2]:.2f>>.

A tree's first questions are chosen from thousands of loans, so they find patterns that hold for many people. Each further question is chosen from
fewer loans, until it only describes the luck of one or two borrowers. New borrowers do not share that luck.

Learning details that do not hold for new cases is called **overfitting**. The training score cannot show it: that line only rises.
"""

# %%
quiz("q01_training_score")

# %% [markdown]
r"""
## Takeaways

- Score a model on held-out data. A model can be perfect on its training data and useless on new cases, and one small split can be lucky.
- Put every score next to a baseline. With imbalanced classes, a useless model can have high accuracy.
- Accuracy treats all mistakes alike. It suits classes of similar size whose mistakes cost about the same.
"""

# %% [markdown] tags=["onward"]

# %% [markdown] tags=["slide"]
r"""
# Takeaways: three questions for an accuracy

1. Was it measured on **held-out** data?
2. What is the **baseline**?
3. Do all mistakes **cost the same**?

@notes
Ask the three questions about the company's test. Its baseline is <<np.mean(ill == 0)>>, the same as its score. A
missed illness also costs more than a needless worry, and accuracy counts them alike.
"""

# %% [markdown] tags=["sources"]
r"""
## Sources

- The flowers were measured by Edgar Anderson, and published in R. A. Fisher (1936), "The use of
  multiple measurements in taxonomic problems", *Annals of Eugenics* 7. We use scikit-learn's copy.
- The example of the small tree, scored on its training data, comes from a Korean blog post, "지도 학습 모형 성능 지표에 대해서 알아보자 with Python".
  We do not know its author.
- The loans are `credit_data`, from the R package `modeldata`.
- The photos and the clinic are invented.
"""

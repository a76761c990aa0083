# %% [markdown] teaches="accuracy" part="Classification: predicting a group" short_path=true
r"""
# 01 · Accuracy: how often is the model right?

A company offers your clinic a test for a rare illness. It gives the right answer for <<95>> people
in every <<100>>. Would you buy it? This lesson shows what to ask the company first.

@time

**You will be able to** compute accuracy, measure it on cases that the model has not seen, and
compare it with a guess that takes no skill.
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
import pandas as pd

from course_lib import check, hint, metrics, plots, quiz, solution

# %% [markdown]
r"""
## Eight photos

A **classifier** (분류기) is a model that puts each case into a group. The groups are the **classes**, and the
name of a class is a **label** (레이블). Our first classifier looks at a photo and names the animal.

Each case has two labels: the **truth**, and the model's **prediction**. Here are eight invented cases.
The course's `plots` draws the pictures. You do not need to study the calls to it.
"""

# %%
animal = np.array(["cat", "dog", "dog", "bird", "cat", "dog", "bird", "cat"])
guess = np.array(["cat", "dog", "cat", "bird", "cat", "dog", "dog", "cat"])

plots.cases(animal, guess, title=f"The model is right on {np.sum(animal == guess)} of 8 photos")

# %% [markdown] tags=["slide"]
r"""
# Compare each prediction with the truth

@output

@notes
Each column is one invented photo, with its truth and the model's prediction. Ask which photos are wrong. A
dog was called a cat, and a bird was called a dog.
"""

# %% [markdown]
r"""
The two labels agree in <<np.sum(animal == guess):w>> columns of the picture.

**Accuracy** (정확도, also 정분류율) is the share of the cases in which the prediction is right.

$$\text{accuracy} = \frac{\text{right predictions}}{\text{all predictions}} = \frac{<<np.sum(animal == guess)>>}{<<len(animal)>>} = <<np.mean(animal == guess)>>$$

It runs from 0 (never right) to 1 (always right). It works for any number of classes.
"""

# %% [markdown] tags=["slide"]
r"""
# Accuracy is the share that is right

$$\text{accuracy} = \frac{\text{right predictions}}{\text{all predictions}} = \frac{<<np.sum(animal == guess)>>}{<<len(animal)>>} = <<np.mean(animal == guess)>>$$

@notes
Point at the top: <<np.sum(animal == guess):w>> photos were right. Ask for the lowest and the highest possible
accuracy. They are 0 and 1, for any number of classes.
"""

# %% [markdown] exercise="count_correct"
# ### Your turn: by eye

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
The mean of a mask is its share of `True`. The scikit-learn library and the course's own `metrics` give the same number.
"""

# %%
from sklearn.metrics import accuracy_score

print("NumPy:       ", np.mean(animal == guess))
print("scikit-learn:", accuracy_score(animal, guess))
print("course_lib:  ", metrics.accuracy(animal, guess))

# %% [markdown] tags=["slide"]
r"""
# In code, it is the mean of a mask

@code
@output

@notes
Point at the comparison: it gives True or False for each photo. Ask why its mean is the accuracy. True
counts as 1, so the mean is the share that is right. Both libraries give the same number.
"""

# %% [markdown]
r"""
From here on we use `metrics`.
"""

# %% [markdown] tags=["stop"]
r"""
It scores a real model, and then returns to the clinic.
"""

# %% [markdown]
r"""
## Real flowers

The iris data holds <<"150">> flowers, in equal numbers from three species. Each flower has four measurements, such as the width of its petals.
These are its **features** (특성): what the model may look at.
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
Our model is a small **decision tree** (결정 트리, also 의사결정나무). It asks yes-or-no questions, such as "is the petal narrow?", and then names a species. Its **depth** is
the most questions that it may ask about one flower. `fit` **trains** the tree: it chooses the
questions from examples. `random_state=0` fixes its random choices, so that you get the same tree as we did.
"""

# %%
from sklearn.tree import DecisionTreeClassifier

tree = DecisionTreeClassifier(max_depth=3, random_state=0).fit(flowers, species)
training_accuracy = metrics.accuracy(species, tree.predict(flowers))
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
<<len(flowers) - mistakes>> / <<len(flowers)>> = **<<training_accuracy:.4f>>**.

But we scored the tree on its **training data** (훈련 데이터), the same flowers that it learned from.

## A test on new flowers

We want to know how the model does on new flowers. So we **hold out** some: we hide them during
training, and use them only for the score. They are the **test data** (테스트 데이터). `train_test_split` shuffles
the rows and holds out a quarter. This is one **split**. A number called the **seed** (시드) fixes the shuffle.

One split can be lucky, so the next function makes <<200>>. It returns a table with the two scores of each split.
"""

# %% [markdown] tags=["slide"]
r"""
# A fair test uses new cases

**Train** on three quarters of the flowers.

**Hold out** the rest as **test data**, and score on those.

We repeat this with many random **splits**.

@notes
To hold out means to hide some flowers during training. Ask why one split is not enough. Its test data is small, so it can be lucky.
"""

# %%
from sklearn.model_selection import train_test_split


def scores_of_splits(depth):
    rows = []
    for seed in range(200):
        # x is the features, and y is the truth
        train_x, test_x, train_y, test_y = train_test_split(flowers, species, random_state=seed)
        model = DecisionTreeClassifier(max_depth=depth, random_state=0).fit(train_x, train_y)
        on_training = metrics.accuracy(train_y, model.predict(train_x))
        on_test = metrics.accuracy(test_y, model.predict(test_x))
        rows.append({"training": on_training, "test": on_test})
    return pd.DataFrame(rows)


small_tree = scores_of_splits(depth=3)

# %%
train_mean, test_mean = small_tree.mean()  # the mean of each column
plots.histograms(
    {"On the training data": small_tree["training"], "On the test data": small_tree["test"]},
    title=f"Mean accuracy falls from {train_mean:.3f} to {test_mean:.3f} on new flowers",
    x_label="accuracy",
    y_label="splits",
    bins=np.arange(0.845, 1.01, 0.01),
)

# %% [markdown] tags=["slide"]
r"""
# On new cases the score is usually lower, and it varies

@output

@notes
We split the flowers <<len(small_tree)>> times, and each bar counts splits. Point at the lower panel, which is
wider. Ask whether a test score can beat its training score. It did in
<<np.mean(small_tree["test"] > small_tree["training"]):.0%>> of the splits.
"""

# %% tags=["build-only"]
assert np.mean(small_tree["test"] < small_tree["training"]) > 0.5 and test_mean < train_mean
assert small_tree.min().min() > 0.845 and small_tree["test"].max() == 1  # all inside the bins

# %% [markdown]
r"""
The height of a bar is the number of splits that gave that score. The test scores are lower on
average, and they spread from <<small_tree["test"].min():.2f>> to <<small_tree["test"].max():.0f>>. In
<<np.mean(small_tree["test"] > small_tree["training"]):.0%>> of the splits, the test score was the higher one.

With `depth=None`, a tree may ask any number of questions. Such a tree is called **unpruned**.
"""

# %% [markdown] guess="B"
r"""
An unpruned tree scores 1 on its training flowers. On new flowers, how does it compare with the small tree?

- It is much better
- It is about the same
- It is much worse

@notes
An unpruned tree may ask any number of questions. The small tree scored <<test_mean:.3f>> on new flowers. Ask one voter from each side for a reason.
"""

# %%
unpruned = scores_of_splits(depth=None)
pd.DataFrame({"small tree": small_tree.mean(), "unpruned tree": unpruned.mean()}).round(3)

# %% [markdown] tags=["slide"]
r"""
# A perfect training score gains almost nothing on new flowers

The **unpruned** tree may ask any number of questions.

@output

@notes
Point at the training score of 1. Ask whether the unpruned tree is much better on new flowers. It is not: it
scores <<unpruned["test"].mean():.3f>>, against <<test_mean:.3f>>. Learning details that do not hold for new cases is
called overfitting.
"""

# %% tags=["build-only"]
assert unpruned["training"].min() == 1
assert abs(unpruned["test"].mean() - test_mean) < 0.01

# %% [markdown] tags=["reveal"]
r"""
On new flowers it scores <<unpruned["test"].mean():.3f>>, and the small tree <<test_mean:.3f>>. Its extra questions help on the training flowers, but hardly on new ones.
Learning details that do not hold for new cases is called **overfitting** (과대적합, also 과적합). Here it
only makes the training score look too good. On other data it can make the model worse.
"""

# %%
quiz("q01_training_score")

# %% [markdown]
r"""
## Back to the clinic

Of <<100>> invented patients, <<5:w>> are ill. We write 1 for ill and 0 for healthy.
The class that we look for is called **positive** (양성), and the other one **negative** (음성).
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
company = np.array([0] * 100)
careful = np.array([1] * 13 + [0] * 87)

accuracies = [metrics.accuracy(ill, company), metrics.accuracy(ill, careful)]
found = [np.sum(company[ill == 1]), np.sum(careful[ill == 1])]
table = pd.DataFrame({"accuracy": accuracies, "ill people found": found}, ["company", "careful"])
plots.bars(table, title="The test with the higher accuracy finds nobody")

# %% [markdown] tags=["slide"]
r"""
# Always "negative" scores <<accuracies[0]>>

@output

@notes
This is the test from the opening question. Point at the right panel: it finds nobody. Ask why the careful test has
the lower accuracy. It finds all <<ill.sum():w>> ill people, but it is wrong about
<<np.sum(careful != ill):w>> healthy ones.
"""

# %% tags=["build-only"]
assert table["accuracy"].idxmax() == "company" and accuracies[0] == 0.95
assert list(table["ill people found"]) == [0, ill.sum()]

# %% [markdown] tags=["reveal"]
r"""
The company's test always answers "negative". It scores **<<accuracies[0]>>**, and finds nobody.
The invented "careful" test finds all the ill people. But it is wrong about <<np.sum(careful != ill):w>> healthy people, so its accuracy is lower.

When one class is much larger than the other, the classes are **imbalanced** (클래스 불균형). Accuracy counts every case equally,
so the large class decides most of the score.
"""

# %% [markdown]
r"""
## Compared with what?

Never read a score alone. Put it next to a **baseline** (기준선, also 베이스라인): the score of a guess that takes no skill.
For accuracy, the baseline is always to answer with the most common class, the **majority class** (다수 클래스).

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
The three iris species are equally common, so any fixed answer is right for a third of the flowers.
"""

# %%
iris_baseline = np.mean(species == "setosa")

print(f"Small tree, new flowers: {test_mean:.2f}, baseline {iris_baseline:.2f}")
print(f"The company's test:      {accuracies[0]:.2f}, baseline {np.mean(ill == 0):.2f}")

# %% [markdown] tags=["slide"]
r"""
# Read every score next to its baseline

The **baseline** always answers with the most common class.

@output

@notes
The two scores are nearly equal, so point at the baselines. Ask which model has learned something. The tree
has: it is far above <<iris_baseline:.2f>>. The company's test only equals its baseline.
"""

# %% tags=["build-only"]
assert abs(test_mean - accuracies[0]) < 0.02 and test_mean > 2 * iris_baseline
assert accuracies[0] == np.mean(ill == 0)

# %% [markdown]
r"""
The two accuracies are nearly equal. The tree is far above its baseline, so it has learned something.
The company's test only equals its baseline. So ask the company: how many of the people were ill, and how many of those did the test find?
"""

# %%
quiz("q01_baseline")

# %% [markdown]
r"""
## Takeaways

- Accuracy is the share of predictions that are right. It is easy to explain, and it works for any number of classes.
- Score a model on held-out data. A model can memorise its training data, and one small split can be lucky.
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
Ask the three questions about the company's test. Its baseline is <<accuracies[0]>>, the same as its score. A
missed illness also costs more than a needless worry, and accuracy counts them alike.
"""

# %% [markdown] tags=["sources"]
r"""
## Sources

- The flowers were measured by Edgar Anderson, and published in R. A. Fisher (1936), "The use of
  multiple measurements in taxonomic problems", *Annals of Eugenics* 7. We use scikit-learn's copy.
- The example of the small tree, scored on its training data, comes from a Korean blog post, "지도 학습 모형 성능 지표에 대해서 알아보자 with Python".
  We do not know its author.
- The photos and the clinic are invented.
"""

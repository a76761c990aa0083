# %% [markdown] teaches="confusion_matrix" needs="01" short_path=true
r"""
# 02 · The confusion matrix: which mistakes does it make?

An airport tests travellers for COVID-19. The test can go wrong in two ways. It can send a healthy
person into isolation, or it can let an infected person board the plane. Accuracy counts both alike.

@time

**You will be able to** sort cases into four outcomes, and read a confusion matrix. In the second sitting, you
build one in code, and read other people's layouts.
"""

# %% [markdown] tags=["slide"]
r"""
# A test can be wrong in two ways

A healthy traveller is sent into isolation.

An infected traveller boards the plane.

@step
Accuracy calls each of them **one mistake**.

@notes
An airport tests travellers for COVID-19. Ask which mistake is worse, and for whom. There is no single answer:
one harms the traveller, and the other harms the people on the plane. So we count them apart.
"""

# %%
import numpy as np

from course_lib import check, hint, metrics, plots, quiz, solution, widgets

# %% [markdown]
r"""
## Four outcomes

The class that we look for is called **positive**, and we write it as 1. Here that is "infected": positive does not mean good. The other class is
**negative**, or 0. A test that answers 1 **flags** the person, or raises an alarm. One that answers 0 **clears** them.

Each answer can be right or wrong, which gives four outcomes.

| Truth | Prediction | Outcome | In plain words |
|---|---|---|---|
| 1 | 1 | **true positive, TP** | found |
| 0 | 1 | **false positive, FP** | a false alarm |
| 1 | 0 | **false negative, FN** | missed |
| 0 | 0 | **true negative, TN** | rightly cleared |

Read the second word first: it is *what the test said*. The first word says *whether that was right*. So a false negative is an infected person.
The test said "negative", and that was false.
"""

# %% [markdown] tags=["slide"]
r"""
# Read the second word first

**false negative**

@step
The model said *negative* …

@step
… and that was *false*. The person is infected.

@notes
Positive means infected here. Before the first step, ask whether this person is infected. They are: the test
missed them. Then ask about a false positive, which is a healthy person who was called infected.
"""

# %%
quiz("q02_false_negative")

# %% [markdown]
r"""
## Ten travellers

Ten travellers use an invented kit (a small test). A laboratory gives the truth. Circles are infected people.
"""

# %%
infected = np.array([0, 1, 1, 1, 1, 1, 1, 0, 1, 0])
kit_says = np.array([0, 1, 1, 1, 1, 1, 1, 1, 0, 1])

plots.cases(infected, kit_says, title="The kit raises two false alarms and misses one infection")

# %% [markdown] tags=["slide"]
r"""
# Every case has one of four outcomes

@output

TP: true positive · FP: false positive · FN: false negative · TN: true negative

@notes
Each column is one invented traveller, and 1 means infected. Ask the room to count each outcome aloud. There
are <<metrics.confusion_counts(infected, kit_says).tp:w>> true positives, two false positives, one false
negative and one true negative.
"""

# %% tags=["build-only"]
kit = metrics.confusion_counts(infected, kit_says)
assert (kit.fp, kit.fn) == (2, 1)
assert metrics.accuracy(infected, kit_says) == np.mean(infected) > 0.5

# %% [markdown]
r"""
Now sort the travellers into a table, with a row for each truth and a column for each prediction. This is the **confusion matrix**. It shows
which class the test confuses with which.
"""

# %% name="kit_matrix"
names = ("healthy", "infected")
plots.confusion(infected, {"The kit": kit_says}, names=names, title="Four outcomes, four counts")

# %% [markdown] tags=["slide"]
r"""
# Four counts make the confusion matrix

@output

@notes
A row is a true class, and a column is an answer. Ask how many people are infected, and how many the kit
called infected. The bottom row holds <<kit.tp + kit.fn:w>>, and the right column holds <<kit.tp + kit.fp:w>>.
"""

# %% [markdown]
r"""
We get **TN <<kit.tn>>, FP <<kit.fp>>, FN <<kit.fn>> and TP <<kit.tp>>**. The bottom **row** holds all <<kit.tp + kit.fn:w>> infected people. The right-hand **column**
holds all <<kit.tp + kit.fp:w>> flagged people. So FN = <<kit.tp + kit.fn>> − TP, FP = <<kit.tp + kit.fp>> − TP, and TN is everybody else.

The **diagonal**, from top left to bottom right, holds the right answers. So it gives the accuracy:

$$\text{accuracy} = \frac{TP + TN}{TP + FP + FN + TN} = \frac{<<kit.tp>> + <<kit.tn>>}{<<len(infected)>>} = \mathbf{<<metrics.accuracy(infected, kit_says)>>}$$

Most of these travellers are infected, so the baseline flags everybody. It also scores <<np.mean(infected)>>.
"""

# %% [markdown] tags=["slide"]
r"""
# Accuracy is the diagonal's share

$$\frac{TP + TN}{\text{all}} = \frac{<<kit.tp>> + <<kit.tn>>}{<<len(infected)>>}$$

The accuracy is **<<metrics.accuracy(infected, kit_says)>>**.

@output kit_matrix

@notes
Point at TP and TN, the two kinds of right answer. Ask what a kit scores if it calls everybody infected. It
also scores <<np.mean(infected)>>, so this kit only equals the baseline.
"""

# %% [markdown] exercise="tally_by_eye"
# ### Your turn: by eye

# %% [markdown]
r"""
## Two more kits
"""

# %% [markdown] guess="C"
r"""
Two invented kits both have accuracy <<"0.8">> on the ten travellers. The first misses no infection. How many can the second miss?

- None, like the first
- At most one
- Up to two

@notes
Each kit makes two mistakes. Accuracy does not say which kind they are.
"""

# %%
first = metrics.Counts(tp=7, fp=2, fn=0, tn=1)
second = metrics.Counts(tp=5, fp=0, fn=2, tn=3)
plots.crowd(
    {"First kit": first, "Second kit": second},
    names=names,
    boxes=("On the plane", "In isolation"),
    title="The same accuracy hides opposite mistakes",
)

# %% [markdown] tags=["slide"]
r"""
# Accuracy cannot choose between these kits

@output

@notes
Ask which kit the airport should buy, and why. The first kit isolates <<first.fp:w>> healthy people, and the second puts <<second.fn:w>> infected
ones on the plane. The answer depends on what each mistake costs.
"""

# %% tags=["build-only"]
for each in (first, second):
    assert (each.tp + each.tn, each.tp + each.fn, each.fp + each.tn) == (8, 7, 3)

# %% [markdown] tags=["reveal"]
r"""
The first kit isolates <<first.fp:w>> healthy people. The second puts <<second.fn:w>> infected people on the plane.
Accuracy adds FP and FN together, and a sum cannot tell you its parts. An airport that wants to stop the virus
should take the first kit. Only the matrix shows that.
"""

# %% [markdown]
r"""
## What to remember

- Every case is a TP, FP, FN or TN. A false positive is a false alarm, and a false negative is a miss.
- The matrix counts the two mistakes apart. You must decide which one costs more.
"""

# %% [markdown] tags=["slide"]
r"""
# What to remember

- A **false positive** is a false alarm.
- A **false negative** is a miss.
- The matrix counts them apart. **You** decide which costs more.

@notes
Ask for one task in which a miss is worse, and one in which a false alarm is worse. A smoke alarm and a spam filter are examples.
"""

# %% [markdown] tags=["stop"]
r"""
It builds the matrix in code, and shows two ways to misread one.
"""

# %% [markdown]
r"""
## The four counts in code

Each outcome is two conditions: one on the truth, and one on the prediction. `&` joins two masks, and gives `True` only where both are `True`.
Put round brackets around each comparison. This line counts the misses.
"""

# %%
print(np.sum((infected == 1) & (kit_says == 0)))

# %% [markdown] tags=["slide"]
r"""
# Each count joins two conditions

The misses: truly infected, **and** cleared by the kit.

@code
@output

@notes
These are ten invented travellers, and 1 means infected. Ask what must change to count the false alarms. The 1 and the 0 change places.
"""

# %% [markdown]
r"""
### Your turn: in code

Write a function that returns the four counts in the order `tp, fp, fn, tn`. Both arrays hold 0s and
1s.
Do not use a ready-made confusion matrix.
"""


# %% answer="confusion_counts"
def confusion_counts(y_true, y_pred):
    ### BEGIN SOLUTION
    tp = np.sum((y_true == 1) & (y_pred == 1))
    fp = np.sum((y_true == 0) & (y_pred == 1))
    fn = np.sum((y_true == 1) & (y_pred == 0))
    tn = np.sum((y_true == 0) & (y_pred == 0))
    return tp, fp, fn, tn
    ### END SOLUTION


# %% [markdown]
r"""
## The matrix in scikit-learn
"""

# %% [markdown] guess="A"
r"""
A colleague reads the top left cell of scikit-learn's matrix as TP. The kit found <<kit.tp:w>> infections. How many does the colleague report?

- One
- Six
- None, because Python gives an error

@notes
Many books put TP at the top left. scikit-learn puts TN there, and Python cannot know what the colleague meant.
"""

# %%
from sklearn.metrics import confusion_matrix

matrix = confusion_matrix(infected, kit_says)
print(matrix)

# %% [markdown] tags=["slide"]
r"""
# The top left cell is not always TP

@code
@output

@notes
Ask where the <<kit.tp:w>> infections that the kit found are. They are in the bottom right cell. scikit-learn puts TN first, so the right order is `tn, fp, fn, tp`.
"""

# %% tags=["build-only"]
assert matrix.ravel().tolist() == [kit.tn, kit.fp, kit.fn, kit.tp] == [1, 2, 1, 6]

# %% [markdown] tags=["reveal"]
r"""
scikit-learn sorts the labels, so 0 comes first and the top left cell is TN.
`matrix.ravel()` lists the cells row by row, in the order `tn, fp, fn, tp`.

Many books put TP first, and some put the prediction in the rows. **Read the names of the rows and columns before the numbers.**
"""

# %% [markdown] exercise="read_other_layout"
# ### Your turn: a printed table

# %% [markdown]
r"""
## "Positive" is a choice

The names TP, FP, FN and TN depend on which class you look for. We looked for infected people. An airline could look for *healthy* ones, who may fly.

`metrics.confusion_counts` gives the four counts with their names.
"""

# %%
print("Positive is infected:", metrics.confusion_counts(infected, kit_says, positive=1))
print("Positive is healthy: ", metrics.confusion_counts(infected, kit_says, positive=0))

# %% [markdown] tags=["slide"]
r"""
# "Positive" is your choice

@output

The same people, and the same answers.

@notes
Positive means the class that we look for. Ask what changed between the two lines. TP and TN changed places,
and so did FP and FN. The accuracy is the same in both.
"""

# %% tags=["build-only"]
swapped = metrics.confusion_counts(infected, kit_says, positive=0)
assert (swapped.tp, swapped.fp, swapped.fn, swapped.tn) == (kit.tn, kit.fn, kit.fp, kit.tp)

# %% [markdown]
r"""
Nobody's result has changed, but every name has. The infected traveller on the plane was a false negative: an infection that was missed. For the
airline, the same person is a false positive: wrongly called healthy. So "two false positives" means nothing until you know the positive class.

In statistics, a false positive is also called a **type I error**, and a false negative a **type II error**.
"""

# %%
quiz("q02_positive_class")

# %% [markdown]
r"""
## More than two classes

With more classes, the matrix has one row and one column for each class. The diagonal still holds the right answers.
In lesson 01, a cow was called a cat. That photo goes in the cow row, because the truth is cow, and in the cat column.
"""

# %%
quiz("q02_three_classes")

# %% [markdown]
r"""
## Takeaways

- With two classes, every case is a TP, FP, FN or TN.
- The confusion matrix counts them. A row is a true class, a column is an answer, and the diagonal is right.
- Layouts differ, so read the axes. scikit-learn has the truth in rows, and TN first.
- You choose the positive class. Say which it is.
"""

# %% [markdown] tags=["onward"]

# %% [markdown] tags=["slide"]
r"""
# Takeaways: before you read the numbers

1. Which axis is the **truth**?
2. Which class is **positive**?
3. Which **mistake** costs more?

@notes
Ask the three questions about the airport's matrix. The truth was in the rows, and infected was positive. The
matrix cannot answer the third question: people must decide that.
"""

# %% [markdown] tags=["divider"]
r"""
## Going further

@time
"""

# %% [markdown]
r"""
### Change the answers

Run the next cell, then click a traveller to change the kit's answer. Lessons 03 and 04 explain the shares beside the matrix.

**A question to explore:** however you click, the total of each row stays the same. Why? Can you reach
an accuracy of <<"0.9">> in two ways, once with a miss and once without?
"""

# %%
widgets.confusion(infected, kit_says)

# %% [markdown] tags=["slide"]
r"""
# A changed prediction never changes a row's total

@output

@notes
Let the room call out a traveller, and click on that person. Ask which totals stay the same. The row totals
do, because a click changes the prediction and not the truth. Later lessons explain the shares beside the
matrix.
"""

# %% [markdown] tags=["reveal"]
r"""
A click changes a prediction, never the truth. So a person moves left or right, and stays in their row.
For the second question, clear both healthy people who were flagged, and the miss remains. Or clear only one of them, and flag the missed person.
"""

# %% [markdown]
r"""
### Three classes on real data

We train the small tree of lesson 01 on one half of the iris flowers, and test it on the other half. `stratify` gives both halves the same
mix of species.
"""

# %%
from sklearn.datasets import load_iris
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

iris = load_iris()
species = iris.target_names[iris.target]
train_x, test_x, train_y, test_y = train_test_split(
    iris.data, species, test_size=0.5, stratify=species, random_state=0
)
predicted = (
    DecisionTreeClassifier(max_depth=3, random_state=0).fit(train_x, train_y).predict(test_x)
)
print(f"Accuracy on the test data: {metrics.accuracy(test_y, predicted):.2f}")
print(f"Baseline:                  {np.mean(test_y == 'setosa'):.2f}")

# %%
plots.class_matrix(test_y, predicted, title="Every mistake is between versicolor and virginica")

# %% [markdown] tags=["slide"]
r"""
# With more classes, read along a row

@output

@notes
These are held-out iris flowers, and each row is a true species. Ask how many virginica flowers were called
versicolor. The bottom row shows <<np.sum((test_y == "virginica") & (predicted == "versicolor")):w>>, in its
middle cell.
"""

# %% tags=["build-only"]
cells = np.asarray(metrics.confusion_matrix(test_y, predicted))
assert cells[0, 1:].sum() == cells[1:, 0].sum() == 0

# %% [markdown]
r"""
Read along the bottom row. Of the <<cells[2].sum()>> virginica flowers, the tree named <<cells[2, 2]>>
rightly and called <<cells[2, 1]:w>> versicolor. On these flowers, no mistake involves setosa. The accuracy
told us that there are a few mistakes. The matrix tells us where to look for them.
"""

# %% [markdown] tags=["sources"]
r"""
## Sources

- The travellers and the kits are invented. The ten travellers and the answers in `kit_says` come from an untitled Korean
  blog post on precision and recall with COVID kits. We do not know its author.
- The iris flowers: R. A. Fisher (1936), *Annals of Eugenics* 7, from Edgar Anderson's measurements. We use scikit-learn's copy.
"""

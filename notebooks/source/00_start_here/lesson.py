# %% [markdown] teaches="start"
r"""
# 00 · Start here

A model sorts your messages, reads a medical test, or puts a price on a house. Somebody tells you
that it scores very well. Should you trust it?

A **metric** is a rule that turns a model's answers into one number. Each metric asks one question, and
leaves others open. This course shows what each one asks, and where it misleads. You need basic Python, and no statistics.

@time
"""

# %% [markdown] tags=["short-path"]
r"""
## The short path: four hours

Did you come for precision, recall, F1 and R²? **Go to [01 Accuracy](01_accuracy.ipynb) now.** Do lessons 01 to 08, each up to its
first place to stop. You do not need the rest of this page.

If you know some of this already, run `progress().placement()` in `home.ipynb`. It asks a few questions, and tells you which lessons are left.
"""

# %% [markdown] tags=["slide"]
r"""
# Each metric asks one question

| The model gives | We ask |
|---|---|
| a class | Which mistakes, and how many? |
| a number | How large are the errors? |
| either | How sure are we, and which metric fits? |
| either | Was the test fair? |

@notes
A metric turns a model's answers into one number. Ask for a model that gives a class, and one that gives a
number. A spam filter gives a class, and a model of house prices gives a number.
"""

# %% [markdown]
r"""
## I have a model today

A notebook is a column of **cells**. Click on the code below, then hold **Shift** and press **Enter**. Run the cells in order, from the top.
"""

# %%
from course_lib import check, hint, quiz, solution

print("Ready.")

# %% [markdown]
r"""
You need a CSV file with two columns: the right answers, and your model's answers. Use rows that the model did not learn from.
Our example holds a spam filter's answers.
"""

# %%
import pandas as pd

from course_lib import paths, report

file = paths.DATA / "spam_predictions.csv"  # for your own: file = "my_file.csv"
table = pd.read_csv(file)
report(table["is_spam"], table["is_flagged"])  # the right answers, then the model's

# %% [markdown]
r"""
Read the first sentence: it says whether the model beats a guess that takes no skill. The lessons explain the rest.

For your own model, drag your file
into the list of files on the left, beside this notebook. Then change the file name and the two column names. The columns may hold names, or amounts such as prices.

| Your next question | Lesson |
|---|---|
| What are precision, recall and F1? | [03](03_precision_spam.ipynb), [04](04_recall_covid.ipynb), [06](06_f1_score.ipynb) |
| What are MAE and R²? | [07](07_mse_and_mae.ipynb), [08](08_r_squared.ipynb) |
| Could the result be luck? | [11](11_how_sure.ipynb) |
| Which metric should decide? | [12](12_choosing_a_metric.ipynb) |
| Is my score too good to be true? | [13](13_splits_and_leakage.ipynb) |
"""

# %% [markdown] tags=["slide"]
r"""
# Two columns are enough for a first report

`report(truth, prediction)`

Is the model better than a guess?

@notes
The file holds the right answer for each message, and a spam filter's answer. Run this cell in the notebook, and read the
first sentence of the report aloud. Ask which words the room does not know yet. The course explains each of them.
"""

# %% [markdown]
r"""
## The whole course

Take the lessons in order. Each has a problem set, and you can skip every part called "Going further".
"""

# %% [markdown] tags=["contents"]

# %% [markdown]
r"""
Lesson 15 scores a language model's yes-or-no labels, and a model that is used as a judge. It does not score free text.
In the [case files](17_case_files.ipynb), you get somebody else's claim with its code, and decide whether to believe it.

## How feedback works

It rained on three of the last four days. What **share** of the days had rain? A share is a part
divided by the whole. Suppose that you answer `3`.
"""

# %%
check("share", 3)

# %% [markdown] tags=["slide"]
r"""
# A wrong answer gets a reason

Rain on three days of four. What share of the days is that?

@code
@output

@notes
Point at the answer inside `check`: it is a count, and the feedback says so. Ask for the right answer. It is
three quarters, or <<3 / 4>>. Learners can try as often as they like.
"""

# %% [markdown] exercise="share"
r"""
### Your turn

Replace the three dots with your answer, and run the cell. You can try as often as you like.
For help, delete the `#` in front of `hint("share")` or `solution("share")` in the cell under it, and run that cell.
"""

# %% tags=["build-only"]
from course_tools.tutor.exercise import Exercise
from course_tools.tutor.exercises import registry

assert registry.find("share", Exercise).givens == {"rainy": 3, "days": 4}

# %% [markdown]
r"""
No later cell needs your answer. The notebook `home.ipynb` shows your progress, and gives you questions to review.

## If something goes wrong

| What you see | What to do |
|---|---|
| `NameError` | A name is misspelled, or a cell above has not run. Choose **Run → Run All Above Selected Cell**, and try again. |
| `IndentationError` | A line starts with too many or too few spaces. `hint` and `solution` need none in front of them. |
| `[*]` beside a cell for over a minute | Press the square stop button at the top. |
| Numbers that do not match the text | Choose **Kernel → Restart Kernel and Run up to Selected Cell…**. This starts Python again. |
| You deleted something that you need | Save, and choose **File → Shut Down**. In the terminal, run `python run.py lab --fresh <<"03">>`, with your lesson's number. On the course's website, choose **File → Rename Notebook…** instead. Either gives you a new copy. |

Now go to [01 Accuracy](01_accuracy.ipynb). If NumPy is new to you, the primer below helps with the coding exercises.
"""

# %% [markdown] tags=["divider"]
r"""
## Primer: the Python that the lessons use

@time

### Arrays

A NumPy **array** is a row of values, like a list. Arithmetic on an array works on every value at
once. Here are six invented days.
"""

# %%
import numpy as np

temperature = np.array([18, 25, 31, 22, 28, 14])
print(temperature + 1)
print(temperature * 2)

# %% [markdown]
r"""
Two arrays of the same length combine position by position.
"""

# %%
forecast = np.array([20, 25, 28, 22, 29, 14])
print(temperature - forecast)

# %% [markdown]
r"""
### Masks

A comparison also works position by position. Its result is a **mask**: an array of `True` and `False`.
"""

# %%
warm = temperature > 20
print(warm)
print(temperature == forecast)

# %% [markdown]
r"""
Python counts `True` as 1 and `False` as 0. So the **sum** of a mask says how many, and its **mean**
(the sum divided by the length) says what share. A mask in square brackets picks out values.
"""

# %%
print("How many warm days:", np.sum(warm))
print(f"What share: {np.mean(warm):.2f}")
print("Their temperatures:", temperature[warm])

# %% [markdown] tags=["slide"]
r"""
# The sum of a mask counts. Its mean is a share.

@code
@output

@notes
`warm` is a mask: it holds True for each day above <<20>> degrees, and False for the others. Ask why its sum
counts the warm days. True counts as 1 and False as 0, so the sum is <<np.sum(warm)>> and the mean is
<<np.mean(warm):.2f>>.
"""

# %% [markdown]
r"""
<<np.sum(warm):W>> of the six days were warm. Text that starts with `f"` is an **f-string**: Python replaces each `{...}` in it with its value.
`:.2f` prints that value with two decimal places.

`&` joins two masks. The result is `True` only where both are `True`. Put round brackets around each
comparison. Python's own word `and` does not work on arrays.
"""

# %%
print((temperature < 25) & (forecast == temperature))

# %% [markdown] tags=["slide"]
r"""
# Join masks with &, and put brackets around each

@code
@output

@notes
Point at the round brackets: without them, Python applies `&` before the comparisons. Ask what a True means
here. That day was below <<25>> degrees, and its forecast was exact. The word `and` would give an error.
"""

# %%
quiz("q00_mask")

# %% [markdown]
r"""
### Your turn

Finish the function. It gets an array of temperatures, and an array `rain` with 1 for a wet day and 0 for a dry one.
It must return the number of days that were warm (above <<20>> degrees) and wet. Replace the dots, and remember `return`.
"""


# %% answer="warm_and_wet"
def warm_and_wet(temperature, rain):
    ### BEGIN SOLUTION
    return np.sum((temperature > 20) & (rain == 1))
    ### END SOLUTION


# %% [markdown]
r"""
### Tables

Real data comes as a pandas **DataFrame**: a table with named columns. One column, such as
`days["rain"]`, behaves much like an array. A mask picks out rows.
"""

# %%
import pandas as pd

days = pd.DataFrame({"temperature": temperature, "rain": [1, 0, 1, 0, 0, 1]})
days[days["rain"] == 1]

# %% tags=["build-only"]
assert np.sum(days["rain"] == 1) == 3

# %% [markdown]
r"""
Only the three days with rain remain. The numbers on the left are the row numbers, which start at 0.

### Models: `fit` and `predict`

A **model** is a rule that is learned from examples. Each example is a **case**. The things that we know about a
case are its **features**. The answer that we want is the **truth**.

Our models come from the scikit-learn library, and work in two steps. `fit` learns from a table of features
and their truth. `predict` answers for new rows. Here, a model learns ice-cream sales from the temperature.
`LinearRegression` is a model that finds a straight line, and `.round(1)` keeps one decimal place.
"""

# %%
from sklearn.linear_model import LinearRegression

sales = np.array([36, 50, 62, 44, 56, 28])
model = LinearRegression().fit(days[["temperature"]], sales)

tomorrow = pd.DataFrame({"temperature": [30]})
print(model.predict(tomorrow).round(1))

# %% [markdown] tags=["slide"]
r"""
# A model learns with fit, and answers with predict

@code
@output

@notes
Point at `fit`, which gets the temperatures and the true sales of six invented days. Then point at `predict`,
which gets only a temperature. Ask where <<model.predict(tomorrow)[0]:.0f>> comes from. On every day, the
sales were twice the temperature.
"""

# %% tags=["build-only"]
assert np.array_equal(sales, 2 * temperature)
assert np.isclose(model.predict(tomorrow)[0], 2 * tomorrow.temperature[0])

# %% [markdown]
r"""
On these invented days, the sales are twice the temperature. The model has learned that, and predicts
<<model.predict(tomorrow)[0]:.0f>> for tomorrow. The double brackets keep the features as a table,
which is what `fit` expects.

The lessons explain other code where they first use it. You do not need to know how a model learns. This course is about the next question: how good are its answers?
"""

# %% [markdown] tags=["onward"]

# %% [markdown] tags=["slide"]
r"""
# Takeaways: how to work

- Run the cells **in order**, from the top.
- `check` marks an answer. `hint` and `solution` help.
- The **sum** of a mask counts. Its **mean** is a share.
- A model learns with `fit`, and answers with `predict`.

@notes
Ask what to try first after a `NameError`. Check the spelling, then run the cells above. Lesson 01 uses the
mean of a mask for its first metric.
"""

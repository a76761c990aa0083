# %% [markdown] teaches="start"
r"""
# 00 · Start here

A model sorts your messages, reads a medical test, or puts a price on a house. Somebody tells you
that it scores very well. Should you trust it?

A **metric** (평가 지표) is a rule that turns a model's answers into one number. Each metric asks its own
question, and leaves other questions open. In this course you compute the common metrics by hand and
in code, and you learn where each one misleads.

You need basic Python and school algebra. An installed course does not need the network.

@time
"""

# %% [markdown]
r"""
## The lessons

| Lesson | The question |
|---|---|
| **Part I. Classification: predicting a group** | |
| [01 Accuracy](01_accuracy.ipynb) | How often is the model right? |
| [02 The confusion matrix](02_confusion_matrix.ipynb) | Which mistakes does it make? |
| [03 Precision](03_precision_spam.ipynb) | Can I believe an alarm? |
| [04 Recall](04_recall_covid.ipynb) | Whom did we miss? |
| [05 The trade-off](05_precision_recall_tradeoff.ipynb) | How sure must the model be before an alarm? |
| [06 F1](06_f1_score.ipynb) | Can one number combine precision and recall? |
| **Part II. Regression: predicting a number** | |
| [07 MSE and MAE](07_mse_and_mae.ipynb) | How large are the errors? |
| [08 R²](08_r_squared.ipynb) | Are the errors smaller than those of a guess? |
| **Part III. In practice** | |
| [09 Many classes](09_many_classes.ipynb) | Whose mistakes count? |
| [10 Probabilities](10_probabilities.ipynb) | Can I believe "very likely"? |
| [11 How sure?](11_how_sure.ipynb) | Is the difference real? |
| [12 Choosing a metric](12_choosing_a_metric.ipynb) | Which one fits my decision? |
| **Part IV. Your own model** | |
| [13 Splits and leakage](13_splits_and_leakage.ipynb) | Is my test fair? |
| [14 For whom?](14_for_whom.ipynb) | Does it work equally well for every group? |
| [15 Judging a language model](15_judging_a_language_model.ipynb) | How do I score answers that are text? |
| [16 Your project](16_your_project.ipynb) | Can I evaluate a model from start to end? |

Each lesson states its time at the top, and links to its problem set at the end. You can skip every part called
"Going further": the main parts of later lessons do not need it.
Key terms come with their Korean names, in brackets.
"""

# %% [markdown] tags=["slide"]
r"""
# Each metric asks one question

| Part | The model gives | We ask |
|---|---|---|
| I | a class | Which mistakes, and how many? |
| II | a number | How large are the errors? |
| III | either | How sure are we, and which metric fits? |
| IV | either | Is the test of my own model fair? |

@notes
A metric turns a model's answers into one number. Ask for a model that gives a class, and one that gives a
number. A spam filter gives a class, and a model of house prices gives a number.
"""

# %% [markdown]
r"""
## How to run a cell

A notebook is a column of **cells**. This one holds text. The next one holds code. Click on that code, then
hold **Shift** and press **Enter**. The word `Ready.` appears under it. Run the cells of a lesson in order, from the top.
"""

# %%
from course_lib import check, hint, quiz, solution

print("Ready.")

# %% [markdown]
r"""
## How feedback works

It rained on three of the last four days. What **share** of the days had rain? A share is a part
divided by the whole, so it lies between 0 and 1.

Suppose that you answer `3`. Run the next cell to see what `check` says.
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
When `check` recognises your mistake, it says what your answer really is. You can try as
often as you like.

### Your turn

In the next cell, replace the three dots with your answer. Then run the cell.

If you need help, use the cell under it. Python skips a line that starts with `#`. Delete the `#` in front of
`hint("share")`, and run that cell. Run it again for the next hint. For the whole answer, delete the `#` in front
of `solution("share")` and run the cell. Leave the cell's first line as it is.
"""

# %% tags=["build-only"]
from course_tools.tutor.exercise import Exercise
from course_tools.tutor.exercises import registry

assert registry.find("share", Exercise).givens == {"rainy": 3, "days": 4}

# %% [markdown]
r"""
Every exercise in the lessons has such a help cell. No later cell needs your answer, so you can go on without it.
You will meet three more things in the lessons.

- **A quiz.** Run its cell, then click an option to see why it is right or wrong.
- **A guess.** Click an option, run the code below it, then click to open the folded explanation. Guesses are not marked.
- **A place to stop.** It divides a long lesson into **sittings** of at most 45 minutes, and says how to continue later.

In JupyterLab, each lesson after this one ends with practice questions.
The notebook `home.ipynb` shows your progress, and gives you questions to review.

## If something goes wrong

| What you see | What to do |
|---|---|
| `NameError` | A name is misspelled, or a cell above has not run. Click on the cell with the error, and choose **Run → Run All Above Selected Cell**. Then run the cell again. |
| `IndentationError` | A line starts with too many or too few spaces. `hint` and `solution` need none in front of them. |
| `[*]` beside a cell for over a minute | Press the square stop button at the top. If that does not help, choose **Kernel → Restart Kernel…**. |
| Numbers that do not match the text | Click on that cell, choose **Kernel → Restart Kernel and Run up to Selected Cell…**, and press **Restart**. The kernel is the Python process behind the notebook. |
| You deleted something that you need | Save, and choose **File → Shut Down**. In the terminal where you started the course, run `python run.py lab --fresh <<"03">>`, with your lesson's number. A new copy appears beside yours. On the course's website, choose **File → Rename Notebook…** instead. A new copy appears under the old name. |

If you know NumPy and scikit-learn, go to [01 Accuracy](01_accuracy.ipynb). If not, do the primer below first: lesson 01 needs it.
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

A **model** is a rule that is learned from examples. Each example is a **case**. What we know about a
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

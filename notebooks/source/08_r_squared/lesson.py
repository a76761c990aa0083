# %% [markdown] teaches="r2" needs="07" short_path=true
r"""
# 08 · R²: is that better than a plain guess?

A colleague's model predicts how long patients wait. "Its MSE is only two, at both of our clinics," she says. "Let us use it in both."
Is two good? That depends on how hard the waits are to guess with no model at all.

@time

**You will be able to** compute R², say what its values mean, and get all your metrics from one call to `report`. In the second sitting, you tell R² apart from correlation,
and check a model with a picture of its errors.
"""

# %% [markdown] tags=["slide"]
r"""
# "My model's MSE is only two."

Is that a good mean squared error (MSE)?

@notes
Take a vote, then ask what they would need to know.
They need the unit, and the error of a plain guess.
R² deals with both: it compares the model with guessing the mean.
"""

# %%
import numpy as np
import pandas as pd

from course_lib import check, datasets, hint, metrics, plots, quiz, solution, widgets

# %% [markdown]
r"""
## Five patients wait

Here are five invented patients at the first clinic. We compare the model with the baseline of lesson 07: always guess the mean. Each square is one squared error.
"""

# %%
waited = np.array([2, 4, 6, 8, 10])
predicted = np.array([3, 3, 6, 10, 8])

guesses = {"Guess the mean": np.full(5, waited.mean()), "The model": predicted}
plots.errors(
    waited,
    guesses,
    squares=True,
    y_label="minutes",
    title="The model removes three quarters of the area",
)

# %% tags=["build-only"]
sst, sse = np.sum((waited - waited.mean()) ** 2), np.sum((waited - predicted) ** 2)
assert metrics.mse(waited, predicted) == 2 and sse / sst == 1 / 4

# %% [markdown] tags=["slide"]
r"""
# Compare the model's squares with the mean's

@output

@notes
Five invented patients wait at a clinic, and each square is one squared error.
On the left we guess the mean for everybody, and on the right we use a model.
The area falls from <<sst>> to <<sse>>, and the part that is gone is R².
Ask where the model does not beat the mean: at C, where both are exact, and at D, where both are off by two.
"""

# %% [markdown]
r"""
Add up the squares in each panel. The mean's squares make <<sst>>. This is **SST**, the total sum of squares: the error that you have with no model.
The model's squares make <<sse>>. This is **SSE**, the sum of squared errors.

So a quarter of the error is *left*, and three quarters are *gone*. The part that is gone is **R²** ("R squared"), or the **coefficient of determination**.

$$R^2 = 1 - \frac{SSE}{SST} = 1 - \frac{<<sse>>}{<<sst>>} = <<1 - sse / sst>>$$

A perfect model has R² = 1. A model that ties with the mean has R² = 0. Both sums have the same unit, so R² is the same in minutes as in hours.
"""

# %% [markdown] tags=["slide"]
r"""
# R² is the part of the error that is gone

**SSE**, the sum of squared errors: the model's squares.

**SST**, the total sum of squares: the mean's squares.

$$R^2 = 1 - \frac{SSE}{SST} = 1 - \frac{<<sse>>}{<<sst>>} = <<1 - sse / sst>>$$

@step
1 is perfect. 0 ties with the mean.

@notes
The fraction is the part of the baseline's squared error that is left, and R² is the rest.
Before the next step, ask what a perfect model scores, and what guessing the mean scores.
They score 1 and 0.
The units cancel, so minutes and hours give the same R².
"""

# %% [markdown] exercise="r2_by_hand"
# ### Your turn: by hand

# %% [markdown]
r"""
## The second clinic
"""

# %% [markdown] guess="A"
r"""
At the second clinic, everybody waits from <<5>> to <<7>> minutes. The model makes the same errors as at the first, so its MSE is two again. What is its R²?

- Lower, and below 0
- Lower, but above 0
- The same as before

@notes
Ask how wrong you can be at this clinic, if you always guess six minutes.
"""

# %%
waited_2 = np.array([5, 5, 6, 7, 7])
predicted_2 = np.array([6, 4, 6, 9, 5])

guesses = {"Guess the mean": np.full(5, waited_2.mean()), "The model": predicted_2}
plots.errors(
    waited_2,
    guesses,
    squares=True,
    y_label="minutes",
    title="Here the model has more area than the mean",
)

# %% tags=["build-only"]
assert list(waited_2 - predicted_2) == list(waited - predicted)
sst_2 = np.sum((waited_2 - waited_2.mean()) ** 2)
assert sst_2 < sse

# %% [markdown] tags=["slide"]
r"""
# The same errors, and R² is <<metrics.r2(waited_2, predicted_2)>>

@output

@notes
SSE is still <<sse>>, but SST is only <<sst_2>>. Ask what to tell the colleague. Use the model at the first clinic, and guess the mean at the second.
"""

# %% [markdown] tags=["reveal"]
r"""
SSE is still <<sse>>, but these waits are easy to guess: SST is only <<sst_2>>. So R² is 1 − <<sse>>/<<sst_2>> = **<<metrics.r2(waited_2, predicted_2)>>**.
Despite its name, R² can be negative. That means "worse than the mean".

So tell your colleague to use the model at the first clinic only. MSE says how large the errors are. R² says whether the model helps, *on these cases*.
"""

# %%
quiz("q08_negative")

# %% [markdown]
r"""
## Real houses

Can five facts about a house, such as its area and its age, predict its price? The model is a `LinearRegression`, which gives each fact a weight.
It learns (`fit`) from some real sales in Ames, Iowa. We judge it on the others, which it has not seen.
"""

# %%
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split

houses = datasets.ames()
price = houses.pop("price") / 1000  # takes the column out of the table
train_houses, test_houses, train_price, test_price = train_test_split(houses, price, random_state=0)
linear = LinearRegression().fit(train_houses, train_price)
estimate = linear.predict(test_houses)

print(f"R²:  {metrics.r2(test_price, estimate):.2f}")
print(f"MAE: {metrics.mae(test_price, estimate):.0f} thousand dollars")

# %% [markdown] tags=["slide"]
r"""
# A good R² can go with large errors

A model of real house prices, on houses that it has not seen:

@output

@notes
Ask whether this means that <<metrics.r2(test_price, estimate):.0%>> of the prices are right. It does not. It is the part of the mean's squared error that is gone.
"""

# %% [markdown]
r"""
The model removes <<metrics.r2(test_price, estimate):.0%>> of the mean's squared error. That does not mean that <<metrics.r2(test_price, estimate):.0%>> of its prices are right.
It is much better than no model, and still wrong by <<1000 * round(metrics.mae(test_price, estimate)):,>> dollars on average. A buyer needs to know both.

The mean is only the simplest baseline. If you know a better rule that needs no model, compare with that too.
"""

# %%
quiz("q08_zero")

# %% [markdown]
r"""
## All of it in one call

For your own model, `report(truth, predictions)` computes the metrics that fit, each beside its baseline. For amounts, those are MAE, RMSE and R².
Here it judges a real rapid COVID test against the laboratory's result.
"""

# %%
from course_lib import report

swabs = datasets.antigen_test()
report(swabs["pcr"], swabs["antigen"])

# %% tags=["build-only"]
table = report(swabs["pcr"], swabs["antigen"]).table
assert table.value.accuracy - table.baseline.accuracy < 0.03

# %% [markdown] tags=["slide"]
r"""
# One call gives every score beside its baseline

`report(truth, predictions)`, on a real rapid COVID test:

| Metric | The test | Baseline |
|---|---|---|
| Accuracy | <<table.value.accuracy:.2f>> | <<table.baseline.accuracy:.2f>> |
| Precision | <<table.value.precision:.2f>> | <<table.baseline.precision:.2f>> |
| Recall | <<table.value.recall:.2f>> | <<table.baseline.recall:.2f>> |
| F1 | <<table.value.f1:.2f>> | <<table.baseline.f1:.2f>> |

@notes
These are four rows of the page. For amounts, it gives MAE, RMSE and R². Ask which row shows the missed infections: recall.
"""

# %% [markdown]
r"""
Read it as you have learned. Accuracy is <<table.value.accuracy:.2f>>, but flagging nobody gets <<table.baseline.accuracy:.2f>>. Recall shows that the test misses <<1 - table.value.recall:.0%>> of the infections.
An *interval* is the range in which the score on many more such people probably lies. The first line uses *balanced accuracy*, the mean of the two classes' recalls.
You can skip the other metrics that you do not know.

## What to remember

- R² is the part of the mean's squared error that a model removes. 1 is perfect, 0 ties with the mean, and below 0 is worse.
- It depends on how much the truth varies. Give MAE or RMSE beside it.

You can now judge Case 1 of the [case files](17_case_files.ipynb).
"""

# %% [markdown] tags=["slide"]
r"""
# What to remember: R² compares a model with the mean

- **1** is perfect, **0** ties with the mean, and **below 0** is worse.
- The same errors can give a high or a low R².
- Give MAE or RMSE beside it.

@notes
Ask whether a higher R² on other data means smaller errors. It does not: the truth may vary more there. The class can now judge Case 1 of the case files.
"""

# %% [markdown] tags=["stop"]
r"""
In it, you meet correlation, and see what R² does not show.
"""

# %% [markdown]
r"""
## R² in code

Divide both sums by the number of cases. SSE becomes the MSE. SST becomes the MSE of guessing the mean, which is called the **variance** of the truth.
So R² = 1 − MSE / variance. On one test set, R² therefore ranks models exactly as MSE does.
"""

# %% [markdown]
r"""
### Your turn: in code

Write R² as a function of two arrays of numbers. Assume that the truth is not constant.
You may use `metrics.mse`, but no other ready-made metric.
"""


# %% answer="r2"
def r2(y_true, y_pred):
    ### BEGIN SOLUTION
    sse = np.sum((y_true - y_pred) ** 2)
    sst = np.sum((y_true - np.mean(y_true)) ** 2)
    return 1 - sse / sst
    ### END SOLUTION


# %% [markdown]
r"""
In scikit-learn, R² is `r2_score`. The truth must come first, because SST is computed from it. If you swap the two, you get a wrong number and no warning.
"""

# %% tags=["build-only"]
from sklearn.metrics import r2_score

assert r2_score([1, 3, 5], [2, 3, 4]) != r2_score([2, 3, 4], [1, 3, 5])

# %% [markdown]
r"""
**A question to explore:** these are eight invented deliveries. Your line starts flat, at the mean, so its R² is 0. Drag it.
How low and how high can you make R²? Can any line beat the least-squares line of lesson 07?
"""

# %%
km = np.array([1, 2, 3, 4, 5, 6, 7, 8])
time = np.array([8, 7, 13, 11, 17, 15, 21, 19])
widgets.line_fit(km, time, x_label="distance (km)", y_label="delivery time (minutes)")

# %% [markdown] tags=["slide"]
r"""
# No straight line has a higher R² than least squares

@output

@notes
Your line starts flat at the mean, where R² is 0.
Drag it away from the points, and R² goes below 0.
Then let the room guide you to the highest score, and press "Least squares".
It gives <<np.corrcoef(km, time)[0, 1] ** 2:.2f>>, and no straight line does better on these points.
"""

# %% [markdown] tags=["reveal"]
r"""
Any line with more square area than the flat one gives a negative R².
On these points, no straight line beats least squares, because the least SSE is the highest R².
"""

# %% [markdown]
r"""
## Correlation

A **scatter plot** draws two lists of numbers, with one dot for each case. The **correlation** says how closely the dots
follow a straight line. It is 1 for a rising line, and −1 for a falling one. `np.corrcoef(x, y)[0, 1]` computes it. Here are four invented examples.
"""

# %%
x = np.array([1, 2, 3, 4, 5, 6, 7])
lists = [x + 2, [3, 2, 6, 4, 8, 5, 8], [10, 5, 2, 1, 2, 5, 10], 8 - x]
panels = {f"correlation {np.corrcoef(x, y)[0, 1]:z.1f}": (x, y) for y in lists}
plots.fits(panels, {}, title="Correlation sees only straight lines", x_label="x", y_label="y")

# %% tags=["build-only"]
assert np.allclose([np.corrcoef(x, y)[0, 1] for y in lists], [1, 0.8, 0, -1], atol=0.05)

# %% [markdown] tags=["slide"]
r"""
# Correlation says how closely the dots follow a straight line

@output

@notes
These four lists are invented. The sign says whether the line rises or falls.
Ask whether correlation 0 means that there is no pattern. It does not: the third panel is a perfect curve.
"""

# %% [markdown]
r"""
The third panel has a clear pattern, but no rise or fall overall, so its correlation is 0.

## A model that is always too high

You may read that R² is the square of the correlation between the truth and the predictions. Let us test that.
"""

# %% [markdown] guess="C"
r"""
The truth is $1, 2, <<3>>$. A model predicts $<<11>>, <<12>>, <<13>>$: the right pattern, but always too high. What is its R²?

- 1
- 0
- Less than 0

@notes
Expect to hear 1 and 0. Then count together: each error is ten, so SSE is <<3 * 10**2>>, and SST is only <<2>>.
"""

# %%
truth, too_high = np.array([1, 2, 3]), np.array([11, 12, 13])
print(f"Correlation: {np.corrcoef(truth, too_high)[0, 1]:.0f}")
print(f"R²: {metrics.r2(truth, too_high):.0f}")

# %% tags=["build-only"]
assert metrics.r2(truth, too_high) < 0
on_training = train_price, linear.predict(train_houses)
assert np.isclose(metrics.r2(*on_training), np.corrcoef(*on_training)[0, 1] ** 2)

# %% [markdown] tags=["slide"]
r"""
# A perfect correlation, and a useless model

@code
@output

@notes
Correlation asks whether the dots lie on some straight line. R² asks whether the predictions equal the truth. Ask how low R² can go. It has no lower limit.
"""

# %% [markdown] tags=["reveal"]
r"""
The correlation is 1, but R² is **<<metrics.r2(truth, too_high):.0f>>**. Correlation asks whether the dots lie on *some* straight line. R² asks whether they lie on *one* line: prediction = truth.

For `LinearRegression` on its own training data, R² does equal the squared correlation, because fitting has already found the best line. On test data, do not expect that.
"""

# %% [markdown] exercise="r2_minus_one"
# ### Your turn: worse than the mean

# %% [markdown]
r"""
## Four data sets

In 1973, the statistician Francis Anscombe invented four small data sets. We fit a least-squares line
to each, and score it on the same points.
"""

# %%
points = datasets.anscombe()
four = pd.DataFrame(index=["R²", "MSE"])
drawn, residual_plots = {}, {}  # for the next two pictures
for name in ["I", "II", "III", "IV"]:
    part = points[points["set"] == name]
    line = LinearRegression().fit(part[["x"]], part["y"])
    y, y_hat = part["y"], line.predict(part[["x"]])
    four[name] = [metrics.r2(y, y_hat), metrics.mse(y, y_hat)]
    drawn[name] = (part["x"], y)
    residual_plots[name] = (y_hat, y - y_hat)
four.round(2)

# %% tags=["build-only"]
assert (four.round(2).nunique(axis=1) == 1).all()
assert (
    np.corrcoef(np.polyval(np.polyfit(*drawn["II"], 2), drawn["II"][0]), drawn["II"][1]).min()
    > 0.999
)
assert np.corrcoef(*(each[drawn["III"][1] < 12] for each in drawn["III"])).min() > 0.999
assert sorted(drawn["IV"][0].value_counts()) == [1, 10]

# %% [markdown] guess="B"
r"""
Four data sets each have R² <<four.iloc[0, 0]:.2f>> and MSE <<four.iloc[1, 0]:.2f>>. They also have the same least-squares line. What will their scatter plots show?

- Different dots, but the same pattern
- Very different patterns
- Almost the same dots

@notes
Ask everybody to sketch points that would give these scores. Most people draw the first data set.
"""

# %%
plots.fits(
    drawn,
    {"": (line.coef_[0], line.intercept_)},
    title="The same line and the same R², but only one good fit",
    x_label="x",
    y_label="y",
)

# %% [markdown] tags=["slide"]
r"""
# Four data sets, all with R² <<four.iloc[0, 0]:.2f>>

@output

@notes
Ask for which data set the line is a good model.
Only for the first.
The second is a curve, the third has one outlier, and in the fourth a single point decides the slope.
"""

# %% [markdown] tags=["reveal"]
r"""
Only in the first are the dots spread at random around the line. The second is a curve. The third is another line, with one
outlier. In the fourth, a single point decides the slope.
"""

# %% [markdown]
r"""
With many features you cannot draw the data like this. But you can always draw a **residual plot**: each
residual against its prediction. For a good model, the dots lie around 0 with no pattern.
"""

# %%
plots.fits(
    residual_plots,
    {"": (0, 0)},
    title="A pattern in the residuals is something that the model missed",
    x_label="prediction",
    y_label="residual",
)

# %% [markdown] tags=["slide"]
r"""
# Plot the residuals, to see what R² does not show

@output

@notes
These are the same four data sets, with each residual drawn against its prediction.
Ask which panel has no pattern: the first.
The others show the curve, the outlier and the lone point.
You can draw this plot however many features a model has.
"""

# %% [markdown] tags=["reveal"]
r"""
The curve in II, the outlier in III and the lone point in IV are easy to see. Neither score showed them.
"""

# %%
quiz("q08_same_score")

# %% [markdown]
r"""
## Takeaways

- R² = 1 − SSE / SST. It is the part of the mean's squared error that the model removes, and it has no unit.
- 1 is perfect, 0 ties with the mean, and a negative value is worse than the mean.
- Correlation says how closely two lists follow a straight line. In general, R² is not its square.
- The truth is the first argument.
- R² does not show the size or the pattern of the errors. Give RMSE or MAE beside it, and plot the residuals.
"""

# %% [markdown] tags=["onward"]

# %% [markdown] tags=["slide"]
r"""
# Takeaways: R² compares a model with the mean

- **1** is perfect, **0** ties with the mean, and **below 0** is worse.
- Measure it on **held-out** data.
- In general, it is not the squared **correlation**.
- Give an error in real units, and **plot the residuals**.

@notes
Ask what a colleague's R² of <<"0.8">> on test data tells you.
The model has one fifth of the squared error of guessing the mean of those cases.
It does not tell you the size of the errors, or their pattern.
"""

# %% [markdown] tags=["divider"]
r"""
## Going further

@time
"""

# %% [markdown]
r"""
### R² on the training data

Many books use house values in districts of Boston. Lesson 07's "Going further" explains the faults of that data.
We fit a **regression tree**, which sorts the districts into groups, called leaves, and predicts the mean of each.
"""

# %%
from sklearn.tree import DecisionTreeRegressor

districts = datasets.boston()
value = districts.pop("MEDV")
tree = DecisionTreeRegressor(max_depth=3, random_state=0)
tree_on_training = tree.fit(districts, value).predict(districts)

train_x, test_x, train_y, test_y = train_test_split(districts, value, random_state=0)
tree_on_test = tree.fit(train_x, train_y).predict(test_x)
print(f"Boston tree, on its training data: R² {metrics.r2(value, tree_on_training):.4f}")
print(f"Boston tree, on test data:         R² {metrics.r2(test_y, tree_on_test):.4f}")

# %% [markdown] tags=["slide"]
r"""
# This tree's R² is higher on its training data

@output

@notes
A small decision tree predicts house values in districts of Boston.
Ask which of the two numbers to report.
The second, because it comes from districts that the tree did not train on.
It is from one split, and another split would give another number.
"""

# %% tags=["build-only"]
assert metrics.r2(value, tree_on_training) > metrics.r2(test_y, tree_on_test)

# %% [markdown]
r"""
A blog post (see Sources) reports **<<metrics.r2(value, tree_on_training):.4f>>**, but that is a score on the training data. On this small test set a tree
gets <<metrics.r2(test_y, tree_on_test):.2f>>, and another split can give a very different score. Do not rank the Boston and Ames models by R². Each is measured against the variance of its own data.
"""

# %% [markdown]
r"""
### When the truth does not vary

If the truth is constant, SST is 0, and R² is undefined. `metrics.r2` then gives `nan` ("not a number") and a warning.
scikit-learn gives 0 with no warning, or 1 if the predictions are perfect.
"""

# %% tags=["build-only"]
import warnings

with warnings.catch_warnings(record=True, action="always") as caught:
    assert np.isnan(metrics.r2([5, 5, 5], [5, 5, 6]))
    assert (r2_score([5, 5, 5], [5, 5, 6]), r2_score([5, 5, 5], [5, 5, 5])) == (0, 1)
assert len(caught) == 1

# %% [markdown]
r"""
### When is R² a "share of the variance explained"?

There is a third sum. **SSR**, the regression sum of squares, measures how far the *predictions* spread
around $\bar y$ ("y bar"), the mean of the truth: $SSR = \sum (\hat y - \bar y)^2$. (Some books swap the names SSR and SSE.) Textbooks say that

$$SST = SSR + SSE$$

If so, R² = SSR / SST is a true share, between 0 and 1. Let us see when it holds. Write $e = y - \hat y$ for a residual.
The proof is hard. You can skip its four steps, and still read the table after them.

**Step 1. Split and square.** Since $y - \bar y = (\hat y - \bar y) + e$, squaring and adding gives

$$SST = SSR + SSE + 2 \sum e\,(\hat y - \bar y)$$

So the textbook's equation holds exactly when the last sum, the **cross term**, is 0.

**Step 2. Least squares cannot be improved.** Take any list of numbers $v$, one for each case, and one number $t$.
Change the predictions to $\hat y + t\,v$. (If every $v$ is 1, this adds $t$ to each prediction.) The new SSE is

$$\sum (e - t\,v)^2 = SSE - 2t \sum e\,v + t^2 \sum v^2$$

If $\sum e\,v$ is not 0, choose $t = \sum e\,v \,/ \sum v^2$. That makes the SSE smaller, by $(\sum e\,v)^2 / \sum v^2$.
But least squares already has the smallest SSE that the model can reach. So $\sum e\,v = 0$ for every change $v$ that the model can make.

**Step 3. Two changes that it can make.** A line's **intercept** is its constant term. By changing it, the model can add a constant to every prediction
($v = 1$), so $\sum e = 0$. It can also scale all its weights and its intercept together ($v = \hat y$), so $\sum e\,\hat y = 0$.

**Step 4. The cross term is 0.**

$$\sum e\,(\hat y - \bar y) = \sum e\,\hat y - \bar y \sum e = 0 \qquad ∎$$

For a regression tree, the reason is different. Each leaf predicts the mean of its training cases, so the
residuals in a leaf add up to 0. And $\hat y - \bar y$ is the same for all cases in a leaf. So each leaf adds 0 to the cross term.
"""

# %% [markdown] tags=["slide"]
r"""
# SST splits in two when the cross term is 0

**SSR**, the regression sum of squares, is $\sum (\hat y - \bar y)^2$. A residual is $e$.

$$SST = SSR + SSE + 2 \sum e\,(\hat y - \bar y)$$

@step
Least squares with an intercept has $\sum e = 0$ and $\sum e\,\hat y = 0$.

@step
So, on its training data, $SST = SSR + SSE$.

@notes
The last sum is the cross term, and the first line is true for any predictions.
Ask why least squares makes both sums 0.
Otherwise, shifting or scaling all predictions would lower SSE, which is already least.
Only when the cross term is 0 is R² the share SSR / SST.
"""

# %% [markdown]
r"""
The proof used the intercept, and it used the training data. The last two rows below each lack one of them. (`.T` swaps a table's rows and columns.)
"""


# %%
def shares(y, y_hat):
    sst = np.sum((y - y.mean()) ** 2)
    ssr, sse = np.sum((y_hat - y.mean()) ** 2), np.sum((y - y_hat) ** 2)
    return {"SSR / SST": ssr / sst, "SSE / SST": sse / sst, "sum": (ssr + sse) / sst}


fitted = linear.predict(train_houses)
area = train_houses[["living_area"]]
through_zero = LinearRegression(fit_intercept=False).fit(area, train_price)
pd.DataFrame(
    {
        "line, training data": shares(train_price, fitted),
        "tree, training data": shares(value, tree_on_training),
        "no intercept, training data": shares(train_price, through_zero.predict(area)),
        "line, test data": shares(test_price, estimate),
    }
).T.round(3)

# %% [markdown] tags=["slide"]
r"""
# The two parts do not always add up to 1

@output

@notes
Read down the last column.
Ask what the last two rows lack: one has no intercept, and the other is not on the training data.
There, R² still compares the model with the mean, but it is no share of the variance.
A tree adds up to 1 because each leaf predicts its own mean.
"""

# %% tags=["build-only"]
assert np.isclose(shares(train_price, fitted)["sum"], 1)
assert np.isclose(shares(value, tree_on_training)["sum"], 1)
assert shares(train_price, through_zero.predict(area))["sum"] > 1.01
assert shares(test_price, estimate)["sum"] > 1.01

# %% [markdown]
r"""
The parts add up to 1 only in the first two rows. (The line with no intercept uses the living area
alone.) In the other rows, R² is still a fair comparison with the mean, but it is not a share of the variance.
"""

# %% [markdown] tags=["stop"]
r"""
In it, you add useless features to a model.
"""

# %% [markdown]
r"""
### Useless features

Take <<60>> training houses, and add columns of **noise** as extra features: random numbers that say nothing about the price.

`rng.normal` draws them, and `np.hstack` puts tables side by side. We try more and more columns, <<30>> times each.
`groupby("columns").mean()` takes the mean for each number of columns. The third score, adjusted R², is explained below.
"""

# %% [markdown] guess="B"
r"""
A linear regression trains on <<60>> houses. We add many columns of random numbers as features. What happens to R² on the training data?

- It falls
- It rises
- It stays about the same

@notes
The columns say nothing about the price. Ask what least squares will do with them anyway.
"""

# %%
rng = np.random.default_rng(0)
few_houses, few_prices = train_houses[:60], train_price[:60]


def with_noise(columns):
    x = np.hstack([few_houses, rng.normal(size=(60, columns))])
    new_x = np.hstack([test_houses, rng.normal(size=(len(test_houses), columns))])
    model = LinearRegression().fit(x, few_prices)
    return {
        "columns": columns,
        "training R²": metrics.r2(few_prices, model.predict(x)),
        "adjusted R²": metrics.adjusted_r2(few_prices, model.predict(x), n_features=x.shape[1]),
        "test R²": metrics.r2(test_price, model.predict(new_x)),
    }


rows = []
for columns in range(0, 41, 5):
    for _ in range(30):
        rows.append(with_noise(columns))
draws = pd.DataFrame(rows)
noisy = draws.groupby("columns").mean()

# %%
plots.lines(
    noisy.index,
    dict(noisy),
    title="Noise raises R² on the training data, and lowers it on new data",
    x_label="columns of pure noise",
    y_label="R²",
)

# %% [markdown] tags=["slide"]
r"""
# Pure noise raises the training R²

@output

@notes
We add columns of random numbers to the features of <<60>> houses, and each line is a mean over <<30>> draws.
Ask why the training R² cannot fall.
Least squares could give a new column the weight 0.
Adjusted R², on the next slide, stays about level, and only the test R² shows that the model is worse.
"""

# %% tags=["build-only"]
assert noisy["training R²"].is_monotonic_increasing
assert noisy["test R²"].is_monotonic_decreasing
assert np.ptp(noisy["adjusted R²"]) < 0.03
fooled = np.mean(draws.query("columns > 0")["adjusted R²"] > noisy.iloc[0, 1])
assert 0.3 < fooled < 0.7

# %% [markdown] tags=["reveal"]
r"""
The training R² rises from <<noisy.iloc[0, 0]:.2f>> to <<noisy.iloc[-1, 0]:.2f>>. A new column can never lower it, because
least squares could always give that column a weight of 0. But the test R² falls from
<<noisy.iloc[0, 2]:.2f>> to <<noisy.iloc[-1, 2]:.2f>>. The model has learned chance patterns of the training data. This is **overfitting**, as in lesson 01.
"""

# %% [markdown]
r"""
When there is no test data, people often use **adjusted R²**. With $n$ cases and $p$ features, it lowers the score for each feature:

$$R^2_{\text{adjusted}} = 1 - (1 - R^2)\,\frac{n - 1}{n - p - 1}$$

In the picture it stays about level while the test R² falls. So it cannot replace test data. And its line is only the mean: in
<<fooled:.0%>> of the single draws, adjusted R² was higher with the noise than without it.

### Your turn: adjusted R²

Write it as a function. `n_features` is $p$. scikit-learn has no function for it.
Use no ready-made metric but `metrics.r2` and `metrics.mse`.
"""


# %% answer="adjusted_r2"
def adjusted_r2(y_true, y_pred, n_features):
    ### BEGIN SOLUTION
    n = len(y_true)
    return 1 - (1 - metrics.r2(y_true, y_pred)) * (n - 1) / (n - n_features - 1)
    ### END SOLUTION


# %% [markdown] tags=["slide"]
r"""
# Adjusted R² lowers the score for each feature

$$R^2_{\text{adjusted}} = 1 - (1 - R^2)\,\frac{n - 1}{n - p - 1}$$

$n$ cases, and $p$ features

@notes
Ask what happens to the fraction when $p$ grows.
It grows, so the error that is left counts for more.
That cancels the gain from noise on average, but in <<fooled:.0%>> of our draws noise still raised the score.
If you can hold data out, do that instead.
"""

# %% [markdown]
r"""
Here it is for the Ames model on its training data. With so many houses and so few features, the adjustment is very small.
"""

# %%
n, p = train_houses.shape
plain = metrics.r2(train_price, fitted)
print(f"R²:                   {plain:.4f}")
print(f"Adjusted, by hand:    {1 - (1 - plain) * (n - 1) / (n - p - 1):.4f}")
print(f"Adjusted, course_lib: {metrics.adjusted_r2(train_price, fitted, n_features=p):.4f}")

# %% [markdown]
r"""
Adjusted R² is meant for a least-squares model on its training data. If you can hold data out, do that instead.
"""

# %% [markdown] tags=["sources"]
r"""
## Sources

- F. J. Anscombe (1973), "Graphs in statistical analysis", *The American Statistician* 27(1).
- Ames: D. De Cock (2011). Boston: D. Harrison and D. L. Rubinfeld (1978), *Journal of Environmental Economics and Management* 5(1); lesson 07 explains the faults of that data.
- The Boston tree and its score on the training data come from a Korean blog post,
  "지도 학습 모형 성능 지표에 대해서 알아보자 with Python". We do not know its author.
"""

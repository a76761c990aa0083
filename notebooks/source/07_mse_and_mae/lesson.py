# %% [markdown] teaches="mae mse rmse" part="Regression: predicting a number" needs="01" short_path=true
r"""
# 07 · MSE and MAE: how far off is it?

Your restaurant needs an app that tells customers when their food will come. No app is right to the minute, so counting right
answers does not help. One app is always a little wrong. Another is usually perfect, and sometimes terrible. Which do you choose?

@time

**You will be able to** compute MAE, MSE and RMSE, and choose between them. In the second sitting, you see where their baselines come from,
and use them on real houses.
"""

# %% [markdown] tags=["slide"]
r"""
# Which model is worse?

One is **always a little** wrong.

The other is usually perfect, and **sometimes terrible**.

@notes
Both models predict how long a delivery will take.
Take a vote, and ask one person on each side for a reason.
Neither side is wrong: it depends on what a large error costs.
We return to these two models after the formulas.
"""

# %%
import numpy as np
import pandas as pd

from course_lib import check, datasets, hint, metrics, plots, quiz, solution, widgets

# %% [markdown]
r"""
## Five deliveries

Predicting a number is called **regression**. Here are five invented deliveries, and the times that your old app predicted.

We write $y$ for the truth and $\hat y$ ("y hat") for the prediction. The error $y - \hat y$ is called the **residual**.
"""

# %%
minutes = np.array([10, 14, 8, 17, 11])
predicted = np.array([9, 16, 8, 20, 7])
old_app = {"The old app": predicted}

plots.errors(minutes, old_app, y_label="minutes", title="Late and early cancel out")

# %% [markdown] tags=["slide"]
r"""
# A residual is the truth minus the prediction

@output

@notes
These are five invented deliveries: a dot is the truth, and a dash is the prediction.
Ask the room to add up the five residuals.
The sum is 0, although four predictions are wrong.
So we must remove the signs before we take a mean.
"""

# %% tags=["build-only"]
residuals = minutes - predicted
assert list(residuals) == [1, -2, 0, -3, 4]

# %% [markdown]
r"""
Each upright line is a residual: above 0 if the food came late, and below 0 if it came early. They add up to <<residuals.sum()>>, although four predictions are wrong. But an early pizza does not help the customer
whose pizza was late. We must remove the signs *before* we take the mean, and there are two ways.

## Lengths: MAE

The first way drops the sign. The **absolute value** $|y - \hat y|$ is the length of a line. The mean length is the **mean absolute error**, or **MAE**.

$$\text{MAE} = \text{mean of } |y - \hat y| = \frac{<<" + ".join(map(str, abs(residuals)))>>}{<<len(minutes)>>} = <<metrics.mae(minutes, predicted)>>$$

The app is wrong by <<metrics.mae(minutes, predicted):.0f>> minutes on average. Lower is better, and 0 is perfect.
"""

# %% [markdown] tags=["slide"]
r"""
# MAE is the mean absolute error

$$\text{MAE} = \text{mean of } |y - \hat y| = \frac{<<" + ".join(map(str, abs(residuals)))>>}{<<len(minutes)>>} = <<metrics.mae(minutes, predicted)>>$$

$y$ is the truth, and $\hat y$ is the prediction.

@notes
The upright bars drop the sign, so each residual counts by its length.
Ask for the unit of MAE.
It is minutes, like the truth: the app is wrong by <<metrics.mae(minutes, predicted):.0f>> minutes on average.
Lower is better, and 0 is perfect.
"""

# %% [markdown]
r"""
## Squares: MSE and RMSE

For MAE, one error of four minutes is as bad as four errors of one minute. Your customers may not agree. Nobody notices one minute, but a long wait means cold food.

The second way makes large errors count more: square each residual. Draw a square on each line, and compare the areas.
"""

# %%
plots.errors(minutes, old_app, squares=True, y_label="minutes", title="E has over half of the area")

# %% [markdown] tags=["slide"]
r"""
# Twice the error is four times the area

@output

@notes
Squaring is the other way to remove a sign, and each square stands on one residual.
Point at B and E: E is twice as wrong, and has four times the area.
Ask what area an error three times that of A has: nine times as much, as D shows.
"""

# %% tags=["build-only"]
assert abs(residuals[4]) == 2 * abs(residuals[1])
assert residuals[4] ** 2 > np.sum(residuals**2) / 2

# %% [markdown]
r"""
Delivery E is twice as wrong as B, but its square is four times as large. The mean area is the **mean squared error**, or **MSE**.

$$\text{MSE} = \text{mean of } (y - \hat y)^2 = \frac{<<" + ".join(map(str, residuals**2))>>}{<<len(minutes)>>} = <<metrics.mse(minutes, predicted)>>$$

Its unit is "square minutes", which is hard to imagine. Its square root, <<metrics.rmse(minutes, predicted):.2f>>, is in minutes again: it is the side of a square with the mean area.
This is the **root mean squared error**, or **RMSE**. It is above the MAE, because the large errors count more.
"""

# %% [markdown] tags=["slide"]
r"""
# MSE is the mean squared error

$$\text{MSE} = \text{mean of } (y - \hat y)^2 = <<metrics.mse(minutes, predicted)>>$$

@step
**RMSE** is the root mean squared error:

$$\text{RMSE} = \sqrt{\text{MSE}} = <<metrics.rmse(minutes, predicted):.2f>> \text{ minutes}$$

@notes
MSE is the mean area of the five squares.
Before the next step, ask for its unit: square minutes.
The square root gives minutes again.
RMSE is not the mean error: the MAE of the same deliveries is <<metrics.mae(minutes, predicted)>>.
"""

# %% [markdown]
r"""
Are these scores good? The baseline uses no model, and guesses the same time for all. For MSE, the best such guess is the mean of the true times, <<minutes.mean():.0f>>. For MAE, it is their **median**, <<np.median(minutes):.0f>>: the middle value in sorted order. Any other guess is further from more than half of the true times.
"""

# %%
always_median = np.full(5, np.median(minutes))  # the same guess, five times
always_mean = np.full(5, np.mean(minutes))

print(f"MAE: app {metrics.mae(minutes, predicted)}, baseline {metrics.mae(minutes, always_median)}")
print(f"MSE: app {metrics.mse(minutes, predicted)}, baseline {metrics.mse(minutes, always_mean)}")

# %% tags=["build-only"]
assert metrics.mae(minutes, predicted) < metrics.mae(minutes, always_median)
assert metrics.mse(minutes, predicted) < metrics.mse(minutes, always_mean)

# %% [markdown] tags=["slide"]
r"""
# The baseline makes one guess for everybody

For MAE it guesses the **median** (the middle value). For MSE it guesses the **mean**.

@output

@notes
Ask whether the old app is worth having. It beats both baselines, but not by much.
"""

# %% [markdown]
r"""
The old app beats both baselines, but not by much.

## A steady app and a risky app
"""

# %% [markdown] guess="B"
r"""
A steady app is wrong by two minutes on all five deliveries. A risky app is perfect on four, and wrong by six minutes on one. Which has the better score?

- Steady on MAE, and steady on MSE
- Risky on MAE, and steady on MSE
- Steady on MAE, and risky on MSE
- Risky on MAE, and risky on MSE

@notes
Take the vote before anybody computes. Then ask half of the room for the MAEs, and the other half for the MSEs.
"""

# %%
steady, risky = (2, -2, 2, -2, 2), (0, 0, 0, 0, 6)  # the residuals
apps = {"steady app": minutes - steady, "risky app": minutes - risky}
plots.errors(
    minutes,
    apps,
    squares=True,
    y_label="minutes",
    title="The risky app has less length in total, but more area",
)

# %% [markdown] tags=["slide"]
r"""
# MAE and MSE can prefer different models

@output

@notes
These are the two models of the opening vote, and the numbers are the areas.
Ask the room for the total length and the total area of each.
The steady app has <<np.abs(steady).sum()>> and <<np.square(steady).sum()>>, and the risky app has <<np.abs(risky).sum()>> and <<np.square(risky).sum()>>.
So MAE prefers the risky app, and MSE the steady one.
"""

# %% tags=["build-only"]
from course_tools.tutor import exercise
from course_tools.tutor.exercises import registry

assert registry.find("two_apps", exercise.Exercise).givens == {"steady": steady, "risky": risky}
assert np.abs(risky).sum() < np.abs(steady).sum()
assert np.square(risky).sum() > np.square(steady).sum()

# %% [markdown] tags=["reveal"]
r"""
The numbers in the picture are areas. The risky app's one line has length <<max(risky)>>, and the steady app's five add up to <<np.abs(steady).sum()>>. But its one square is larger than their five together.
"""

# %% [markdown] exercise="two_apps"
# ### Your turn: two apps

# %% [markdown]
r"""
So which app do you choose? Ask what an error costs you. If you refund the same amount for each minute of error, your bill follows MAE: take the risky app.
If customers forgive small errors but leave after a large one, MSE is nearer to your cost: take the steady app.
"""

# %%
quiz("q07_outlier")

# %% [markdown]
r"""
## What to remember

- MAE is the mean length of the errors. Every minute counts the same.
- MSE is the mean of their squares, so one large error can decide it. RMSE is its square root.
- They can prefer different models. Choose by what a large error costs, before you see the results.
"""

# %% [markdown] tags=["slide"]
r"""
# What to remember: lengths or squares?

- **MAE:** every minute of error counts the same.
- **MSE** and **RMSE:** large errors count far more.
- Choose by what a large error **costs**.

@notes
Return to the opening vote. With the same refund for each minute, take the risky app. If one long wait loses a customer, take the steady one.
"""

# %% [markdown] tags=["stop"]
r"""
In it, you see why the baselines differ, and use these metrics on real houses.
"""

# %% [markdown]
r"""
## The metrics in code

Books write "the mean of" as $\frac{1}{n} \sum$. Here $n$ is the number of cases, and $\sum$ means "add this up over all cases".
scikit-learn has `mean_absolute_error`, `mean_squared_error` and `root_mean_squared_error`. Now write the first two yourself.
"""

# %% [markdown]
r"""
### Your turn: MAE

Write MAE as a function of two arrays of numbers. `np.abs` takes absolute values.
Use NumPy or a loop, not a ready-made metric.
"""


# %% answer="mae"
def mae(y_true, y_pred):
    ### BEGIN SOLUTION
    return np.mean(np.abs(y_true - y_pred))
    ### END SOLUTION


# %% [markdown]
r"""
### Your turn: MSE

Write MSE as a function of two arrays of numbers.
Use NumPy or a loop, not a ready-made metric.
"""


# %% answer="mse"
def mse(y_true, y_pred):
    ### BEGIN SOLUTION
    return np.mean((y_true - y_pred) ** 2)
    ### END SOLUTION


# %% [markdown]
r"""
## The best guess without a model

Here are five more invented deliveries. The last one had a flat tyre. A value so far from the others is an **outlier**.
"""

# %% [markdown] guess="C"
r"""
Five deliveries took <<9>>, <<10>>, <<11>>, <<12>> and <<28>> minutes. You guess <<11>> for all of them. Then you change your guess to <<12>>. What happens?

- MAE falls, and MSE falls
- MAE falls, and MSE rises
- MAE rises, and MSE falls
- MAE rises, and MSE rises

@notes
Ask how many deliveries the guess moves away from, and how many it moves towards. Then ask which square changes most.
"""

# %%
with_flat_tyre = np.array([9, 10, 11, 12, 28])
guesses = np.linspace(6, 22, 161)  # evenly spaced values
rmse_of = [metrics.rmse(with_flat_tyre, np.full(5, guess)) for guess in guesses]
mae_of = [metrics.mae(with_flat_tyre, np.full(5, guess)) for guess in guesses]

# %%
plots.lines(
    guesses,
    {"RMSE": rmse_of, "MAE": mae_of},
    points={"mean 14": (14, min(rmse_of)), "median 11": (11, min(mae_of))},
    y_range=(2, 11.5),
    colour_as=["RMSE", "MAE"],
    title="RMSE is lowest at the mean, and MAE at the median",
    x_label="constant guess (minutes)",
    y_label="error (minutes)",
)

# %% tags=["build-only"]
best_for_mse, best_for_mae = guesses[np.argmin(rmse_of)], guesses[np.argmin(mae_of)]
assert np.allclose([best_for_mse, best_for_mae], [14, 11])

# %% [markdown] tags=["slide"]
r"""
# Each metric has its own best constant guess

@output

@notes
Five deliveries took <<", ".join(map(str, with_flat_tyre))>> minutes, and we must make one guess for all of them.
Point at the lowest point of each curve: the mean for RMSE, and the median for MAE.
Ask what happens if the slowest delivery takes even longer.
The mean rises, and the median stays.
"""

# %% tags=["build-only"]
assert np.isclose(best_for_mse, with_flat_tyre.mean())
assert np.isclose(best_for_mae, np.median(with_flat_tyre))
assert np.sum(with_flat_tyre < best_for_mse) == 4

# %% tags=["build-only"]
at_11, at_12 = with_flat_tyre - 11, with_flat_tyre - 12
assert np.abs(at_12).sum() == np.abs(at_11).sum() + 1
assert np.sum(at_12**2) < np.sum(at_11**2)

# %% [markdown] tags=["reveal"]
r"""
The step makes three errors one minute longer, and only two shorter. So MAE rises. MAE only asks *how many* values lie on each side, and it is lowest at the **median**.

But the same step takes <<at_11[-1] ** 2 - at_12[-1] ** 2>> off the outlier's square, far more than it adds to the small ones. MSE also asks *how far* they lie, and it is lowest at the **mean**, <<best_for_mse>>. Its square root, the RMSE in the picture, is lowest at the same guess.
"""

# %%
quiz("q07_baseline")

# %% [markdown]
r"""
## Real houses

These are real house sales in Ames, Iowa, with prices in thousands of dollars. A **linear regression** multiplies each feature, such as the living area, by a weight, and adds up the results and a constant.
It chooses the weights with the least MSE on the training data, a method called **least squares**. The baselines also learn their guess from the training data.
"""

# %%
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split

houses = datasets.ames()
price = houses.pop("price") / 1000  # takes the column out of the table
train_houses, test_houses, train_price, test_price = train_test_split(houses, price, random_state=0)
estimate = LinearRegression().fit(train_houses, train_price).predict(test_houses)

# %%
guess_mean = np.full(len(test_price), train_price.mean())
guess_median = np.full(len(test_price), train_price.median())

ames = pd.DataFrame(index=["model, on test data", "baseline"])
ames["RMSE"] = [metrics.rmse(test_price, estimate), metrics.rmse(test_price, guess_mean)]
ames["MAE"] = [metrics.mae(test_price, estimate), metrics.mae(test_price, guess_median)]
ames.round(1)

# %% [markdown] tags=["slide"]
r"""
# On real houses, RMSE is far above MAE

@output

Errors in thousands of dollars.

@notes
A linear regression predicts the prices of real houses in Ames, Iowa.
The baseline guesses the training mean for RMSE, and the training median for MAE.
Ask what the gap between the model's two scores says.
Some errors are far larger than the rest: with errors of one size, the two would be equal.
"""

# %% tags=["build-only"]
assert 0.45 < ames.MAE.iloc[0] / ames.MAE.iloc[1] < 0.55
assert ames.RMSE.iloc[0] > 1.5 * ames.MAE.iloc[0]

# %% [markdown]
r"""
The model is wrong by about <<1000 * round(ames.MAE.iloc[0]):,>> dollars on average, which is about half of the
baseline's error. RMSE is never below MAE, and the two are equal only when all errors have the same size. Here RMSE is much larger.

## The two worst houses

`np.sort` puts the errors in rising order, so the last two are the worst.
"""

# %% [markdown] guess="C"
r"""
There are <<len(test_price)>> test houses. What share of the total squared error comes from the two worst?

- Less than <<"1">>%
- About <<"5">>%
- More than <<"25">>%

@notes
If all errors had the same size, two houses would make <<2 / len(test_price):.1%>>.
"""

# %%
sizes = np.sort(np.abs(test_price - estimate))
share_of_squares = np.sum(sizes[-2:] ** 2) / np.sum(sizes**2)

# %% name="worst"
plots.predicted_against_true(
    test_price,
    estimate,
    ring_worst=2,
    unit="thousands of dollars",
    title=f"Two houses make {share_of_squares:.0%} of the squared error",
)

# %% tags=["build-only"]
# De Cock's partial sales are the three cheap houses among the five of over 4,000 square feet.
huge = price[houses["living_area"] > 4000]
worst = np.abs(test_price - estimate).nlargest(2)
assert share_of_squares > 0.25
assert len(huge) == 5
share_by_split = []
for seed in range(40):
    x_in, x_out, y_in, y_out = train_test_split(houses, price, random_state=seed)
    squares = (y_out - LinearRegression().fit(x_in, y_in).predict(x_out)) ** 2
    share_by_split.append(squares.nlargest(2).sum() / squares.sum())
assert set(worst.index) < set(huge.nsmallest(3).index)

# %% [markdown] tags=["slide"]
r"""
# A few cases can make much of the MSE

@output worst

@notes
Each dot is a house, and the two rings mark very large houses that sold for far less than predicted. In <<len(share_by_split)>> random splits, the two worst made from <<min(share_by_split):.0%>> to <<max(share_by_split):.0%>>.
Ask whether we may delete them.
De Cock, who published the data, says that they are partial sales, of unfinished houses, and probably not market prices.
That can be a reason to leave out all partial sales, but a bad score is not.
"""

# %% [markdown] tags=["reveal"]
r"""
Each dot is a house. Above the dashed line, the prediction is too high. Two very large houses sold for far less than predicted.
They make **<<share_of_squares:.0%>>** of the squared error, but only <<sizes[-2:].sum() / sizes.sum():.0%>> of the absolute error.
The share depends on which houses are in the test data: in <<len(share_by_split)>> random splits, it ran from <<min(share_by_split):.0%>> to <<max(share_by_split):.0%>>.

Find out what such cases are. De Cock, who published the data, says that these two were unfinished when the city
last valued them. He doubts that their prices are market values. If your model is for finished houses, leave out *all*
unfinished ones, and say so. A large error alone is no reason to delete a case.
"""

# %%
quiz("q07_units")

# %% [markdown]
r"""
## Takeaways

- MAE is the mean length of the residuals. It is in the unit of the truth, and every unit of error counts the same.
- MSE is the mean of their squares, so large errors count far more. RMSE brings it back to the unit of the truth.
- The baseline is the mean for MSE, and the median for MAE.
- A few outliers can make much of the MSE, and the two metrics can rank models in opposite order. Choose by what a large error costs.
- Neither says whether a model guesses too high or too low. Plot the predictions.
"""

# %% [markdown] tags=["onward"]

# %% [markdown] tags=["slide"]
r"""
# Takeaways: choose by what a large error costs

| | MAE | MSE and RMSE |
|---|---|---|
| Picture | lengths | squares |
| A huge error | counts by its size | counts by its square |
| Baseline | the median | the mean |

@notes
Return to the opening vote, and ask which model is worse.
If every minute of error costs the same, MAE decides.
If one large error costs more than several small ones of the same total, MSE fits better.
Choose before you see the results.
"""

# %% [markdown] tags=["divider"]
r"""
## Going further

@time
"""

# %% [markdown]
r"""
### An outlier also changes the model

Here are nine invented deliveries. The interactive draws the line of least MSE and the line of least MAE.

**A question to explore:** drag the outlier down to the others, and then as high as you can. Which
line follows it? (The panel also shows R², the subject of lesson 08.)
"""

# %%
km = np.array([1, 2, 3, 4, 5, 6, 7, 8, 9])
time = np.array([7, 8, 11.5, 13, 14, 17.5, 18, 42, 23])
widgets.line_fit(km, time, x_label="distance (km)", y_label="delivery time (minutes)")

# %% tags=["build-only"]
from sklearn.linear_model import QuantileRegressor

least_mse = LinearRegression().fit(km[:, None], time)
least_mae = QuantileRegressor(alpha=0).fit(km[:, None], time)
slower = np.where(time == time.max(), 2 * time, time)
assert LinearRegression().fit(km[:, None], slower).coef_ > least_mse.coef_ > least_mae.coef_
assert np.allclose(QuantileRegressor(alpha=0).fit(km[:, None], slower).coef_, least_mae.coef_)

# %% [markdown] tags=["slide"]
r"""
# The least-squares line follows an outlier

@output

@notes
Drag the high point down to the others, and up as far as it goes.
The least-squares line follows it all the way.
The line with the least MAE does not move while the point stays above it.
Leave the column R² for lesson 08.
"""

# %% [markdown] tags=["reveal"]
r"""
The least-squares line follows it. That line accepts several larger errors, to reduce one very large square.
The line of least MAE does not move while the point stays above it.
"""

# %% [markdown]
r"""
### Predictions in a column

Some models return their predictions as a column: a table with one value in each row.
"""

# %% [markdown] guess="B"
r"""
The truth is a plain array, and the predictions are a column. They are perfect. What does `np.mean((column - row) ** 2)` give?

- 0
- A number above 0
- An error message

@notes
The two arrays hold the same three numbers, in different shapes.
"""

# %%
column = np.array([[1], [2], [3]])
row = np.array([1, 2, 3])

print(column - row)
print(f"NumPy:      {np.mean((column - row) ** 2):.2f}")
print(f"course_lib: {metrics.mse(column, row):.2f}")

# %% [markdown] tags=["slide"]
r"""
# A column minus a row is a whole table

@code
@output

@notes
These predictions are perfect, but one array is a column and the other is a row.
Ask why plain NumPy does not give 0.
It subtracts every value from every other, and gives no warning.
So flatten the column with `.ravel()`.
"""

# %% tags=["build-only"]
assert np.mean((column - row) ** 2) > metrics.mse(column, row) == 0

# %% [markdown] tags=["reveal"]
r"""
NumPy subtracts *every* value from *every* other, with no warning. This is called **broadcasting**.
When you write a metric yourself, look at `.shape`, and turn a column into a plain array with `.ravel()`.
"""

# %% [markdown]
r"""
### Why the median, and why the mean?

Move a constant guess $c$ up a little. It gets closer to every value above it, and further from every value below it, by the same
amount. So MAE falls while more values lie above than below. It stops falling at the median.

For MSE, write $\bar y$ ("y bar") for the mean, and $y - c = (y - \bar y) + (\bar y - c)$. Square and add:

$$\sum (y - c)^2 = \sum (y - \bar y)^2 + 2\,(\bar y - c) \sum (y - \bar y) + n\,(\bar y - c)^2$$

The differences from the mean add up to 0, so the middle term is 0. The first term does not contain
$c$. The last is a square, which is least when $c = \bar y$.
"""

# %% [markdown] tags=["slide"]
r"""
# Any other guess adds a square

$$\sum (y - c)^2 = \sum (y - \bar y)^2 + n\,(\bar y - c)^2$$

So the mean, $c = \bar y$, has the least MSE.

@notes
Here $c$ is a constant guess, and $\bar y$ is the mean of the truth.
To get the equation, write $y - c$ as $(y - \bar y) + (\bar y - c)$, then square and add.
Ask where the middle term went.
It is 0, because the differences from the mean add up to 0.
"""

# %% [markdown]
r"""
A similar calculation gives a formula for the least-squares line. There is no such formula for the line of least MAE, so
the computer has to search for it. That makes MSE convenient for *training*. It is no reason to *judge* a model by MSE.

### The Boston data

Many books use house values around Boston in 1970. Each row is a district, and `MEDV` is its median house value, in thousands of dollars.
A **regression tree** asks questions like the tree of lesson 01. It ends in a group of similar districts, called a **leaf**, and predicts their mean.
"""

# %%
from sklearn.tree import DecisionTreeRegressor

districts = datasets.boston()
value = districts.pop("MEDV")
tree = DecisionTreeRegressor(max_depth=3, random_state=0)
on_training = tree.fit(districts, value).predict(districts)

train_x, test_x, train_y, test_y = train_test_split(districts, value, random_state=0)
on_test = tree.fit(train_x, train_y).predict(test_x)

boston = pd.DataFrame(index=["MSE", "MAE"])
boston["on its training data"] = [metrics.mse(value, on_training), metrics.mae(value, on_training)]
boston["on test data"] = [metrics.mse(test_y, on_test), metrics.mae(test_y, on_test)]
boston["baseline on test data"] = [
    metrics.mse(test_y, np.full(len(test_y), train_y.mean())),
    metrics.mae(test_y, np.full(len(test_y), train_y.median())),
]
boston.round(4)

# %% tags=["build-only"]
by_split = []
for seed in range(20):
    x_in, x_out, y_in, y_out = train_test_split(districts, value, random_state=seed)
    by_split.append(metrics.mse(y_out, tree.fit(x_in, y_in).predict(x_out)))
assert max(by_split) > 2 * min(by_split)
assert boston.iloc[0, 0] < boston.iloc[0, 1] < boston.iloc[0, 2] / 2

# %% [markdown]
r"""
A blog post in the Sources gives this tree **MSE <<boston.iloc[0, 0]:.4f>>** and **MAE <<boston.iloc[1, 0]:.4f>>**. But those are scores on the
training data. On this test data, the MSE is <<boston.iloc[0, 1] / boston.iloc[0, 0]:.1f>> times as large, though still well below the baseline.
The test set is small, so another split can give a very different score.

> **About this data.** scikit-learn removed `load_boston`, because one column, `B`, was built on a racist
> assumption about who lives in a district. Our copy leaves it out. Another column, `LSTAT`, counts
> people of "lower status", which is a prejudiced label too. And <<np.sum(value == 50)>> values were cut off at
> <<value.max():.0f>>. We show the data only so that you can recognise it.
"""

# %% [markdown] tags=["stop"]
r"""
In it, you see how an error in percent rewards predictions that are too low.
"""

# %% [markdown]
r"""
### MAPE: the error in percent

An error of <<"100">> dollars is large for a low wage, and small for a high one. So people often divide each error by its true value. The mean of these shares
is the **mean absolute percentage error**, or **MAPE**. A MAPE of <<"0.2">> means <<"20">>%.

$$\text{MAPE} = \text{mean of } \left|\frac{y - \hat y}{y}\right|$$

We try it on the weekly wages of men in a US survey, in 1988. A regression tree predicts them from education, experience and part-time work.
"""

# %% [markdown] tags=["slide"]
r"""
# MAPE is the mean absolute percentage error

$$\text{MAPE} = \text{mean of } \left|\frac{y - \hat y}{y}\right|$$

@notes
Each error is divided by its true value. Ask what happens when a true value is 0. Then MAPE is undefined.
"""

# %% [markdown] guess="B"
r"""
A model predicts wages. We cut every prediction by <<1 - 0.7:.0%>>, and its MAE gets worse. What happens to its MAPE?

- It gets worse
- It gets better
- It stays the same

@notes
Ask for the largest percentage error of a prediction that is too low, and of one that is too high.
"""

# %%
men = datasets.wages()
wage = men.pop("wage")
train_men, test_men, train_wage, test_wage = train_test_split(men, wage, random_state=0)
wage_tree = DecisionTreeRegressor(max_depth=5, random_state=0).fit(train_men, train_wage)
expected = wage_tree.predict(test_men)
median_wage = np.full(len(test_wage), train_wage.median())

wages = pd.DataFrame(columns=["MAPE", "MAE (dollars)"])
for name, guess in [("model", expected), ("cut by 30%", 0.7 * expected), ("median", median_wage)]:
    wages.loc[name] = [metrics.mape(test_wage, guess), metrics.mae(test_wage, guess)]
wages.round(2)

# %% tags=["build-only"]
assert wages.iloc[1, 0] < wages.iloc[0, 0] < wages.iloc[2, 0]
assert wages.iloc[0, 1] < wages.iloc[1, 1] < wages.iloc[2, 1]

# %% [markdown] tags=["slide"]
r"""
# MAPE rewards predictions that are too low

@output

@notes
The last row is the baseline, which guesses the median. Ask why the cut helps MAPE. Each error is divided by the truth, so the lowest wages count most.
"""

# %% [markdown] tags=["reveal"]
r"""
MAPE improves from <<wages.iloc[0, 0]:.2f>> to <<wages.iloc[1, 0]:.2f>>, while MAE rises from <<wages.iloc[0, 1]:.0f>> to <<wages.iloc[1, 1]:.0f>> dollars. Both still beat the baseline, which guesses the median.
But the cut predictions add up to only <<0.7 * expected.sum() / test_wage.sum():.0%>> of the real wages.
"""

# %% [markdown]
r"""
Here is why. Two invented men earn <<100>> and <<500>> dollars, and you must make one guess for both. Every guess between the two has the same MAE.
"""

# %%
two_men = np.array([100, 500])
for guess in [100, 300, 500]:
    both = [guess, guess]
    print(f"{guess}: MAE {metrics.mae(two_men, both):.0f}, MAPE {metrics.mape(two_men, both):.0%}")

# %% [markdown]
r"""
Dividing by the truth makes each dollar of error count five times as much for the poorer man. So MAPE pulls the guess down to him. In other words, a guess between 0 and the truth is at most <<1:.0%>> wrong,
but a guess that is too high has no limit. And if one true value is 0, MAPE is undefined. If you are asked for MAPE, give MAE beside it.
"""

# %% [markdown] tags=["sources"]
r"""
## Sources

- Ames: D. De Cock (2011), *Journal of Statistics Education* 19(3). He reports three partial sales (of unfinished houses) among the five
  houses of over 4,000 square feet. Our two worst houses are marked "Partial" in the full data, in a column that our copy leaves out.
- Boston: D. Harrison and D. L. Rubinfeld (1978), *Journal of Environmental Economics and Management* 5(1).
  scikit-learn removed `load_boston` in version 1.2.
- Wages: the US Current Population Survey of March 1988, as prepared by H. J. Bierens and D. Ginther (2001), *Empirical Economics* 26.
- The Boston tree and its scores on the training data come from a Korean blog post,
  "지도 학습 모형 성능 지표에 대해서 알아보자 with Python". We do not know its author.
"""

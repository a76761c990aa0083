# %% [markdown]
# # Problem set 17: three more case files
#
# Five problems, 14 points. The first three use real data, and their authors are invented. The last two are invented. Do this set after lesson 13.
#
# @time
#
# Write each answer in its cell, then run the test cell below it. You can try as often as you like, and in any order. For a hint, run `hint("p17_houses")`, with the id of the problem.
#
# A red error from a test cell only means "not yet". Nothing is broken.
#
# Each case asks for a verdict's letter, in quotes, and for a number that the author did not print. Take that number from a fair test: the author's, or your repair of it. A case earns its points only when both are right. A verdict may fit several cases, or none.
#
# - **A.** The claim is sound
# - **B.** Training rows are scored
# - **C.** The test rows helped to make a choice
# - **D.** A column is not known in time
# - **E.** The baseline is too weak
# - **F.** The real decision is not scored
# - **G.** Rows that belong together count as separate

# %%
import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeRegressor

from course_lib import datasets, hint, metrics

# %% [markdown]
# ## 1. House prices (4 points)
#
# An agency wants to price other houses in the same town, in thousands of dollars.
#
# > "I shuffled the sales, and tested on a thousand of them. My tree's MAE is less than a quarter of the baseline's. Expect that on new houses."

# %%
houses = datasets.ames().sample(frac=1, random_state=0)
price = houses.pop("price").to_numpy() / 1000
tree = DecisionTreeRegressor(random_state=0).fit(houses[:2400], price[:2400])
tree_mae = metrics.mae(price[-1000:], tree.predict(houses[-1000:]))
median_mae = metrics.mae(price[-1000:], np.full(1000, np.median(price[:2400])))
print(f"{len(houses)} sales. MAE {tree_mae:.1f}, baseline {median_mae:.1f}")

# %% [markdown]
# Give your verdict. What **RMSE** should the agency expect from this tree? Do not train it again. Give at least one decimal.

# %% answer="p17_houses" points=4 section="Takeaways"
### BEGIN SOLUTION
#: houses_verdict = ...
#: houses_rmse = ...
houses_verdict = "B"
houses_rmse = metrics.rmse(price[2400:], tree.predict(houses[2400:]))
### END SOLUTION

# %% [markdown]
# ## 2. Train riders (4 points)
#
# Each night, a station knows that day's count, and forecasts tomorrow's riders, in thousands.
#
# > "A linear regression on five numbers is enough. Over two years, its MAE is lower than that of a guess that takes no skill."

# %%
riders = datasets.train_riders()["riders"].to_numpy() / 1000
days = np.arange(364, len(riders))
inputs = np.column_stack([riders[days - gap] for gap in [1, 7, 8, 14, 364]])
target = riders[days]
line = LinearRegression().fit(inputs[:-728], target[:-728])
forecast = line.predict(inputs[-728:])
guess_mae = min(metrics.mae(target[-728:], riders[days - gap][-728:]) for gap in [1, 7, 364])
print(f"MAE {metrics.mae(target[-728:], forecast):.2f}, baseline {guess_mae:.2f}")

# %% [markdown]
# Give your verdict. By how much is this model's **RMSE** lower than that of a guess that takes no skill? Here, such a guess repeats the count of one earlier day. Do not train the model again. Give at least two decimals.

# %% answer="p17_riders" points=4 section="Takeaways"
### BEGIN SOLUTION
#: riders_verdict = ...
#: riders_gain = ...
riders_verdict = "A"
guess_rmse = metrics.rmse(target[-728:], riders[days - 364][-728:])
riders_gain = guess_rmse - metrics.rmse(target[-728:], forecast)
### END SOLUTION

# %% [markdown]
# ## 3. A language model reads messages (4 points)
#
# A firm asks a language model whether each message is spam, and flags it when `p_spam` is at least 0.5. Suppose that it wrote one question, before it saw any message, and that both kinds of mistake cost the same.
#
# > "We trained nothing, and tested more than a thousand messages. The accuracy is far above that of a guess that takes no skill."

# %%
answers = datasets.sms_answers()
answers = answers[answers["wording"] == "E"]
is_spam = datasets.sms_spam()["is_spam"].to_numpy()[answers["message"]]
flagged = answers["p_spam"].to_numpy() >= 0.5
guessed = np.random.default_rng(0).integers(2, size=len(is_spam))
guess_accuracy = metrics.accuracy(is_spam, guessed)
print(f"Accuracy {metrics.accuracy(is_spam, flagged):.2f}, baseline {guess_accuracy:.2f}")

# %% [markdown]
# Give your verdict. How many **fewer mistakes** does this model make on these messages than a guess that takes no skill?

# %% answer="p17_messages" points=4 section="Takeaways"
### BEGIN SOLUTION
#: messages_verdict = ...
#: fewer_mistakes = ...
messages_verdict = "E"
fewer_mistakes = np.sum(is_spam == 1) - np.sum(flagged != is_spam)
### END SOLUTION

# %% [markdown] exercise="p17_which_number" points=1 section="Takeaways"
# ## 4. Six numbers, one report (1 point)

# %% [markdown] exercise="p17_in_use" points=1 section="Takeaways"
# ## 5. The cost in use (1 point)

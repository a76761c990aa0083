# %% [markdown]
# # Problem set 10: probabilities
#
# Six problems with invented examples, for 12 points, and then one on real data.
#
# @time
#
# Write each answer in its cell, then run the test cell below it. You can try as often as you like, and in any order. For a hint, run `hint("p10_by_hand")`, with the id of the problem.
#
# A red error from a test cell only means "not yet". Nothing is broken.

# %%
import numpy as np

from course_lib import hint

# %% [markdown] exercise="p10_by_hand" points=1
# ## 1. Count by hand (1 point)

# %% [markdown]
# ## 2. One point of a reliability diagram (2 points)
#
# A band holds the cases whose probability is at least `low`, and less than `high`. Return two numbers for that band, in this order: its mean stated probability, and the share of its cases that are positive.
#
# `y_true` is a NumPy array of 0s and 1s, and `p` holds the probabilities of a 1. Assume that the band is not empty.


# %% answer="p10_band" points=2
def reliability_point(y_true, p, low, high):
    ### BEGIN SOLUTION
    band = (p >= low) & (p < high)
    return np.mean(p[band]), np.mean(y_true[band])
    ### END SOLUTION


# %% [markdown]
# ## 3. Find the bug (2 points)
#
# A baseline gives every case the same probability: the share of positives. Like any model, it must be fixed before the test data is opened.
#
# `train_y` and `test_y` are NumPy arrays of 0s and 1s. This function should return the baseline's Brier score on the test data. It runs, but its result is often too good. Fix it.


# %% answer="p10_find_the_bug" points=2 section="Who is best?"
def baseline_brier(train_y, test_y):
    ### BEGIN SOLUTION
    #: p = np.mean(test_y)
    #: return np.mean((test_y - p) ** 2)
    p = np.mean(train_y)
    return np.mean((test_y - p) ** 2)
    ### END SOLUTION


# %% [markdown]
# ## 4. Calibrated, but worse (3 points)
#
# Invent some days and two forecasters. Write three lists of the same length. `rain` holds 0s and 1s, and the other two hold probabilities of rain, so that:
#
# - `calibrated` is calibrated: for each probability that it states, that share of those days are rainy (to within 0.01);
# - `uncalibrated` is not;
# - and yet `uncalibrated` has the lower Brier score.
#
# Many answers are right.

# %% answer="p10_calibrated_but_worse" points=3
### BEGIN SOLUTION
rain = [1, 1, 0, 0]
calibrated = [0.5, 0.5, 0.5, 0.5]
uncalibrated = [0.8, 0.8, 0.2, 0.2]
### END SOLUTION

# %% [markdown] exercise="p10_service" points=2
# ## 5. When a right decision costs money (2 points)

# %% [markdown]
# ## 6. A step of a proof (2 points)
#
# We prove that the Brier score is a proper scoring rule. The true chance of rain is $t$, and you state $p$.
#
# 1. On a share $t$ of such days you pay $(1 - p)^2$, and on the others you pay $p^2$.
# 2. So your mean penalty is $t\,(1 - p)^2 + (1 - t)\,p^2$.
# 3. This can be written as $(p - t)^2 + L$, where $L$ does not depend on $p$.
# 4. A square is never negative, so the penalty is lowest at $p = t$.
#
# Find the $L$ of step 3. Return it as a formula of `t` alone.


# %% answer="p10_proof_step" points=2 section="Why these two?"
def leftover(t):
    ### BEGIN SOLUTION
    return t * (1 - t)
    ### END SOLUTION


# %% [markdown] tags=["unmarked"]
# ## 7. On real data: expensive houses (no points)
#
# This cell trains a logistic regression on the houses of lesson 07. From the living area, it states the probability that a house costs more than 200,000 dollars.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

from course_lib import check, datasets, metrics, solution

houses = datasets.ames()
train_area, test_area, train_expensive, test_expensive = train_test_split(
    houses[["living_area"]] / 1000, houses["price"] > 200_000, random_state=0
)
area_model = LogisticRegression(solver="newton-cholesky").fit(train_area, train_expensive)

# %% [markdown]
# Find the model's Brier score on the test houses. Then find that of the baseline, which gives every test house the share of expensive houses in the training data.

# %% answer="u10_expensive_houses"
### BEGIN SOLUTION
model_score = metrics.brier(test_expensive, area_model.predict_proba(test_area)[:, 1])
baseline_score = np.mean((test_expensive - train_expensive.mean()) ** 2)
### END SOLUTION

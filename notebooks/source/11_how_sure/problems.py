# %% [markdown]
# # Problem set 11: how sure?
#
# Six problems with invented examples, for 12 points, and then one on real data.
#
# @time
#
# Write each answer in its cell, then run the test cell below it. You can try as often as you like, and in any order. For a hint, run `hint("p11_by_hand")`, with the id of the problem.
#
# A red error from a test cell only means "not yet". Nothing is broken.

# %%
import numpy as np

from course_lib import hint, metrics

# %% [markdown] exercise="p11_by_hand" points=1
# ## 1. Count by hand (1 point)

# %% [markdown]
# ## 2. An interval at any level (2 points)
#
# `scores` is a NumPy array with the score of each resample. The lesson kept the middle 95% of them. Write a function that keeps any share `level`, such as 0.8, and cuts off equally much at each end.
#
# Return the lower end and the upper end, in this order. Find them with `np.quantile`.


# %% answer="p11_middle" points=2 section="The bootstrap"
def middle(scores, level):
    ### BEGIN SOLUTION
    tail = (1 - level) / 2
    return np.quantile(scores, tail), np.quantile(scores, 1 - tail)
    ### END SOLUTION


# %% [markdown]
# ## 3. Find the bug (2 points)
#
# Two models were tested on the same cases. `old_right` and `new_right` are NumPy arrays, with 1 where that model was right and 0 where it was wrong. `resamples` is a list of arrays of row numbers.
#
# This function should return a list for a paired comparison: the new model's accuracy minus the old model's, for each resample. It runs, but its result is wrong. Fix it.


# %% answer="p11_find_the_bug" points=2
def paired_gains(old_right, new_right, resamples):
    ### BEGIN SOLUTION
    #: old_accuracy = np.mean(old_right)
    #: return [np.mean(new_right[rows]) - old_accuracy for rows in resamples]
    return [np.mean(new_right[rows]) - np.mean(old_right[rows]) for rows in resamples]
    ### END SOLUTION


# %% [markdown] exercise="p11_perfect_record" points=2 section="An interval for a proportion"
# ## 4. No misses (2 points)

# %% [markdown]
# ## 5. Overlapping, but never behind (3 points)
#
# Invent the scores of two models on the same resamples. Write two lists of the same length, with at least four scores from 0 to 1 in each. Higher is better. Make it so that:
#
# - the new model scores higher than the old one in every resample;
# - and yet the two overlap widely: the old model's median score is higher than the new model's lowest score.
#
# Many answers are right.

# %% answer="p11_overlap" points=3
### BEGIN SOLUTION
old_scores = [0.70, 0.78, 0.82, 0.90]
new_scores = [0.72, 0.79, 0.85, 0.91]
### END SOLUTION

# %% [markdown]
# ## 6. A step of a proof (2 points)
#
# Why is the best of many scores too high? Say that a useless model passes a test with chance $a$. We try $m$ useless models, whose results do not affect each other.
#
# 1. One model fails with chance $1 - a$.
# 2. When events do not affect each other, the chance that all of them happen is the product of their chances.
# 3. So the chance that **at least one** of the $m$ models passes is …
#
# Finish step 3, as a formula of `a` and `m`. Afterwards, try it with `a = 0.025` and `m = 200`.


# %% answer="p11_proof_step" points=2 section="The best of many tries"
def chance_of_a_lucky_model(a, m):
    ### BEGIN SOLUTION
    return 1 - (1 - a) ** m
    ### END SOLUTION


# %% [markdown] tags=["unmarked"]
# ## 7. On real data: the rapid test (no points)
#
# This cell loads the real COVID test of lesson 04, for the people without symptoms. The column `"pcr"` is the truth, and `"antigen"` is the prediction.

# %%
from course_lib import check, datasets, solution

swabs = datasets.antigen_test()
no_symptoms = swabs[~swabs["symptoms"]]  # ~ turns True into False, and False into True
rapid = metrics.confusion_counts(no_symptoms["pcr"], no_symptoms["antigen"])

# %% [markdown]
# Find the Wilson interval for the test's **precision** in this group, from the counts in `rapid`. Then find the baseline: the precision of flagging everybody. Does the interval contain it?

# %% answer="u11_rapid_test"
### BEGIN SOLUTION
lower_end = metrics.wilson_interval(rapid.tp, rapid.tp + rapid.fp)[0]
upper_end = metrics.wilson_interval(rapid.tp, rapid.tp + rapid.fp)[1]
baseline_precision = no_symptoms["pcr"].mean()
### END SOLUTION

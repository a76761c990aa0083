# %% [markdown]
# # Problem set 05: the trade-off
#
# Six problems for 12 points, with invented examples. A seventh uses real data.
#
# @time
#
# Write each answer in its cell, then run the test cell below it. You can try as often as you like, and in any order. For a hint, run `hint("p05_by_hand")`, with the id of the problem.
#
# A red error from a test cell only means "not yet". Nothing is broken.

# %%
import numpy as np

from course_lib import hint, metrics

# %% [markdown] exercise="p05_by_hand" points=2 section="Average precision"
# ## 1. Count by hand (2 points)

# %% [markdown] exercise="p05_pay_least" points=2
# ## 2. The lowest cost (2 points)

# %% [markdown]
# ## 3. A minimum precision (3 points)
#
# Your users need a precision of at least `minimum`. How much recall can you offer them?
#
# Try each score as the threshold. Among the thresholds that reach this precision, find the highest recall, and return that recall. If no threshold reaches it, return 0.
#
# `y_true` is a NumPy array of 0s and 1s, with at least one 1. `scores` is a NumPy array in no special order. You may use `metrics.precision` and `metrics.recall`.


# %% answer="p05_best_recall" points=3 section="The precision–recall curve, point by point"
def best_recall(y_true, scores, minimum):
    ### BEGIN SOLUTION
    best = 0
    for threshold in scores:
        flagged = scores >= threshold
        if metrics.precision(y_true, flagged) >= minimum:
            best = max(best, metrics.recall(y_true, flagged))
    return best
    ### END SOLUTION


# %% [markdown]
# ## 4. Find the bug (2 points)
#
# A clinic wants to miss nothing. This function should return the number of false alarms at the highest threshold that has recall 1. There is always at least one positive case.
#
# It is often right. But on some data, the same patients give another result when they are listed in another order. Fix it, or write it again. (`np.argsort` gives the positions of the values, from the lowest to the highest. With `kind="stable"`, equal values keep their order.)


# %% answer="p05_find_the_bug" points=2 section="Choosing a threshold for the spam filter"
def false_alarms_needed(y_true, scores):
    ### BEGIN SOLUTION
    #: still_to_find = np.sum(y_true == 1)
    #: false_alarms = 0
    #: for case in np.argsort(-scores, kind="stable"):  # from the highest score to the lowest
    #:     if y_true[case] == 1:
    #:         still_to_find -= 1
    #:     elif still_to_find > 0:
    #:         false_alarms += 1
    #: return false_alarms
    threshold = np.min(scores[y_true == 1])
    return np.sum((scores >= threshold) & (y_true == 0))
    ### END SOLUTION


# %% [markdown]
# ## 5. A higher AP, and a worse test (2 points)
#
# Does the model with the higher AP suit every goal? Invent some patients and two models. Write three lists of the same length: `y_true`, with 1 for ill and 0 for healthy, and the scores of the two models, so that:
#
# - `first` has the higher average precision;
# - and yet, to reach recall 1, `first` needs more false alarms than `second`.
#
# Each model uses the highest threshold at which it finds every ill patient. Many answers are right.

# %% answer="p05_higher_ap" points=2 section="Average precision"
### BEGIN SOLUTION
y_true = [1, 1, 0, 0]
first = [0.9, 0.1, 0.6, 0.4]
second = [0.7, 0.6, 0.9, 0.1]
### END SOLUTION

# %% [markdown] exercise="p05_what_to_report" points=1
# ## 6. What do you report? (1 point)

# %% [markdown] tags=["unmarked"]
# ## 7. On real data: does the size of a job warn that it will be long? (no points)
#
# `datasets.computing_jobs()` has real jobs that were sent to a shared computer. A job is positive if its `length` is `"long"`. Any number can be a score, so we need no model: use the column `compounds`, which is the amount of data in the job.
#
# Compute the AP and the AUC of this score, and the AP of the baseline. You may use `metrics`. Then compare each metric with its own baseline.

# %%
from course_lib import check, datasets, metrics, solution

jobs = datasets.computing_jobs()
is_long = jobs["length"] == "long"

# %% answer="u05_long_jobs"
### BEGIN SOLUTION
jobs_ap = metrics.average_precision(is_long, jobs["compounds"])
jobs_auc = metrics.roc_auc(is_long, jobs["compounds"])
baseline_ap = np.mean(is_long)
### END SOLUTION

# %% [markdown]
# # Problem set 06: F1
#
# Six problems for 12 points, with invented examples. A seventh uses real data.
#
# @time
#
# Write each answer in its cell, then run the test cell below it. You can try as often as you like, and in any order. For a hint, run `hint("p06_by_hand")`, with the id of the problem.
#
# A red error from a test cell only means "not yet". Nothing is broken.

# %%
import numpy as np

from course_lib import hint

# %% [markdown] exercise="p06_by_hand" points=1
# ## 1. Count by hand (1 point)

# %% [markdown]
# ## 2. The score to beat (2 points)
#
# The baseline of F1 is to flag every case. Its score depends only on the prevalence, so you can know it before you see any predictions.
#
# Write a function that returns this baseline's F1. `prevalence` is one number, above 0 and at most 1.


# %% answer="p06_baseline" points=2
def baseline_f1(prevalence):
    ### BEGIN SOLUTION
    return 2 * prevalence / (prevalence + 1)
    ### END SOLUTION


# %% [markdown]
# ## 3. Find the bug (2 points)
#
# A model sorts flowers into the classes 0, 1 and 2. We care about one class, `positive`, and both of the others count as negative. This function should return the F1 for that class. The class appears at least once in `y_true`.
#
# The function is right on data with two classes, but with three it can be too low. Fix it, without a ready-made F1.


# %% answer="p06_find_the_bug" points=2 section="Two kinds of mean"
def f1_of_class(y_true, y_pred, positive):
    ### BEGIN SOLUTION
    #: tp = np.sum((y_true == positive) & (y_pred == positive))
    #: mistakes = np.sum(y_true != y_pred)
    #: return 2 * tp / (2 * tp + mistakes)
    tp = np.sum((y_true == positive) & (y_pred == positive))
    mistakes = np.sum((y_true == positive) != (y_pred == positive))
    return 2 * tp / (2 * tp + mistakes)
    ### END SOLUTION


# %% [markdown]
# ## 4. A third proof of the floor (3 points)
#
# This proof uses only the counts. Let a model have an F1 of $z$, with $0 < z \le 1$. Write $M = FP + FN$ for the number of its mistakes.
#
# **Step 1.** From the counts, $z = \dfrac{2\,TP}{2\,TP + M}$. Since $z > 0$, $TP$ is not 0.
#
# **Step 2.** Rearrange this to get $M = k \cdot TP$, where $k = \boxed{\;?\;}$ depends only on $z$.
#
# **Step 3.** $FN$ is at most $M$. So the recall is $\dfrac{TP}{TP + FN} \ge \dfrac{TP}{TP + M} = \dfrac{1}{1 + k}$, which is the floor.
#
# **Step 4.** $FP$ is at most $M$ too, so the same holds for precision. ∎
#
# Fill in step 2: write a function that returns $k$, the number of mistakes for each true positive.


# %% answer="p06_proof_step" points=3 section="A short proof"
def mistakes_per_tp(z):
    ### BEGIN SOLUTION
    return 2 * (1 - z) / z
    ### END SOLUTION


# %% [markdown]
# ## 5. A higher F1, and more mistakes (2 points)
#
# Invent some cases and two models. Write three lists of 0s and 1s, of the same length, so that:
#
# - each model has at least one true positive;
# - `first` has the higher F1;
# - and yet `first` makes more mistakes than `second`.
#
# Many answers are right.

# %% answer="p06_more_mistakes" points=2 section="The ten travellers and the baseline"
### BEGIN SOLUTION
y_true = [1, 1, 1, 0, 0, 0]
first = [1, 1, 1, 1, 1, 1]
second = [1, 0, 0, 0, 0, 0]
### END SOLUTION

# %% [markdown] exercise="p06_impossible_claims" points=2
# ## 6. Who cannot be right? (2 points)

# %% [markdown] tags=["unmarked"]
# ## 7. On real data: a rule for long jobs (no points)
#
# `datasets.computing_jobs()` has real jobs that were sent to a shared computer. A job is positive if its `length` is `"long"`. The column `compounds` is the amount of data in the job.
#
# An invented rule flags every job with at least 1,000 compounds. Compute its F1, the F1 of the baseline, and the floor that the rule's F1 guarantees. You may use `metrics`. Then compare the floor with the rule's precision and recall.

# %%
from course_lib import check, datasets, metrics, solution

jobs = datasets.computing_jobs()
is_long = jobs["length"] == "long"

# %% answer="u06_long_jobs"
### BEGIN SOLUTION
rule_f1 = metrics.f1(is_long, jobs["compounds"] >= 1000)
flag_all_f1 = metrics.f1(is_long, np.ones(len(jobs)))
rule_floor = rule_f1 / (2 - rule_f1)
### END SOLUTION

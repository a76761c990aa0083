# %% [markdown]
# # Problem set 12: choosing a metric
#
# Six problems with invented examples, for 12 points, and then one on real data.
#
# @time
#
# Write each answer in its cell, then run the test cell below it. You can try as often as you like, and in any order. For a hint, run `hint("p12_by_hand")`, with the id of the problem.
#
# A red error from a test cell only means "not yet". Nothing is broken.

# %%
import numpy as np

from course_lib import hint

# %% [markdown] exercise="p12_by_hand" points=1 section="When too low is worse than too high"
# ## 1. Count by hand (1 point)
#
# The **quantile loss** is a mean cost for amounts. Each unit too low costs $\tau$ ("tau"), and each unit too high costs $1 - \tau$, so the two prices add up to 1. If too low is twice as bad as too high, $\tau = 2/3$. The loss is the mean cost of a case.
#
# That is all that problems 1 and 6 need. The lesson's optional part, "Going further", has more.

# %% [markdown]
# ## 2. The cost to beat (2 points)
#
# Without a model, you can flag every case or flag none. Return the mean cost for each case of the cheaper of these two rules.
#
# `y_true` is a NumPy array of 0s and 1s. A false positive costs `cost_fp`, a false negative costs `cost_fn`, and right decisions cost nothing.


# %% answer="p12_baseline" points=2
def baseline_cost(y_true, cost_fp, cost_fn):
    ### BEGIN SOLUTION
    prevalence = np.mean(y_true)
    return min((1 - prevalence) * cost_fp, prevalence * cost_fn)
    ### END SOLUTION


# %% [markdown]
# ## 3. Find the bug (2 points)
#
# A team tried several thresholds. `validation_costs` and `test_costs` are NumPy arrays with the mean cost of each threshold, in the same order. No two costs in an array are equal.
#
# This function should choose a threshold, and return the cost that the team can honestly report for it. It runs, but its result is often too good. Fix it. (`np.argmin` gives the position of the lowest value.)


# %% answer="p12_find_the_bug" points=2
def cost_to_report(validation_costs, test_costs):
    ### BEGIN SOLUTION
    #: chosen = np.argmin(test_costs)
    #: return test_costs[chosen]
    chosen = np.argmin(validation_costs)
    return test_costs[chosen]
    ### END SOLUTION


# %% [markdown] exercise="p12_prices" points=3 section="One evaluation, from start to end"
# ## 4. The prices pick the winner (3 points)

# %% [markdown] exercise="p12_which_metric" points=2
# ## 5. Which metric? (2 points)

# %% [markdown]
# ## 6. A step of a proof (2 points)
#
# Problem 1 explains the quantile loss. Which fixed guess makes it lowest? A bakery bakes the same number of loaves every day. That number is enough on a share $s$ of the days. It now bakes one loaf more.
#
# 1. On a day when there was already enough, there is one more spare loaf. That day's quantile loss rises by $1 - \tau$.
# 2. On any other day, there is one missing loaf fewer. That day's loss falls by $\tau$.
# 3. So the mean loss over all days changes by …
#
# Finish step 3, as a formula of `s` and `tau`. A rise is positive, and a fall is negative. Afterwards, ask yourself at which $s$ another loaf stops helping.


# %% answer="p12_proof_step" points=2 section="When too low is worse than too high"
def change_in_loss(s, tau):
    ### BEGIN SOLUTION
    return s - tau
    ### END SOLUTION


# %% [markdown] tags=["unmarked"]
# ## 7. On real data: a filter of one word (no points)
#
# This cell loads the real messages of lesson 03. Our "model" flags every message that contains "free". Nothing is fitted or chosen from the data, so we need no split.

# %%
from course_lib import check, datasets, metrics, solution

sms = datasets.sms_spam()
sms_is_spam = sms["is_spam"].to_numpy()
says_free = np.array(["free" in text.lower() for text in sms["text"]])

# %% [markdown]
# Say that a lost real message costs 20, and a spam in the inbox costs 1. Find the mean cost of this filter. Then find the mean cost of the cheaper baseline: flagging every message, or flagging none. Would you use the filter?

# %% answer="u12_one_word"
### BEGIN SOLUTION
filter_cost = np.mean(20 * (says_free & (sms_is_spam == 0)) + (~says_free & (sms_is_spam == 1)))
no_model_cost = min(20 * np.mean(sms_is_spam == 0), np.mean(sms_is_spam))
### END SOLUTION

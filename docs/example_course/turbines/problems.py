# %% [markdown]
# # Turbines: homework
#
# Two problems, 3 points. The examples are invented.

# %%
import pandas as pd

inspections = pd.read_csv("inspections.csv")

# %% [markdown] exercise="right_warnings" points=1
# ## 1. Another wind farm (1 point)

# %% [markdown]
# ## 2. Our inspections (2 points)
#
# How many turbines in `inspections` had a warning, and did not fail?

# %% answer="needless_visits" points=2
### BEGIN SOLUTION
needless = ((inspections["warned"] == 1) & (inspections["failed"] == 0)).sum()
### END SOLUTION

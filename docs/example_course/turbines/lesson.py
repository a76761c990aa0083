# %% [markdown] needs="04"
# # Turbines: does the sensor warn in time?
#
# We meet in room 214 on 14 March. A sensor warns when a turbine's bearing may fail. The 12
# inspections are invented.
#
# ![A turbine, with the sensor at its hub.](rotor.svg)

# %%
import pandas as pd

from course_lib import check, hint, plots, solution

inspections = pd.read_csv("inspections.csv")
plots.confusion(
    inspections["failed"], {"Sensor": inspections["warned"]}, title="One failure had no warning"
)

# %% [markdown] tags=["slide"]
# # One failure had no warning
#
# @output
#
# @notes
# Ask which of the two mistakes costs more.

# %% [markdown] exercise="failures_found"
# ## Your turn

"""How often the 95% intervals of `report` hold the true value, how wide they are, and its verdicts.

A population's own score is the true value. Test sets draw its rows, or its clusters, with
replacement. A cell is one population, size, metric and kind of interval. It draws test sets until
its coverage is plainly above or below the promise. Run `python -m benchmarks.coverage`.
"""

import argparse
import re

import numpy as np
import pandas as pd

from harness.coverage import BATCH, PROMISE, measure
from harness.populations import FRESH, TUNING


def overview(cells: pd.DataFrame) -> "pd.Series[float]":
    """Widths and power are those of the plain populations, from 100 rows."""
    ties = cells[cells["kind"].str.startswith("equal")]
    plain = cells[cells["population"].str.startswith("plain") & (cells["units"] >= 100)]
    leads = plain[plain["kind"] == "lead"]
    figures = {
        "cells": len(cells),
        "short": (cells["held"] < PROMISE).sum(),
        "median held": cells["held"].median(),
        "least held": cells["held"].min(),
        "most false winners": ties["winner"].max(),
        "median width": plain["width"].median(),
        "most width": plain["width"].max(),
        "power": leads["winner"].mean(),
        "exact power": leads["exact_winner"].mean(),
    }
    return pd.Series(figures)


def show(table: pd.DataFrame) -> None:
    cells = table[table["printed"] >= BATCH / 3]
    print(f"{len(table) - len(cells)} cells had too few intervals to judge.\n")
    print(overview(cells).round(3).to_string(), end="\n\n")
    for by in ("metric", "kind", "population", "units"):
        parts = {name: overview(part) for name, part in cells.groupby(by, sort=False)}
        print(pd.DataFrame(parts).T.round(3).to_string(), end="\n\n")
    print(cells[cells["held"] < PROMISE].sort_values("held").round(3).to_string(index=False))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--tuning", action="store_true", help="the populations that chose the methods"
    )
    parser.add_argument("--only", default="", help="populations with this in their name")
    parser.add_argument("--metrics", default="", help="metrics with this in their name")
    parser.add_argument("--units", type=int, nargs="+", default=[10, 30, 100, 1000])
    parser.add_argument("--test-sets", type=int, default=600)
    parser.add_argument("--csv", help="a file for every figure")
    options = parser.parse_args()
    lines = []
    for name, recipe in (TUNING if options.tuning else FRESH).items():
        if re.search(options.only, name):
            rng = np.random.default_rng(list(name.encode()))
            found = measure(recipe(rng), options.units, options.test_sets, rng, options.metrics)
            lines += [{"population": name, **each} for each in found]
    table = pd.DataFrame(lines)
    if options.csv:
        table.to_csv(options.csv, index=False)
    show(table)


if __name__ == "__main__":
    main()

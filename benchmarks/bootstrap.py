"""How often `metrics.bootstrap_interval` holds the true value, beside the plain percentile method.

Run `python -m benchmarks.bootstrap`.
"""

import argparse
import math
import warnings
from collections.abc import Iterator
from itertools import islice
from unittest.mock import patch

import numpy as np

from course_lib import metrics
from course_lib.metrics import uncertainty
from course_lib.metrics.columns import Column
from course_lib.metrics.resampling import Metric
from harness.coverage import draws_from
from harness.populations import FRESH, TUNING, Population

RESAMPLES = 400


def cases(world: Population) -> Iterator[tuple[str, Metric, list[Column]]]:
    """Bare formulas stand in for the library's where they can, since input checks take longest."""
    said = [np.asarray(each.predictions) for each in (world.model, world.rival)]
    if world.rows.are_amounts:
        yield "MAE", lambda t, p: np.abs(t - p).mean(), said[:1]
        yield "RMSE", lambda t, p: np.square(t - p).mean() ** 0.5, said[:1]
        return
    alarm, miss = world.costs
    yield "F1", lambda t, p: 2 * (t & p).sum() / (t.sum() + p.sum()), said[:1]
    yield "lead in cost", lambda t, p: (alarm * (p > t) + miss * (p < t)).mean(), said
    yield "ROC AUC", metrics.roc_auc, [np.asarray(world.model.scores)]


def coverage(world: Population, metric: Metric, models: list[Column], units: int, sets: int) -> str:
    first, *other = (metric(world.rows.truth, each) for each in models)
    found = []
    for rows, drawn in islice(draws_from(world.rows, units, np.random.default_rng(0)), sets):
        model, *rival = (each[drawn] for each in models)
        versus = rival[0] if rival else None
        found.append(
            metrics.bootstrap_interval(
                metric,
                rows.truth,
                model,
                versus=versus,
                clusters=rows.clusters,
                resamples=RESAMPLES,
            )
        )
    held = [low <= first - sum(other) <= high for low, high in found if not math.isnan(low)]
    return f"{np.mean(held):6.0%} ({1 - len(held) / sets:3.0%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="the populations that chose the rule")
    parser.add_argument("--only", nargs="+", default=["loans", "Boston", "wards"])
    parser.add_argument("--units", type=int, nargs="+", default=[20, 200])
    parser.add_argument("--test-sets", type=int, default=200)
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    print("Held (no interval): as it is, and if it never widened")
    for name, recipe in (TUNING if options.tuning else FRESH).items():
        if not any(part in name for part in options.only):
            continue
        world = recipe(np.random.default_rng(list(name.encode())))
        for title, metric, models in cases(world):
            for units in options.units:
                found = coverage(world, metric, models, units, options.test_sets)
                with patch.object(uncertainty, "_TELLING", math.inf):
                    plain = coverage(world, metric, models, units, options.test_sets)
                print(f"{name:36}{title:14}{units:6}{found}{plain}", flush=True)


if __name__ == "__main__":
    main()

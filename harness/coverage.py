"""Draw test sets from a population, and count how often `report`'s intervals hold its score."""

import re
from collections.abc import Callable, Iterator

import numpy as np

from course_lib.metrics.columns import Column
from course_tools.report import intervals
from course_tools.report.intervals import Estimate, Output, Rows
from harness.populations import SIZE, Population, Rng

OF_CLASSES = ["accuracy", "balanced_accuracy", "macro_f1", "mcc", "log_loss", "brier"]
OF_EVENTS = [*OF_CLASSES, "precision", "recall", "specificity", "f1", "cost"]
OF_EVENTS += ["roc_auc", "average_precision"]
OF_AMOUNTS = ["mae", "rmse", "r2", "cost"]
PROMISE, BATCH = 0.93, 150
Question = Callable[[Rows, Column], Estimate]


def mixed(first: Output, second: Output, take_second: Column) -> Output:
    parts = zip((first.predictions, first.scores), (second.predictions, second.scores), strict=True)
    return Output(
        *(None if a is None or b is None else np.where(take_second, b.T, a.T).T for a, b in parts)
    )


def as_good_as_baseline(id: str, world: Population, rng: Rng) -> Output | None:
    """The model, with just enough of its answers given to the wrong rows to tie."""
    rows, model, _rival, costs = world
    n, sign = len(rows.truth), -1 if id in intervals.LOWER_IS_BETTER else 1
    shuffled, turn = model[rng.permutation(n)], rng.permutation(n)
    level = intervals.baseline(id, rows, costs)[1]

    def gain(spoilt: int) -> float:
        output = mixed(model, shuffled, turn < spoilt)
        return sign * (intervals.estimate(id, rows, output, costs).value - level)

    low, high = 0, n
    if not gain(low) > 0 or gain(high) > 0.005:
        return None
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if gain(middle) > 0 else (low, middle)
    return mixed(model, shuffled, turn < high)


def ask(function: Callable[..., Estimate], id: str, world: Population, *models: Output) -> Question:
    return lambda rows, drawn: function(id, rows, *(each[drawn] for each in models), world.costs)


def doubled(world: Population) -> tuple[Population, Output, Output]:
    """Each unit at least twice, and two equal models: each is the better one on half the copies."""
    rows, n = world.rows, len(world.rows.truth)
    copy, row = np.divmod(np.arange(2 * n * max(1, SIZE // (2 * n))), n)
    clusters = (
        None if rows.clusters is None else rows.clusters[row] + copy * (rows.clusters.max() + 1)
    )
    model, rival = world.model[row], world.rival[row]
    twins = mixed(model, rival, copy % 2 == 1), mixed(rival, model, copy % 2 == 1)
    return Population(Rows(rows.truth[row], clusters), model, rival, world.costs), *twins


def questions(world: Population, twins: list[Output], rng: Rng) -> dict[tuple[str, str], Question]:
    kind = world.rows.truth.dtype.kind
    found = {}
    for id in {"f": OF_AMOUNTS, "b": OF_EVENTS}.get(kind, OF_CLASSES):
        found[id, "value"] = ask(intervals.estimate, id, world, world.model)
        found[id, "lead"] = ask(intervals.lead, id, world, world.model, world.rival)
        found[id, "over baseline"] = ask(intervals.lead_over_baseline, id, world, world.model)
        found[id, "equal models"] = ask(intervals.lead, id, world, *twins)
        if tied := as_good_as_baseline(id, world, rng):
            found[id, "equal baseline"] = ask(intervals.lead_over_baseline, id, world, tied)
    return found


def draws_from(rows: Rows, units: int, rng: Rng) -> Iterator[tuple[Rows, Column]]:
    if rows.clusters is None:
        while True:
            drawn = rng.integers(len(rows.truth), size=units)
            yield rows[drawn], drawn
    members = np.split(np.argsort(rows.clusters), np.bincount(rows.clusters).cumsum()[:-1])
    while True:
        chosen = [members[each] for each in rng.integers(len(members), size=units)]
        drawn = np.concatenate(chosen)
        yield Rows(rows.truth[drawn], np.repeat(np.arange(units), [*map(len, chosen)])), drawn


def summary(found: list[Estimate], truth: float) -> dict[str, float]:
    """The exact interval is the middle 95% of the values. The exact test knows their spread."""
    printed = np.array([(each.value, *each.interval) for each in found if each.interval])
    if not len(printed):
        return {"printed": 0}
    value, low, high = printed.T
    exact = float(np.ptp(np.quantile(value, [0.025, 0.975])))
    return {
        "printed": len(printed),
        "held": np.mean((low <= truth) & (truth <= high)),
        "assumes": np.mean([bool(each.assumptions) for each in found if each.interval]),
        "width": np.median(high - low) / (exact or np.nan),
        "winner": np.sum((low > 0) | (high < 0)) / len(found),
        "exact_winner": np.sum(np.abs(value) > exact / 2) / len(found),
    }


def is_settled(figures: dict[str, float]) -> bool:
    """Whether the coverage is two standard errors from the promise, on either side."""
    error = (PROMISE * (1 - PROMISE) / max(1, figures["printed"])) ** 0.5
    return not figures["printed"] or abs(figures["held"] - PROMISE) > 2 * error


def measure(
    world: Population, sizes: list[int], most: int, rng: Rng, metrics: str = ""
) -> Iterator[dict[str, object]]:
    world, *twins = doubled(world)
    asked = questions(world, twins, rng)
    asked = {key: question for key, question in asked.items() if re.search(metrics, key[0])}
    everyone = np.arange(len(world.rows.truth))
    truths = {key: question(world.rows, everyone).value for key, question in asked.items()}
    for units in sizes:
        draws = draws_from(world.rows, units, rng)
        drawn = [next(draws) for _set in range(most)]
        for (id, kind), question in asked.items():
            found: list[Estimate] = []
            for start in range(0, most, BATCH):
                found += [question(*each) for each in drawn[start : start + BATCH]]
                if is_settled(figures := summary(found, truths[id, kind])):
                    break
            yield {"units": units, "metric": id, "kind": kind, "sets": len(found), **figures}

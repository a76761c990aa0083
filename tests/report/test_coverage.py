"""The promise of the intervals, on few test sets. `benchmarks.coverage` measures it in full.

Each limit leaves room for the chance in so few test sets.
"""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from course_lib import datasets, metrics, report
from course_tools.report import intervals
from course_tools.report.intervals import Costs, Output, Rows
from harness import coverage, series
from harness.populations import TUNING
from tests.report.examples import amounts, classes, forecasts, from_counts, scored, traps, words

pytestmark = pytest.mark.filterwarnings("error")


def measured(population, units):
    rng = np.random.default_rng(0)
    return pd.DataFrame(coverage.measure(TUNING[population](rng), [units], 150, rng))


def pages(draw, count=200):
    rng = np.random.default_rng(0)
    return [draw(rng) for _ in range(count)]


def winners(found):
    return np.mean([page.verdict.outcome in ("better", "worse") for page in found])


def held(found, metric, truth):
    ends = [page.measures[metric].estimate.interval for page in found if metric in page.measures]
    return np.mean([low <= truth <= high for low, high in filter(None, ends)])


@pytest.mark.parametrize("population", ["plain: events of 30%", "plain: normal errors"])
def test_every_interval_holds_without_being_wide_and_finds_a_real_lead(population):
    cells = measured(population, 300)
    assert cells.held.min() > 0.9 and cells.held.mean() > 0.95
    assert cells.width.median() < 1.3 and cells.width.max() < 1.8
    assert cells[cells.kind.str.startswith("equal")].winner.mean() < 0.05
    leads = cells[cells.kind == "lead"]
    assert leads.winner.mean() > 0.75 * leads.exact_winner.mean() > 0.2


@pytest.mark.parametrize(
    ("population", "units"), [("tails: Ames", 733), ("tails: Student's t, 4", 10)]
)
def test_heavy_tails(population, units):
    assert measured(population, units).held.min() > 0.9


def test_a_cost_that_rests_on_unseen_misses_shows_no_saving():
    def tie(rng):  # misses cost as much as the false alarms that the model avoids
        return report(*from_counts(*rng.multinomial(300, chances)), cost_fp=1, cost_fn=200)

    chances = np.array([0.0255, 0.07, 0.0045, 0.9])
    assert winners(pages(tie)) <= 0.06
    assert report(*from_counts(8, 21, 0, 271), cost_fp=1, cost_fn=200).verdict.outcome == "unclear"


def test_equal_models_with_scores():
    def tie(rng):
        truth = rng.random(200) < 0.3
        ours, theirs = stats.norm.cdf(truth + rng.normal(size=(2, 200)))
        return report(truth, scores=ours, versus=theirs)

    assert winners(pages(tie, 100)) <= 0.06


@pytest.mark.parametrize("rows", [5, 20])
def test_equal_regression_models_on_few_rows(rows):
    def tie(rng):
        truth, *errors = rng.normal(size=(3, rows))
        return report(truth, truth + errors[0], versus=truth + errors[1])

    assert winners(pages(tie, 100)) <= 0.06


@pytest.mark.parametrize(("ours", "theirs"), [(4, 0), (5, 0), (7, 0), (12, 5), (20, 7), (3, 15)])
def test_two_accuracies_agree_with_the_sign_test(ours, theirs):
    truth, row = np.arange(200) % 2 == 0, np.arange(200)
    wrong = row >= 200 - theirs, row < ours
    gap = intervals.lead("accuracy", Rows(truth), *(Output(truth ^ each) for each in wrong))
    assert (gap.lies(0) != "around") == (stats.binomtest(ours, ours + theirs).pvalue < 0.05)


def test_a_class_of_two_percent():
    def draw(rng):
        return report(*np.divmod(rng.choice(9, 100, p=cells.ravel()), 3), task="classification")

    cells = np.array([[0.44, 0.04, 0.01], [0.04, 0.44, 0.01], [0.003, 0.003, 0.014]])
    right, real, said = cells.diagonal(), cells.sum(axis=1), cells.sum(axis=0)
    found = pages(draw)
    assert held(found, "balanced_accuracy", np.mean(right / real)) >= 0.93
    assert held(found, "macro_f1", np.mean(2 * right / (real + said))) >= 0.93


def test_macro_f1_of_many_small_classes():
    def draw(rng):  # 200 classes, each found 60% of the time
        truth = rng.integers(200, size=2000)
        wrong = (truth + rng.integers(1, 200, 2000)) % 200
        said = Output(np.where(rng.random(2000) < 0.6, truth, wrong))
        return intervals.estimate("macro_f1", Rows(truth), said).interval

    low, high = np.transpose(pages(draw, 100))
    assert np.mean((low <= 0.6) & (high >= 0.6)) >= 0.93 and np.median(high - low) < 0.065


def test_days_of_independent_rows_do_not_hide_a_saving_on_rare_events():
    def widening(rng):
        risk, noisier = rng.normal(-4.5, 1.3, 6000) + [[0], [1]] * rng.normal(size=6000)
        truth = rng.logistic(size=6000) < risk
        both = Output(risk > -3.7), Output(noisier > -3.7), Costs(5, 200)
        by_day, by_row = (
            np.ptp(intervals.lead("cost", Rows(truth, days), *both).interval)
            for days in (np.arange(6000) // 200, None)
        )
        return by_day / by_row

    assert np.median(pages(widening, 30)) < 1.5


def test_rare_events_that_do_come_together_keep_their_wide_intervals():
    rng = np.random.default_rng(0)
    cells = coverage.measure(TUNING["clusters: outbreaks"](rng), [30], 600, rng, "cost")
    assert min(cell["held"] for cell in cells) >= 0.93


def test_a_coin_is_not_told_from_chance():
    page = report([1] + [0] * 20, [1] + [1, 0] * 10)
    assert page.table.low["mcc"] < 0 and page.verdict.outcome == "unclear"


@pytest.mark.parametrize("is_told", [True, False])
def test_forty_patients_with_ten_rows_each(is_told):
    def tie(rng):
        own, shared = rng.normal(size=(3, 400)), rng.normal(size=(3, 40))[:, patients]
        truth, *errors = 0.7**0.5 * own + 0.3**0.5 * shared
        clusters = patients if is_told else None
        return report(truth, truth + errors[0], versus=truth + errors[1], clusters=clusters)

    patients = np.arange(400) // 10
    found = pages(tie, 100)
    assert held(found, "rmse", 1) >= 0.93 and winners(found) <= 0.06


@pytest.mark.parametrize("metric", ["mae", "accuracy"])
def test_a_year_of_days_each_like_the_last(metric):
    found = series.rates(365, 0.7, metric, 100)
    assert found["held"] >= 0.92 and found["winner"] <= 0.06 and found["no verdict"] < 0.05


def test_a_growing_series_is_not_taken_for_sorted_rows():
    def tie(rng):
        truth = np.cumsum(rng.uniform(10, 30, 365))
        model, rival = truth + 5 * series.drifting(rng, 365, 0.9)[:2]
        return report(truth, model, versus=rival)

    assert winners(pages(tie, 100)) <= 0.06


def test_error_rates_that_drift_slowly_name_no_winner():
    def tie(rng):
        truth, rates = rng.random(2000) < 0.5, 0.25 + 0.1 * series.drifting(rng, 2000, 0.98)[:2]
        model, rival = truth ^ (rng.random((2, 2000)) < rates)
        return report(truth, model, versus=rival)

    assert winners(pages(tie, 100)) <= 0.06


def test_it_does_not_matter_which_model_has_the_alike_errors():
    rng = np.random.default_rng(0)
    truth, other = rng.normal(size=(2, 400))
    one, two = truth + series.drifting(rng, 400, 0.7)[0], truth + 1.4 * other
    first, second = report(truth, one, versus=two).lead, report(truth, two, versus=one).lead
    assert (first.low, first.high) == pytest.approx((-second.high, -second.low))


def test_sorted_rows_are_not_taken_for_alike_neighbours():
    swabs, people, (truth, scores) = datasets.antigen_test(), datasets.compas(), scored()
    by_score, (amount, predicted) = scores.argsort(), amounts()
    for page in (
        report(*from_counts(400, 100, 100, 400)),
        report(swabs["pcr"], swabs["antigen"]),
        report(people["rearrested"], people["flagged"], groups=people["group"]),
        report(*zip(*sorted(zip(*classes(), strict=True)), strict=True)),
        report(truth[by_score], scores=scores[by_score]),
        report(np.sort(amount), predicted[amount.argsort()]),
        report(amount[predicted.argsort()], np.sort(predicted)),
    ):
        assert "every row as independent" in words(page)


def test_groups_of_months_do_not_hide_alike_days():
    hotel = datasets.hotel_bookings()[-3000:]
    days = pd.to_datetime(hotel["arrival"])
    page = report(hotel.price, hotel.earlier_price, clusters=days, groups=days.dt.to_period("M"))
    assert "alike_neighbours" in traps(page)


def test_a_share_has_the_exact_interval():
    line = report(*from_counts(6, 5, 3, 86)).table.loc["recall"]
    assert (line.low, line.high) == pytest.approx(stats.binomtest(6, 9).proportion_ci())


@pytest.mark.parametrize(
    ("id", "metric"),
    [("roc_auc", metrics.roc_auc), ("average_precision", metrics.average_precision)]
    + [("f1", metrics.f1), ("mcc", metrics.mcc), ("brier", metrics.brier)],
)
def test_a_rows_move_is_what_leaving_it_out_does(id, metric):
    truth, scores = scored(40)
    model = Output(scores >= 0.5, scores.round(1))
    said = model.predictions if id in ("f1", "mcc") else model.scores
    without = [metric(np.delete(truth, row), np.delete(said, row)) for row in range(40)]
    found = intervals.estimates.sway(id, Rows(truth == 1), [model], None)
    assert found.moves == pytest.approx(metric(truth, said) - np.array(without))


def test_no_interval_lacks_width():
    truth, table = forecasts()
    for page in (report(truth, truth, scores=table), report(scored()[0], scores=scored()[0])):
        assert not (page.table.low == page.table.high).any()


@pytest.mark.parametrize("unit", [1e-90, 1e90])
def test_the_unit_does_not_matter(unit):
    plain, scaled = (report(*np.multiply(amounts(), u), task="regression") for u in (1, unit))
    assert [*scaled.table.loc["rmse"] / unit] == pytest.approx([*plain.table.loc["rmse"]])

"""nbval ignores pixels, so the pictures are tested through the data that they draw."""

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from numpy.testing import assert_allclose
from sklearn import calibration, metrics
from sklearn.tree import DecisionTreeClassifier

from course_lib import plots
from course_lib.metrics import Counts
from course_lib.plots import style

TRUTH = np.array([0, 0, 1, 0, 1, 0, 1, 1, 0, 1, 1, 1])
SCORES = np.array([0.05, 0.1, 0.21, 0.25, 0.3, 0.41, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95])


def first_axes(picture):
    return picture.figure.axes[0]


def texts(picture):
    return [text.get_text() for text in first_axes(picture).texts]


def shaded_area(picture):
    x, y = first_axes(picture).collections[0].get_paths()[0].vertices.T
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


def test_the_matrix_has_truth_in_rows_and_tn_first():
    picture = plots.confusion(TRUTH, {"m": SCORES >= 0.5}, title="t", frames=["recall"])
    counts = [text for text in first_axes(picture).texts if text.get_text().isdigit()]
    drawn = {tuple(round(v) for v in t.get_position()[::-1]): int(t.get_text()) for t in counts}
    assert drawn == dict(np.ndenumerate(metrics.confusion_matrix(TRUTH, SCORES >= 0.5)))
    assert first_axes(picture).yaxis_inverted()
    assert first_axes(picture).patches[-1].get_bbox().bounds == (-0.5, 0.5, 2, 1)


def test_the_class_matrix_follows_the_order_given():
    picture = plots.class_matrix(list("aabb"), list("abbb"), order=["b", "a"], title="t")
    assert texts(picture) == ["2", "0", "1", "1"]


def test_cases_and_rankings_name_each_outcome():
    row = plots.cases([1, 0, 1, 0], [1, 1, 0, 0], title="t")
    assert [text for text in texts(row) if text.isalpha()] == ["TP", "FP", "FN", "TN"]
    ranked = plots.ranking([1, 0, 1], [0.5, 0.9, 0.1], threshold=0.5, title="t")
    assert [text for text in texts(ranked) if text.isalpha()] == ["FN", "TP", "FP"]


def test_each_run_of_a_group_is_named_over_its_cases():
    row = plots.cases([1, 0, 1], [1, 0, 0], groups=["adult", "adult", "child"], title="t")
    places = {text.get_text(): text.get_position()[0] for text in first_axes(row).texts}
    assert (places["adult"], places["child"]) == (0.5, 2)
    assert row.alt.endswith("adult: TP, TN. child: FN.")


def test_a_timeline_marks_the_columns_that_come_after_the_prediction():
    picture = plots.timeline({"1": ["a"], "2": ["b"], "3": ["c"]}, predict_after="2", title="t")
    colours = {text.get_text(): text.get_color() for text in first_axes(picture).texts}
    assert [colours[column] for column in "abc"] == [style.BLUE, style.BLUE, style.RUST]


def test_a_crowd_stands_where_the_matrix_has_its_counts():
    counts = {"g": Counts(tp=8, fp=10, fn=2, tn=980)}
    picture = plots.crowd(counts, title="t", names=("well", "ill"), boxes=("no", "yes"))
    drawn = {line.get_color(): line.get_xydata() for line in first_axes(picture).lines}
    tp, fp, fn, tn = (drawn[style.OUTCOME_COLOURS[name]] for name in ("TP", "FP", "FN", "TN"))
    assert [len(np.unique(cell, axis=0)) for cell in (tp, fp, fn, tn)] == [8, 10, 2, 980]
    assert tn[:, 0].max() < fp[:, 0].min() == tp[:, 0].min()
    assert tn[:, 1].max() < fn[:, 1].min() == tp[:, 1].min()
    assert "yes, well: 10 (FP)." in picture.alt


def test_each_drawn_set_comes_from_its_source_and_states_its_own_accuracy():
    picture = plots.draws({"mixed": TRUTH == 1, "perfect": [True] * 4}, size=20, title="t")
    sets = [axes for axes in picture.figure.axes if axes.lines]
    right, wrong = np.transpose([[len(line.get_xdata()) for line in axes.lines] for axes in sets])
    assert list(right + wrong) == [12, 20, 20, 20, 4, 20, 20, 20]
    assert list(wrong > 0) == [True] * 4 + [False] * 4
    assert [axes.get_xlabel() for axes in sets] == [
        f"accuracy {share:.2f}" for share in right / (right + wrong)
    ]


def test_the_area_of_the_class_bars_is_the_average():
    panels = plots.class_weights(TRUTH, SCORES >= 0.5, title="t").figure.axes
    for axes, average in zip(panels, ["macro", "weighted"], strict=True):
        recall = metrics.recall_score(TRUTH, SCORES >= 0.5, average=average)
        area = sum(bar.get_width() * bar.get_height() for bar in axes.patches)
        assert_allclose([area / axes.get_xlim()[1], axes.lines[0].get_ydata()[0]], recall)


def test_intervals_draw_their_marks():
    picture = plots.intervals({"a": (2, 1, 3)}, marks={"zero": 0}, title="t", x_label="x")
    assert list(first_axes(picture).lines[-1].get_xdata()) == [0, 0]
    assert "zero" in texts(picture) and "zero, at 0" in picture.alt


def test_an_icon_array_has_one_mark_for_each_person():
    picture = plots.icon_arrays({"g": Counts(tp=16, fp=10, fn=4, tn=970)}, title="t")
    marks = {line.get_color(): len(line.get_xdata()) for line in first_axes(picture).lines}
    assert [marks[style.OUTCOME_COLOURS[name]] for name in ("TP", "FP", "FN", "TN")] == [
        16,
        10,
        4,
        970,
    ]


@pytest.mark.parametrize("scores", [SCORES, SCORES.round(0)])
def test_the_shaded_areas_are_ap_and_auc(scores):
    curve, roc = (
        plots.precision_recall(TRUTH, scores, title="t"),
        plots.roc(TRUTH, scores, title="t"),
    )
    assert shaded_area(curve) == pytest.approx(metrics.average_precision_score(TRUTH, scores))
    assert shaded_area(roc) == pytest.approx(metrics.roc_auc_score(TRUTH, scores))
    signs = texts(plots.pairs(TRUTH, scores, title="t"))
    share = (signs.count("✓") + signs.count("½") / 2) / len(signs)
    assert share == pytest.approx(metrics.roc_auc_score(TRUTH, scores))


def test_the_trade_off_has_both_metrics_at_each_threshold():
    precision, recall = first_axes(plots.trade_off(TRUTH, SCORES, title="t")).lines
    for line, metric in [(precision, metrics.precision_score), (recall, metrics.recall_score)]:
        assert_allclose(line.get_xydata(), [(at, metric(TRUTH, at <= SCORES)) for at in SCORES])


def test_the_share_of_true_positives_in_the_two_lists_is_f1():
    marks = texts(plots.two_lists({"m": Counts(tp=4, fp=1, fn=3, tn=4)}, title="t"))
    assert marks == ["TP"] * 4 + ["FP"] + ["TP"] * 4 + ["FN"] * 3
    assert marks.count("TP") / len(marks) == pytest.approx(metrics.f1_score(TRUTH, SCORES >= 0.5))


def test_a_marked_threshold_sits_at_its_recall_and_precision():
    picture = plots.precision_recall(TRUTH, SCORES, marks={"here": 0.5}, title="t")
    assert_allclose(first_axes(picture).lines[-1].get_xydata(), [[4 / 7, 4 / 5]])


def test_the_reliability_diagram_agrees_with_scikit_learn():
    observed, stated = calibration.calibration_curve(TRUTH, SCORES, n_bins=5, strategy="uniform")
    line = first_axes(plots.reliability(TRUTH, {"m": SCORES}, title="t")).lines[1]
    assert_allclose(line.get_data(), [stated, observed])


@pytest.mark.parametrize(("stated", "positives"), [(0.5, 4), (0.55, 10), (0.97, 10), (1, 10)])
def test_the_words_of_a_reliability_diagram_hide_nothing(stated, positives):
    picture = plots.reliability(np.arange(10) < positives, {"a model": [stated] * 10}, title="t")
    picture.figure.draw_without_rendering()
    axes = first_axes(picture)
    boxes = [each.get_window_extent() for each in [axes.title, *axes.texts, axes.lines[1]]]
    assert [box.count_overlaps(boxes) for box in boxes] == [1, 1, 1, 1]


@pytest.mark.parametrize("positives", [0, 3, 9])
def test_no_line_crosses_the_count_of_the_lowest_band(positives):
    truth = np.r_[np.arange(100) < positives, np.arange(100) < 10]
    picture = plots.reliability(truth, {"a model": np.repeat([0.05, 0.3], 100)}, title="t")
    picture.figure.draw_without_rendering()
    axes = first_axes(picture)
    box = axes.texts[1].get_window_extent()
    for line in [*axes.lines, axes.spines["bottom"]]:
        path = line.get_transform().transform_path(line.get_path())
        assert not path.intersects_bbox(box, filled=False)


def test_contours_hold_their_level_and_end_on_their_floor():
    x, y = first_axes(plots.floors([0.6], title="t")).lines[0].get_data()
    assert_allclose(2 * x * y / (x + y), 0.6)
    assert_allclose([x.min(), y.min(), x.max()], [3 / 7, 3 / 7, 1])
    drawn = first_axes(plots.contours({"f": lambda p, r: p * r**2}, title="t")).collections[1]
    x, y = drawn.get_paths()[0].vertices.T
    assert_allclose(x * y**2, drawn.levels[0], atol=1e-3)


def test_squares_have_the_area_of_the_squared_residuals():
    picture = plots.errors([3, 5, 9], {"m": [4, 2, 9]}, squares=True, title="t", y_label="y")
    assert [box.get_width() * box.get_height() for box in first_axes(picture).patches] == [1, 9, 0]
    assert first_axes(picture).get_aspect() == 1


def test_regression_pictures_ring_the_worst_case_and_draw_the_line():
    picture = plots.predicted_against_true([1, 5, 9], [2, 1, 9], title="t", unit="m", ring_worst=1)
    assert_allclose(first_axes(picture).lines[-1].get_xydata(), [[5, 1]])
    fit = plots.fits({"s": ([0, 4], [1, 2])}, {"l": (2, 3)}, title="t", x_label="x", y_label="y")
    x, y = first_axes(fit).lines[-1].get_data()
    assert_allclose(y, 2 * x + 3)


def test_regions_ring_the_mistakes():
    features, truth = pd.DataFrame({"a": [1, 2, 3, 4, 5], "b": [1] * 5}), list("xxyyx")
    tree = DecisionTreeClassifier(max_depth=1).fit(features, truth)
    picture = plots.decision_regions(tree, features, truth, x="a", y="b", title="t")
    assert_allclose(first_axes(picture).lines[-1].get_xydata(), [[5, 1]])


def test_charts_draw_their_values():
    names = {"title": "t", "x_label": "x"}
    bars = first_axes(plots.bars(pd.DataFrame({"c": {"a": 2, "b": 5}}), title="t")).patches
    assert [bar.get_width() for bar in bars] == [2, 5]
    histogram = plots.histograms({"g": [0, 0, 1]}, bins=2, y_label="y", **names)
    assert [bar.get_height() for bar in first_axes(histogram).patches] == [2, 1]
    line = first_axes(plots.lines([0, 1], {"c": [3, 4]}, y_label="y", **names)).lines[0]
    assert_allclose(line.get_xydata(), [[0, 3], [1, 4]])
    span, dot = first_axes(plots.intervals({"i": (0.5, 0.2, 0.9)}, **names)).lines
    assert [*span.get_xdata(), *dot.get_xdata()] == [0.2, 0.9, 0.5]


def test_labels_stay_text_and_the_users_settings_stay_theirs():
    before = dict(matplotlib.rcParams)
    picture = plots.class_matrix([r"$\nonsense$", "b"], ["b", "b"], title="From $5 to $^")
    assert picture.png().startswith(b"\x89PNG")
    assert dict(matplotlib.rcParams) == before


def test_a_metrics_colour_comes_from_the_keyword_and_never_from_a_name():
    def colours(names, **keyword):
        axes_named = {"title": "t", "x_label": "x", "y_label": "y", **keyword}
        bars = plots.bars(pd.DataFrame(dict.fromkeys(names, [1])), title="t", **keyword)
        curves = first_axes(plots.lines([0, 1], dict.fromkeys(names, (0, 1)), **axes_named))
        points, lines = {"s": ([0, 1], [0, 1])}, dict.fromkeys(names, (1, 0))
        fits = first_axes(plots.fits(points, lines, **axes_named))
        for axes in (curves, fits):
            assert [t.get_color() for t in axes.texts] == [n.get_color() for n in axes.lines[-2:]]
        bar = first_axes(bars).patches[0].get_facecolor()
        return [
            to_hex(each) for each in (bar, curves.lines[0].get_color(), fits.lines[1].get_color())
        ]

    assert colours(["recall", "MSE"]) == colours(["a", "b"])
    assert colours(["a", "b"], colour_as=["recall"]) == [style.PURPLE.lower()] * 3
    with pytest.raises(ValueError, match="colour_as.*precision"):
        colours(["a", "b"], colour_as="recall")

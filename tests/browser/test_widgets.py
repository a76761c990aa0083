"""The interactives in JupyterLab, with the numbers on screen compared with `metrics`."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, QuantileRegressor

from course_lib import metrics, widgets
from harness.jupyterlab import NOTEBOOK, command, course_lab
from tests.browser.screen import assert_shows, complaints_of, drag, number, readings
from tests.pseudo_language import english_in, text_of_html

pytestmark = [
    pytest.mark.browser,
    pytest.mark.filterwarnings("ignore::course_lib.metrics.UndefinedMetricWarning"),
]

DATA = """
import numpy as np
from course_lib import widgets
truth, kit = [0, 1, 1, 1, 1, 1, 1, 0, 1, 0], [0, 1, 1, 1, 1, 1, 1, 1, 0, 1]
random = np.random.default_rng(0)
many = np.arange(100_000) % 7 == 0
scored = {
    "twelve": ([0, 0, 1, 0, 1, 1, 0, 1, 0, 1, 1, 1], np.array([1, 2, 3, 4, 4, 4, 5, 6, 7, 7, 8, 9]) / 10),
    "many": (many, np.round(random.normal(-4000, 300, 100_000) + 400 * many, 1)),
    "tiny": (many[:500], random.random(500) * 1e-9),
    "skewed": (many[:500], np.exp(random.normal(0, 20, 500))),
    "tied": ([0, 1, 0], [5, 5, 5]),
    "no positives": ([0, 0, 0], [0.1, 0.2, 0.3]),
}
"""  # noqa: E501
data = {}
exec(DATA, data)
CALLS = {
    "confusion": "confusion(truth, kit)",
    "screening": "screening(prevalence=0.02, sensitivity=0.8, specificity=0.989)",
    **{name: f"threshold(*scored[{name!r}])" for name in data["scored"]},
    "contours": "f_contours()",
    "line": "line_fit([1, 2, 3, 4, 5, 6, 7, 8], [12, 15, 13, 19, 21, 35, 24, 27.5])",
    "flat": "line_fit([0, 1], [0.1, 0.1], x_label='<b>$x$</b>', y_label='가격')",
    "sampling": "sampling()",
    "splits": "splits()",
    "two": "two_groups()",
}
ONE_OF_EACH = ["confusion", "screening", "twelve", "contours", "line", "sampling", "splits", "two"]
HANDS = ["mouse", "touch"]


@pytest.fixture(scope="module")
def notebook(browser, tmp_path_factory):
    with (
        course_lab(tmp_path_factory.mktemp("lab")) as lab,
        browser.new_page(viewport={"width": 1400, "height": 1000}, has_touch=True) as page,
    ):
        lab.write("try.ipynb", [DATA, ""])
        lab.open(page, "try.ipynb")
        command(page, "notebook:run-all-cells")
        yield page, complaints_of(page)


@pytest.fixture
def show(notebook):
    """Runs the call of this name in the second cell, and gives the new interactive."""
    page, complaints = notebook

    def run(name):
        page.evaluate(
            f"""source => {{
              const notebook = {NOTEBOOK}.content;
              notebook.activeCellIndex = 1;
              notebook.activeCell.model.sharedModel.setSource(source);
            }}""",
            f"widgets.{CALLS[name]}",
        )
        command(page, "notebook:clear-cell-output")
        widget = page.locator(".course-interactive")
        widget.wait_for(state="detached")
        command(page, "notebook:run-cell")
        widget.locator("[data-reading]").first.wait_for()
        return widget

    complaints.clear()
    yield run
    assert complaints == []


def assert_counts(shown, truth, flagged, rates):
    counts = metrics.confusion_counts(truth, flagged)
    for outcome in ("TP", "FP", "FN", "TN"):
        assert number(shown[outcome]) == getattr(counts, outcome.lower())
    for rate in rates:
        assert_shows(shown[rate], getattr(metrics, rate)(truth, flagged))


def test_confusion(show):
    widget, flagged = show("confusion"), list(data["kit"])
    rates = ["accuracy", "precision", "recall", "specificity"]
    ways = [
        lambda p: p.click(),
        lambda p: p.tap(),
        lambda p: p.press(" "),
        lambda p: p.press("Enter"),
    ]
    for person, flip in zip([0, 8, 3, 9], ways, strict=True):
        flip(widget.get_by_role("switch").nth(person))
        flagged[person] = 1 - flagged[person]
        assert_counts(readings(widget), data["truth"], flagged, rates)
    for name, flags in [
        ("Flag none", [0] * 10),
        ("Flag all", [1] * 10),
        ("Start again", data["kit"]),
    ]:
        widget.get_by_role("button", name=name).click()
        assert_counts(readings(widget), data["truth"], flags, rates)


@pytest.mark.parametrize("hand", HANDS)
def test_screening(show, hand):
    widget = show("screening")
    sliders = widget.get_by_role("slider").all()
    for slider, pixels in zip(sliders, (-40, 90, 60), strict=True):
        before = readings(widget)
        drag(slider, pixels, 0, by=hand)
        slider.press("ArrowLeft")
        shown = readings(widget)
        assert shown["PPV"] != before["PPV"]
        # The rates have three decimals, so a million people need no rounding.
        ill, found, cleared = (
            round(10 * number(shown[rate])) for rate in ("prevalence", "sensitivity", "specificity")
        )
        well = 1000 - ill
        sizes = [ill * found, ill * (1000 - found), well * (1000 - cleared), well * cleared]
        truth, flagged = np.repeat([1, 1, 0, 0], sizes), np.repeat([1, 0, 1, 0], sizes)
        assert_shows(shown["PPV"], metrics.precision(truth, flagged))
        for outcome, size in zip(("TP", "FN", "FP", "TN"), sizes, strict=True):
            icons = widget.locator(f"path.{outcome}").get_attribute("d").count("M")
            assert number(shown[outcome]) == size
            assert icons == pytest.approx(size / 1000, abs=0.5001)
    sliders[0].press("Home")
    sliders[2].press("End")
    assert readings(widget)["PPV"] == "undefined"


# Every stop of each slider, with the others at their start or one stop from an end.
SETTINGS = """widget => {
  const sliders = [...widget.querySelectorAll("[role=slider]")], seen = [];
  const press = (slider, key) => slider.dispatchEvent(new KeyboardEvent("keydown", {key}));
  const read = () => Object.fromEntries([...widget.querySelectorAll("[data-reading]")].map(
    (node) => [node.dataset.reading, node.textContent]));
  seen.push(read());
  for (const rest of [["Home", "ArrowRight"], ["End", "ArrowLeft"]])
    for (const slider of sliders) {
      press(slider, "Home");
      seen.push(read());
      while (slider.ariaValueNow !== slider.ariaValueMax) {
        press(slider, "ArrowRight");
        seen.push(read());
      }
      rest.forEach((key) => press(slider, key));
    }
  return seen;
}"""


def test_screening_counts_agree_with_every_rate_beside_them(show):
    settings = show("screening").evaluate(SETTINGS)
    assert len(settings) > 600
    for shown in settings:
        tp, fn, fp, tn = (int(number(shown[outcome])) for outcome in ("TP", "FN", "FP", "TN"))
        assert shown["found"] == f"{tp:,} of {tp + fp:,}"
        assert_shows(shown["PPV"], tp / (tp + fp) if tp + fp else np.nan)
        for rate, part, whole in [
            ("prevalence", tp + fn, tp + fn + fp + tn),
            ("sensitivity", tp, tp + fn),
            ("specificity", tn, tn + fp),
        ]:
            assert part == pytest.approx(whole * number(shown[rate]) / 100, abs=1e-6)


@pytest.mark.parametrize("name", data["scored"])
def test_threshold(show, name):
    widget, (truth, scores) = show(name), data["scored"][name]
    slider = widget.get_by_role("slider")

    def flagged():
        shown = readings(widget)
        flags = np.asarray(scores) >= number(shown["threshold"])
        assert_counts(shown, truth, flags, ["precision", "recall"])
        return flags.sum()

    flagged()
    slider.press("Home")
    everyone = flagged()
    slider.press("ArrowRight")
    assert len(scores) == everyone > flagged()
    slider.press("End")
    assert flagged() == 0
    assert readings(widget)["precision"] == "undefined"
    slider.press("ArrowLeft")
    assert flagged() > 0
    thresholds = []
    for pixels, hand in [(-200, "mouse"), (-30, "touch"), (70, "mouse"), (250, "touch")]:
        drag(slider, pixels, 0, by=hand)
        flagged()
        thresholds.append(number(readings(widget)["threshold"]))
    assert thresholds == sorted(set(thresholds))


def test_the_points_on_both_curves_follow_the_threshold(show):
    widget, (truth, scores) = show("twelve"), data["scored"]["twelve"]
    curve, roc = metrics.precision_recall_curve(truth, scores), metrics.roc_curve(truth, scores)
    widget.get_by_role("slider").press("Home")
    frames = [
        np.array([point.split(",") for point in axes.get_attribute("points").split()], float)
        for axes in widget.locator("polyline.axis").all()
    ]
    expected = zip(curve.recall, curve.precision, roc.fpr[::-1], roc.tpr[::-1], strict=False)
    for point in expected:
        shown = []
        for marker, (top, origin, end) in zip(
            widget.locator(".knob.accent").all(), frames, strict=True
        ):
            centre = np.array([marker.get_attribute("cx"), marker.get_attribute("cy")], float)
            shown += list((centre - origin) / (top + end - 2 * origin))
        assert shown == pytest.approx(point)
        widget.page.keyboard.press("ArrowRight")


@pytest.mark.parametrize("hand", HANDS)
def test_f_contours(show, hand):
    widget = show("contours")
    point, slider = widget.get_by_role("application"), widget.get_by_role("slider")
    assert readings(widget)["precision floor"] == "0.4286"

    def f_score(precision, recall, beta):
        p, r = round(100 * precision), round(100 * recall)
        sizes = [p * r, (100 - p) * r, p * (100 - r)]
        return metrics.fbeta(np.repeat([1, 0, 1], sizes), np.repeat([1, 1, 0], sizes), beta=beta)

    for move in (
        lambda: drag(point, 120, 60, by=hand),
        lambda: drag(slider, 130, 0, by=hand),
        lambda: point.press("Shift+ArrowUp"),
        lambda: slider.press("Home"),
    ):
        before = readings(widget)
        move()
        shown = readings(widget)
        beta = number(shown["β"])
        z = f_score(number(shown["precision"]), number(shown["recall"]), beta)
        assert shown["F"] != before["F"]
        assert_shows(shown["F"], z)
        # At a floor, with the other rate perfect, the score is z.
        x, y = number(shown["precision floor"]), number(shown["recall floor"])
        assert (1 + beta**2) * x / (beta**2 * x + 1) == pytest.approx(z, abs=1e-3)
        assert (1 + beta**2) * y / (beta**2 + y) == pytest.approx(z, abs=1e-3)


@pytest.mark.parametrize("hand", HANDS)
def test_line_fit(show, hand):
    widget = show("line")
    for move in (
        lambda: drag(widget.get_by_label("Point 6"), -30, 150, by=hand),
        lambda: drag(widget.get_by_label("Right end"), 0, -70, by=hand),
        lambda: widget.get_by_label("Point 1").press("Shift+ArrowUp"),
        lambda: widget.get_by_label("Left end").press("ArrowDown"),
        lambda: widget.get_by_label("Your line. Use the up").press("Shift+ArrowUp"),
        lambda: drag(widget.get_by_label("Your line. Use the up"), 0, 40, by=hand),
        lambda: widget.get_by_role("button", name="Least squares").click(),
    ):
        before = readings(widget)
        move()
        shown = readings(widget)
        assert shown["your line MSE"] != before["your line MSE"]
        handles = "all => all.map(({dataset}) => [+dataset.x, +dataset.y])"
        ends, points = np.split(np.array(widget.locator("[data-x]").evaluate_all(handles)), [2])
        x, y = points[:, :1], points[:, 1]
        lines = {
            "your line": LinearRegression().fit(ends[:, :1], ends[:, 1]),
            "least squares": LinearRegression().fit(x, y),
        }
        for name, model in lines.items():
            for label, metric in {"MSE": metrics.mse, "MAE": metrics.mae, "R²": metrics.r2}.items():
                assert_shows(shown[f"{name} {label}"], metric(y, model.predict(x)))
        median_line = QuantileRegressor(alpha=0).fit(x, y)
        assert_shows(shown["least absolute error MAE"], metrics.mae(y, median_line.predict(x)))
    assert shown["your line MSE"] == shown["least squares MSE"]


def test_line_fit_shows_what_is_undefined_and_keeps_labels_as_text(show):
    widget = show("flat")
    assert readings(widget)["your line R²"] == "undefined"
    assert "<b>$x$</b>" in widget.text_content() and "가격" in widget.text_content()
    for point in ("Point 1", "Point 2"):
        for _ in range(12):
            widget.get_by_label(point).press("Shift+ArrowLeft")
    assert readings(widget)["least squares MSE"] == "undefined"


def test_sampling(show):
    widget = show("sampling")
    first = readings(widget)
    assert f"{first['covered']} intervals" in repr(widgets.sampling())
    covered, drawn = map(number, first["covered"].split(" of "))
    for _ in range(40):
        widget.get_by_role("button", name="Draw 1", exact=True).press("Enter")
        shown = readings(widget)
        right = int(shown["right"].split()[0])
        low, high = metrics.wilson_interval(right, 100)
        covered, drawn = covered + (low <= 0.9 <= high), drawn + 1
        for text, value in zip(shown["interval"].split(" to "), (low, high), strict=True):
            assert_shows(text, value)
        assert_shows(shown["score"], right / 100)
        assert_shows(shown["coverage"], covered / drawn)
    assert widget.locator("circle.MSE").count() == 40 - covered + number(first["covered"][:2]) > 0
    widget.get_by_role("button", name="Start again").tap()
    assert readings(widget) == first

    drag(widget.get_by_role("slider", name="size"), 300, 0, by="touch")
    for _ in range(20):
        widget.get_by_role("button", name="Draw 100").press("Enter")
    shown = readings(widget)
    assert shown["test set size"] == "5,000"
    assert number(shown["coverage"]) == pytest.approx(95, abs=1.5)  # three standard errors


@pytest.mark.parametrize("hand", HANDS)
def test_splits(show, hand):
    widget, setup = show("splits"), widgets.splits().setup
    slider, groups = widget.get_by_role("slider"), np.array(setup["groups"])
    for move, number_of_round in [
        (lambda: drag(slider, 300, 0, by=hand), 4),
        (lambda: slider.press("ArrowLeft"), 3),
        (lambda: drag(slider, -300, 0, by=hand), 1),
    ]:
        move()
        shown = readings(widget)
        assert number(shown["round"]) == number_of_round
        for kind, rounds in zip(["random", "group", "time"], setup["roles"], strict=True):
            roles = np.array(rounds[number_of_round - 1])
            training, held = np.flatnonzero(roles == 1), np.flatnonzero(roles == 2)
            drawn = widget.locator(f"[data-split={kind}] circle + text").all_text_contents()
            assert drawn == list(groups[held])
            known = np.isin(groups[held], groups[training])
            assert shown[f"{kind} known"] == f"{known.sum()} of {len(held)}"
            assert shown[f"{kind} later"] == f"{np.sum(held < training.max())} of {len(held)}"


@pytest.mark.parametrize("hand", HANDS)
def test_two_groups(show, hand):
    widget = show("two")
    for slider in widget.get_by_role("slider").all():
        before = readings(widget)
        drag(slider, 70, 0, by=hand)
        shown = readings(widget)
        assert sum(shown[f"{g} precision"] != before[f"{g} precision"] for g in "AB") == 1


def test_two_groups_counts_agree_with_every_rate_and_verdict(show):
    settings = show("two").evaluate(SETTINGS)
    assert len(settings) > 1200 and settings[0]["equal"] == "2 of 3"
    for shown in settings:
        rates = []
        for group in "AB":
            tp, fn, fp, tn = (number(shown[f"{group} {o}"]) for o in ("TP", "FN", "FP", "TN"))
            parts = {"recall": (tp, fn), "fpr": (fp, tn), "precision": (tp, fp)}
            parts["prevalence"] = (tp + fn, fp + tn)
            rates.append({k: a / (a + b) if a + b else np.nan for k, (a, b) in parts.items()})
            assert tp + fn + fp + tn == 10_000
            assert_shows(shown[f"{group} precision"], rates[-1]["precision"])
            for rate in ("prevalence", "recall", "fpr"):
                assert parts[rate][0] == pytest.approx(
                    sum(parts[rate]) * number(shown[f"{group} {rate}"])
                )
        gaps = {rate: abs(rates[0][rate] - rates[1][rate]) for rate in rates[0]}
        for rate, gap in gaps.items():
            if 0 <= gap < 0.001:
                assert shown[f"{rate} gap"] == ("gap < 0.001" if gap else "equal")
            else:
                assert_shows(shown[f"{rate} gap"], gap)
        assert shown["equal"] == f"{sum(gaps[m] == 0 for m in ('recall', 'fpr', 'precision'))} of 3"


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_tab_reaches_every_control_and_keys_stay_inside(show, name):
    widget = show(name)
    page, controls = widget.page, widget.locator(".control").all()
    state = f"[{NOTEBOOK}.content.activeCellIndex, {NOTEBOOK}.content.mode]"
    controls[-1].press("Shift+Tab")
    controls[0].focus()
    for control in controls:
        assert control.evaluate("node => node === document.activeElement")
        assert control.locator(".ring").evaluate("ring => getComputedStyle(ring).stroke") != "none"
        is_button = control.get_attribute("role") in ("button", "switch")
        page.keyboard.press("Enter" if is_button else "ArrowUp")
        assert page.evaluate(state) == [1, "command"]
        page.keyboard.press("Tab")


@pytest.fixture
def show_in_pseudo(notebook, show, pseudo_po):
    def speak(language):
        notebook[0].evaluate(
            f"code => {NOTEBOOK}.sessionContext.session.kernel.requestExecute({{code}}).done",
            f"from course_lib import messages; messages.set_language({language!r})",
        )

    speak(str(pseudo_po))
    yield show
    speak("en")


@pytest.mark.parametrize("name", [*ONE_OF_EACH, "no positives"])
def test_no_english_is_left_as_an_interactive_moves(show_in_pseudo, name):
    widget = show_in_pseudo(name)
    screens = {widget.inner_html()}
    for control in widget.locator(".control").all():
        is_button = control.get_attribute("role") in ("button", "switch")
        for key in ["Enter"] if is_button else ["ArrowUp", "End"]:
            control.press(key)
            screens.add(widget.inner_html())
    assert len(screens) > 1
    for words in map(text_of_html, screens):
        assert english_in(words) == []
        assert "{" not in words


def luminance(colour):
    parts = np.array(colour[4:-1].split(","), float) / 255
    linear = np.where(parts <= 0.04045, parts / 12.92, ((parts + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722] + 0.05


TEXTS = """widget => {
  const frame = widget.getBoundingClientRect(), style = getComputedStyle(widget);
  const resolved = (colour) => {
    widget.style.outlineColor = colour;
    return style.outlineColor;
  };
  return [...widget.querySelectorAll("text")].map((text) => {
    const box = text.getBoundingClientRect();
    const on = text.getAttribute("class").match(/on-(\\w+)/)?.[1] ?? "paper";
    const inside = box.left >= frame.left - 1 && box.right <= frame.right + 1;
    return [text.textContent, getComputedStyle(text).fill, resolved(`var(--${on})`), inside];
  });
}"""


@pytest.mark.parametrize("theme", ["Dark", "Light"])
def test_text_is_legible_in_both_themes(notebook, show, theme):
    page, _ = notebook
    command(page, "apputils:change-theme", theme=f"JupyterLab {theme}")
    page.locator(f"body[data-jp-theme-name='JupyterLab {theme}']").wait_for(state="attached")
    for name in CALLS:
        widget = show(name)
        paper = luminance(widget.evaluate("node => getComputedStyle(node).backgroundColor"))
        assert (paper < 0.5) == (theme == "Dark")
        for words, ink, behind, inside in widget.evaluate(TEXTS):
            darker, lighter = sorted(map(luminance, (ink, behind)))
            assert lighter / darker >= 4.5 and inside, (name, words)

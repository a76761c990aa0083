"""How the report shows itself: HTML, plain text and the picture."""

import io
import re
import sys
import unicodedata

import numpy as np
import pandas as pd
import pytest

from course_lib import metrics, paths, report
from course_tools.course import index, languages
from course_tools.report.sections.measures import NAMES
from course_tools.report.traps import TRAPS
from tests.pseudo_language import text_of_html
from tests.report.examples import amounts, classes, forecasts, scored, words

pytestmark = pytest.mark.filterwarnings("error")  # such as a missing glyph, or a failed layout

KOREAN = ["고양이", "강아지", "bird"]


def axes_of(page, number=0):
    return page.pictures()[number].figure.axes[0]


def ticks(page):
    return [tick.get_text() for tick in axes_of(page).get_yticklabels()]


def saved(page, folder):
    page.save(folder / "page.html")
    return (folder / "page.html").read_text("utf-8")


def test_a_notebook_gets_the_page_and_then_the_picture(monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda output, **_: shown.append(output))
    page = report(*amounts())
    page._ipython_display_()
    assert shown[0] == {"text/html": page._repr_html_(), "text/plain": repr(page)}
    assert [picture.alt for picture in shown[1:]] == [page.pictures()[0].alt]
    assert report(*amounts())._repr_html_() == page._repr_html_()
    assert not re.search("<img|<style|<script|<h\\d|color|base64", page._repr_html_())


def test_the_saved_page_stands_alone(tmp_path):
    truth, scores = scored()
    page = report(truth, scores=scores, cost_fp=1, cost_fn=5)
    html = saved(page, tmp_path / "new folder")
    assert len(re.findall(r'<img alt="[^"]+" src="data:image/png;base64,iVBOR', html)) == 4
    assert not re.search(r'href=|<script|<link|src="(?!data:)|url\(|<code>', html)
    shown = text_of_html(html)
    assert shown.index("The model is better") < shown.index("All metrics")
    assert f"{page.table.value['roc_auc']:.3f}" in shown
    assert "Reliability diagram" in shown


def test_a_korean_page_carries_its_font_and_chooses_its_particles(tmp_path):
    truth = np.arange(40.0)
    with languages.speaking("ko"):
        html = saved(report(truth, truth + np.where(truth == 3, 100.5, 0.5)), tmp_path)
    assert '<html lang="ko">' in html and html.count("data:font/woff") == 2
    assert "100%가" in html and "이(가)" not in html


def test_saving_never_overwrites_a_file_of_another_kind(tmp_path):
    (data := tmp_path / "data.csv").write_text("a,b", "utf-8")
    with pytest.raises(ValueError, match="must end in `.html`"):
        report(*amounts()).save(str(data))
    assert data.read_text("utf-8") == "a,b"


def test_labels_stay_text(tmp_path):
    names = ['"><script>x</script>', r"$\oops{$", "$5 to $10"]
    ids = pd.Series(np.arange(300) // 2, name=names[0])
    many = report(*classes(names), groups=np.repeat(names, 100), clusters=ids)
    for page in (many, report(*classes(names), positive=names[0])):
        for html in (page._repr_html_(), saved(page, tmp_path)):
            assert "&lt;script&gt;" in html and "<script" not in html
        assert "$" not in page._repr_html_().replace("<span>$</span>", "")
    assert ticks(many) == sorted(names)


def test_a_lesson_is_named_by_its_title_and_linked_only_where_it_lies(tmp_path, monkeypatch):
    lesson, page = next(x for x in index.lessons() if "mae" in x.topics), report(*amounts())
    assert lesson.title in repr(page) and lesson.name not in repr(page)
    for folder in (paths.NOTEBOOKS, tmp_path):
        monkeypatch.chdir(folder)
        assert lesson.title in page._repr_html_() and "href" not in page._repr_html_()
    (tmp_path / f"{lesson.name}.ipynb").touch()
    assert "href" not in page._repr_html_()  # as in a clone, beside a course installed by pip
    (tmp_path / index.HOME).touch()
    assert re.findall('href="(.*?)"', page._repr_html_()) == [f"{lesson.name}.ipynb"]
    assert "href" not in saved(page, tmp_path)


def test_a_wide_table_as_text_goes_on_below():
    truth, scores = scored()
    text = repr(report(truth, scores=scores, groups=np.arange(600) % 2))
    assert max(map(len, text.splitlines())) <= 90
    assert len(re.findall("^Group ", text, re.M)) == 2


def test_backticks_mark_code_in_the_wording_but_not_in_a_label():
    html = report(*classes(["`a`", "b`", "{c}"]), positive="`a`")._repr_html_()
    assert "“`a`”" in html and "“b`” and “{c}”" in html and "<code>a" not in html
    assert "<code>positive=</code>" in report(*classes())._repr_html_()


def test_every_metric_and_trap_has_one_lesson():
    taught = [topic for lesson in index.lessons() for topic in lesson.topics]
    assert len(set(taught)) == len(taught)
    assert {*NAMES, *(topic for topic, _headline in TRAPS.values())} <= set(taught)
    assert all((paths.NOTEBOOKS / f"{each.name}.ipynb").exists() for each in index.lessons())


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp949"])
def test_it_prints_in_any_terminal(encoding, monkeypatch):
    terminal = io.TextIOWrapper(io.BytesIO(), encoding=encoding)
    monkeypatch.setattr(sys, "stdout", terminal)
    print(report(*classes(KOREAN)), report(*amounts()), flush=True)
    text = terminal.buffer.getvalue().decode(encoding)
    assert "R2" in text
    assert ("고양이" in text) == (encoding == "cp949")


@pytest.mark.parametrize("count", [2, 20])
def test_long_labels_fit_and_stay_distinct(count):
    names = [f"{'long ' * 30}\n{number}{' name' * 30}" for number in range(count)]
    page = report(*classes(names), positive=names[0] if count == 2 else None)
    (picture,) = page.pictures()
    picture.png()
    assert len(set(ticks(page))) == count
    assert picture.figure.axes[0].get_position().width > 0.4


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_korean_labels_show_as_letters(form):
    page = report(*classes([unicodedata.normalize(form, name) for name in KOREAN]))
    assert set(ticks(page)) == set(KOREAN)
    assert "No font" not in words(page)


def test_labels_in_a_script_without_a_font_get_numbers_and_a_key(tmp_path):
    page = report(*classes(["bird", "犬", "猫"]))
    assert ticks(page) == ["bird", "#2", "#3"]
    assert "#2 for '犬', #3 for '猫'" in text_of_html(saved(page, tmp_path))


def test_the_matrix_has_truth_in_rows_and_the_negative_first():
    page = report(*np.repeat([[*"zzaa"], [*"zaza"]], [4, 3, 2, 1], axis=1), positive="a")
    assert "TP 1, FP 3, FN 2, TN 4" in page.pictures()[0].alt
    assert ticks(page) == ["z", "a"]


def test_the_matrix_of_many_classes_holds_the_counts():
    counts = np.asarray(metrics.confusion_matrix(*classes()))
    texts = axes_of(report(*classes())).texts
    cells = {text.get_position()[::-1]: int(text.get_text()) for text in texts}
    assert cells == dict(np.ndenumerate(counts))


def test_the_areas_under_the_drawn_curves_are_the_metrics():
    truth, scores = scored(20_000)
    curves = report(truth, scores=scores).pictures()[1:3]
    (recall, precision), (fpr, tpr) = (
        picture.figure.axes[0].lines[0].get_path().vertices.T for picture in curves
    )
    assert len(fpr) < 2_100
    areas = -np.trapezoid(precision, recall), np.trapezoid(tpr, fpr)
    expected = metrics.average_precision(truth, scores), metrics.roc_auc(truth, scores)
    assert areas == pytest.approx(expected, abs=1e-3)


def test_the_reliability_diagram_of_many_classes_judges_the_highest_probability():
    truth, table = forecasts()
    sure = table.max(axis=1) >= 0.8
    point = axes_of(report(truth, scores=table), -1).lines[1].get_xydata()[-1]
    right = table.idxmax(axis=1) == truth
    assert point == pytest.approx([table.max(axis=1)[sure].mean(), right[sure].mean()])


def test_the_picture_of_amounts_has_every_row_within_its_axes():
    truth, prediction = np.subtract(amounts(), 50)
    axes = axes_of(report(truth, prediction))
    dots = axes.lines[1].get_xydata()
    np.testing.assert_allclose(dots.T, [truth, prediction])
    assert axes.get_xlim()[0] < dots.min() and dots.max() < axes.get_ylim()[1]
    assert axes_of(report(*amounts(30_000))).images[0].get_array().sum() == 30_000


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        (([1], [1]), {}),
        (([0, 0],), {"scores": [0.1, 0.2]}),
        (([0, 1],), {"scores": [0.1, 0.1]}),
        (([2.5], [2.5]), {}),
        ((np.full(6000, 2.5), np.full(6000, 1.5)), {}),
    ],
)
def test_data_without_variety_can_be_drawn(arguments, options):
    assert report(*arguments, **options).pictures()[-1].png().startswith(b"\x89PNG")


def test_small_probabilities_get_bands_of_equal_counts_and_axes_that_fit():
    rng = np.random.default_rng(0)
    stated = np.sort(rng.beta(1, 40, 3000))
    truth = rng.random(3000) < stated
    axes = axes_of(report(truth, scores=stated), -1)
    fifths = np.reshape([stated, truth], (2, 5, 600)).mean(axis=2)
    np.testing.assert_allclose(axes.lines[1].get_data(), fifths)
    assert fifths.max() < axes.get_xlim()[1] < 0.1 and "600" in axes.get_title()


@pytest.mark.parametrize("positives", [1, 60, 400])
def test_no_words_cover_an_axis(positives):
    row = np.random.default_rng(0).permutation(3000)
    page = report(row < positives, scores=np.where(row % 4, 0.01, 0.3))
    for picture in page.pictures()[1:]:
        picture.figure.draw_without_rendering()
        axes = picture.figure.axes[0]
        for box in (each.get_window_extent() for each in axes.texts):
            assert box.x0 > axes.bbox.x0 and box.y0 > axes.bbox.y0


def test_a_table_speaks_of_intervals_only_if_it_has_some():
    assert "Each range" in words(report(*amounts(), groups=np.arange(200) % 2))
    assert "Each range" not in words(report(*amounts(), groups=np.arange(200) % 50))


def test_the_verdict_says_that_its_largest_error_counts_the_rivals():
    verdict, notes = words(report(*amounts())).split("Notes")
    assert "by the model or by its rival" in verdict and "rival" not in notes

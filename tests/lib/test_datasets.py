"""The loaders against published figures, and the rules that build their files."""

import hashlib
import re
import zipfile

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix
from sklearn.tree import DecisionTreeRegressor

from course_lib import datasets
from course_lib.paths import DATA
from data import rebuild

TABLES = {
    "sms_spam": (4667, "text is_spam"),
    "spam_predictions": (1167, "text is_spam is_flagged"),
    "antigen_test": (1098, "symptoms pcr antigen"),
    "ames": (2930, "price living_area year_built basement_area garage_cars lot_area"),
    "boston": (506, "CRIM ZN INDUS CHAS NOX RM AGE DIS RAD TAX PTRATIO LSTAT MEDV"),
    "wages": (28155, "wage education experience part_time"),
    "anscombe": (44, "set x y"),
    "computing_jobs": (
        4331,
        "protocol compounds input_fields iterations num_pending hour day length",
    ),
    "train_riders": (5698, "date riders"),
    "flights": (6547, "month hour distance departure_delay arrival_delay"),
    "stock_index": (1860, "close"),
    "kidney_tumours": (4028, "trial age_months stage unfavourable days_followed relapse"),
    "compas": (6150, "group rearrested flagged"),
    "respiratory": (555, "patient centre treated sex age month good"),
    "sms_answers": (8169, "message wording answer p_spam"),
    "loans": (
        4454,
        "years_in_job job home age records income expenses assets debt amount price months bad",
    ),
    "hotel_bookings": (
        15402,
        "arrival days_ahead nights adults children room meals channel earlier_price price",
    ),
}


@pytest.mark.parametrize("name", datasets.__all__)
def test_table_is_whole_and_every_column_is_explained(name):
    load = getattr(datasets, name)
    rows, columns = TABLES[name]
    table = load()
    assert list(table.columns) == columns.split()
    assert list(table.index) == list(range(rows))
    assert table.isna().any(axis=None) == (name in ("loans", "sms_answers"))
    assert [column for column in table if f"`{column}`" not in load.__doc__] == []
    assert f"{rows:,}" in (DATA / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", datasets.__all__)
def test_changing_a_table_does_not_change_the_next(name):
    load = getattr(datasets, name)
    table = load()
    removed = table.pop(table.columns[0])
    assert load()[removed.name].equals(removed)


@pytest.mark.parametrize(
    ("symptoms", "published"),
    [(True, [80.0, 98.9, 94.1, 95.9]), (False, [41.2, 98.4, 33.3, 98.8])],
)
def test_antigen_rows_give_the_published_percentages(symptoms, published):
    swabs = datasets.antigen_test()
    assert swabs.symptoms.dtype == bool
    group = swabs[swabs.symptoms == symptoms]
    tn, fp, fn, tp = confusion_matrix(group.pcr, group.antigen).ravel()
    shares = [tp / (tp + fn), tn / (tn + fp), tp / (tp + fp), tn / (tn + fn)]
    assert [round(100 * share, 1) for share in shares] == published


def test_the_stored_spam_predictions_are_those_of_the_filter():
    made = rebuild.spam_predictions(datasets.sms_spam())
    assert made.reset_index(drop=True).equals(datasets.spam_predictions())


def test_ames_keeps_the_order_and_units_of_its_source():
    assert datasets.ames().iloc[0].tolist() == [215000, 1656, 1960, 1080, 2, 31770]


def test_boston_gives_the_usual_tree_without_column_b():
    districts = datasets.boston()
    value = districts.pop("MEDV")
    tree = DecisionTreeRegressor(max_depth=3, random_state=0).fit(districts, value)
    assert tree.score(districts, value) == pytest.approx(0.8178, abs=5e-5)
    assert (value.max(), (value == 50).sum()) == (50, 16)


@pytest.mark.parametrize("name", ["I", "II", "III", "IV"])
def test_anscombes_sets_share_one_line(name):
    points = datasets.anscombe().query("set == @name")
    assert np.polyfit(points.x, points.y, 1) == pytest.approx([0.5, 3], abs=0.005)


def test_prepared_jobs_are_numbers_beside_the_same_labels():
    raw, prepared = datasets.computing_jobs(), datasets.computing_jobs(prepared=True)
    assert prepared.pop("length").equals(raw.length)
    assert prepared.select_dtypes("number").shape == prepared.shape
    assert np.allclose(np.expm1(prepared.compounds), raw.compounds)
    assert prepared.protocol_A.tolist() == (raw.protocol == "A").tolist()


def test_classes_have_their_sizes():
    lengths = datasets.computing_jobs().length.value_counts().to_dict()
    assert lengths == {"very fast": 2211, "fast": 1347, "moderate": 514, "long": 259}
    assert datasets.sms_spam().is_spam.value_counts().to_dict() == {0: 4134, 1: 533}


@pytest.mark.parametrize(
    "pattern",
    [
        r"(?<![£$\d])\d{5}",
        r"\b0\d{3}[ -]\d{3}",
        r"\bwww|http|\w\.(com|co|net|org|biz|tv|uk)\b",
        r"&\w+;|[\x00-\x1f\x7f-\x9f\u2000-\u200f\u2500-\uffff]",
        rebuild.UNFIT.pattern,
    ],
    ids=["long number", "grouped number", "address", "damage", "unfit"],
)
def test_no_message_holds(pattern):
    search = re.compile(pattern, re.IGNORECASE).search
    assert [text for text in datasets.sms_spam().text if search(text)] == []


def test_no_message_is_repeated():
    assert datasets.sms_spam().text.str.lower().str.replace(" ", "").is_unique


@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        ("call 07700900123now", "call [#]now"),
        ("ring 0808 157 0123 or +44 7700-900123.", "ring [#] or [#]."),
        ("for 0770xxxxxxx only", "for [#] only"),
        ("txt WIN to 81234 or 8123, or call 123", "txt WIN to [#] or [#], or call [#]"),
        ("£10000 or £8500 on 02/06/2003 at 7.30", "£10000 or £8500 on 02/06/2003 at 7.30"),
        ("ask a.b@example.com or ab@ example.org", "ask [email] or [email]"),
        ("see http://wap. example. com/index. html now", "see [link] now"),
        ("at Example.com/a?b=1 or WWW.EXAMPLE.ORG", "at [link] or [link]"),
        ("ok.come at &lt;TIME&gt; &amp; eat&notice", "ok.come at [#] & eat&notice"),
        ("that\x92s  ú1.20, don‘t pay ?2", "that’s £1.20, don’t pay £2"),
    ],
)
def test_invented_message_is_mended_and_masked(raw, shown):
    assert rebuild.clean_messages([(raw, 0)]).text.tolist() == [shown]


def test_cleaning_keeps_the_first_copy_and_the_innocent():
    innocent = "Arsenal pass the class in Essex, scrape a title xxx"
    texts = ["Call 81234", "DAMN it", "call  85678", "see www.sexy.example.com", innocent]
    kept = rebuild.clean_messages([(text, 0) for text in texts])
    assert kept.text.tolist() == ["Call [#]", innocent]


def test_swallowed_rows_are_restored_and_counted():
    rows = ",spam,text\n" + "0,0,a\n" * 4825 + "0,1,b\n" * 746
    messages = rebuild.published_messages(f'{rows}0,0,"c\nspam\td\nham\te"\n'.encode())
    assert messages[-3:] == [("c", 0), ("d", 1), ("e", 0)]
    with pytest.raises(ValueError, match="not 4825 and 746"):
        rebuild.published_messages(rows.encode())


def test_a_source_must_match_its_checksum(tmp_path):
    with zipfile.ZipFile(tmp_path / "toy-1.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr("toy/table.csv", "x")
    source = rebuild.Source("toy", "1.0", "toy/table.csv", hashlib.sha256(b"x").hexdigest())
    assert rebuild.fetch(source, tmp_path) == b"x"
    with pytest.raises(ValueError, match="toy/table.csv has SHA-256"):
        rebuild.fetch(source._replace(sha256="0" * 64), tmp_path)

import re
import sys
from base64 import b64decode
from dataclasses import replace
from io import BytesIO
from random import Random
from urllib.parse import unquote
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from moodle_xml_parser.parser import parse_file
from PIL import Image

from course_tools.authoring.exams import questions, topics
from course_tools.cli import main
from course_tools.course import index
from course_tools.tutor.exercises.value_kinds import Value
from tests.pseudo_language import english_in
from tests.test_install import ROOT, UV, succeed

ALL = topics.topics_of(index.lessons())
# A share, four counts, two shares, a choice, a quiz, and a picture.
PLAIN = ["s01_share_right", "s02_tally", "s05_at_a_threshold", "s01_flawed_claim", "q00_mask"]
ASKED = [*PLAIN, "s04_share_cleared"]
SEED = "the-secret"


def exam(out, *words):
    return main(["exam", *words, "--out", str(out)])


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def page(file):
    return BeautifulSoup(file.read_text("utf-8"), "html.parser")


def text_of(html):
    return BeautifulSoup(html, "html.parser").text.strip()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("exam")
    assert exam(out, "--seed", SEED, "--versions", "3", "--skills", *ASKED) == 0
    return out


@pytest.fixture(scope="module")
def drawn():
    return [questions.variants(topic, SEED, at_least=3) for topic in topics.named(ALL, ASKED)]


@pytest.fixture(scope="module")
def banked(drawn):
    return [question for variants in drawn for question in variants]


def judged(question, html, number):
    """What `check` says, if the parts that a bank does not ask for are right."""
    part = re.search(r"give only this one: (.*?)\.", html)
    if not part:
        return question.exercise.judge(number, None)
    pairs = zip(question.parts, question.exercise.answer, strict=True)
    return question.exercise.judge([number if n == part[1] else right for n, right in pairs], None)


def assert_marked_as_check_does(question, html, low, high):
    decimals = question.decimals or 0
    steps = range(round(low * 10**decimals) - 2, round(high * 10**decimals) + 3)
    typed = [step / 10**decimals for step in steps]
    passed = [number for number in typed if judged(question, html, number).passed]
    assert passed and passed == [
        number for number in typed if low - 1e-12 <= number <= high + 1e-12
    ]


@pytest.mark.parametrize("topic", ALL, ids=lambda topic: topic.id)
def test_every_topic_gives_four_versions_for_a_pocket_calculator(topic):
    four = questions.variants(topic, "0", at_least=4)[:4]
    assert len({repr((each.exercise.givens, each.answers)) for each in four}) == 4
    for question in four:
        value = question.right.value
        assert question.exercise.judge(value if len(value) > 1 else value[0], None).passed
        assert question.exercise.explanation and len(question.answers) > 1
        numbers = re.findall(r"\d[\d.]*", text_of(question.html).replace(",000", "000"))
        assert all(len(number.replace(".", "").strip("0")) <= 4 for number in numbers)
    if not four[0].is_choice:
        assert len({question.right.value for question in four}) >= 3


def test_the_key_agrees_with_a_reader_of_each_paper(folder):
    rows = page(folder / "key.html").select_one("table").select("tr")
    for place, version in enumerate("ABC"):
        tally = page(folder / f"paper_{version}.html").select(".question")[1]
        truth, said = ([cell.text for cell in row("td")[1:]] for row in tally.select("tbody tr"))
        counts = [list(map(str.__add__, truth, said)).count(x) for x in ("11", "01", "10", "00")]
        assert re.findall(r"\d+", rows[2]("td")[place + 1].text) == list(map(str, counts))


def test_the_key_has_the_seed_the_solutions_and_the_slips(folder, drawn):
    key = page(folder / "key.html")
    assert SEED in key.text
    asked = [variants[version] for version in range(3) for variants in drawn]
    for written, question in zip(key.select(".question"), asked, strict=True):
        exercise = question.exercise
        for message in (exercise.explanation, *(slip.headline for slip in exercise.slips)):
            assert str(message).replace("`", "") in written.text


def test_a_paper_holds_nothing_of_its_answers(folder, drawn):
    source = (folder / "paper_A.html").read_text("utf-8")
    paper = page(folder / "paper_A.html")
    assert not [secret for secret in (SEED, *ASKED) if secret in source]
    assert not [first for first, *_ in drawn if str(first.exercise.explanation) in paper.text]
    assert {name for tag in paper.body(True) for name in tag.attrs} == {
        *("class", "type"),
        *("alt", "src", "width", "height"),
    }
    assert not any(option.attrs for option in paper("li"))
    [picture] = paper("img")
    assert not re.search(r"\d", picture["alt"])
    png = Image.open(BytesIO(b64decode(picture["src"].partition(",")[2])))
    assert (png.mode, png.text) == ("L", {})


@pytest.mark.parametrize("topic", [t for t in ALL if t.variant(1).picture], ids=lambda t: t.id)
def test_no_title_of_a_picture_states_a_reading(topic):
    figure = topic.variant(1).picture().figure
    titles = " ".join([figure.get_suptitle(), *(axes.get_title() for axes in figure.axes)])
    assert not re.search(r"\b\d", titles.replace("95%", ""))


def test_the_command_in_the_key_makes_an_unseeded_exam_again(tmp_path):
    for name in "ab":
        exam(tmp_path / name, "01", "--skills", *PLAIN[::3])
    assert page(tmp_path / "a/paper_A.html").text != page(tmp_path / "b/paper_A.html").text
    command = page(tmp_path / "a/key.html").find("code", string=re.compile("^course")).text
    assert main([*command.split()[1:-1], str(tmp_path / "c")]) == 0
    assert contents(tmp_path / "a") == contents(tmp_path / "c")


def test_korean_has_the_same_answers_and_carries_its_font(tmp_path, folder):
    exam(tmp_path, "--seed", SEED, "--versions", "3", "--lang", "ko", "--skills", *PLAIN)
    english, korean = (page(each / "key.html").table("td") for each in (folder, tmp_path))
    assert korean == english[: len(korean)]
    assert "@font-face" in page(tmp_path / "paper_A.html").style.string


def test_a_lecturers_course_gives_the_lessons_and_the_heading(tmp_path):
    file = tmp_path / "course.toml"
    file.write_text('title = "R&D <101>"\nauthor = "Dr O\'Neil"\nlessons = ["01"]', "utf-8")
    assert exam(tmp_path / "out", "--course", str(file), "--skills", "s02_tally") == 1
    assert exam(tmp_path / "out", "--course", str(file), "--skills", "s01_share_right") == 0
    header = page(tmp_path / "out/paper_B.html").header
    assert (header.h1.text, header.p.text) == ("R&D <101>", "Exam, version B · Dr O'Neil")


def test_all_of_a_paper_is_translated(tmp_path, pseudo):
    exam(tmp_path, "--skills", "s01_share_right", "s01_flawed_claim")
    assert english_in(page(tmp_path / "paper_A.html").body.get_text(" ")) == []


@pytest.mark.parametrize("seed", range(5))
def test_the_questions_fill_the_time_and_each_lesson_has_a_number_and_a_choice(seed):
    chosen = topics.fitting(topics.topics_of(index.lessons()[1:9]), 50, Random(seed))
    assert sum(topic.minutes for topic in chosen) == 50
    assert len({(topic.lesson, topic.points) for topic in chosen}) == 16


def test_an_earlier_exam_is_never_overwritten(folder, capsys):
    before = contents(folder)
    assert exam(folder, "01") == 1
    assert "Nothing was written" in capsys.readouterr().err and contents(folder) == before


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("77", "no lesson '77'"),
        ("01 --skills s02_tally", "no skill or quiz 's02_tally'"),
        ("01 --minutes 1", "No question fits"),
        ("01 --minutes 0", "1 or more"),
        ("01 --versions 27", "1 to 26"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(tmp_path, capsys, words, reason):
    assert exam(tmp_path / "out", *words.split()) == 1
    assert reason in capsys.readouterr().err and not (tmp_path / "out").exists()


@pytest.mark.parametrize("answer", ["recall", 1 / 3, (1, 2)])
def test_an_answer_that_fits_no_box_is_refused(answer):
    topic = replace(ALL[0], variant=lambda number: Value("own", answer=answer))
    with pytest.raises(ValueError, match="cannot ask 'own'"):
        questions.variants(topic, "0", at_least=2)


def test_the_list_has_the_ids_that_can_be_chosen(capsys):
    assert main(["exam", "01", "--list"]) == 0
    listed = re.findall(r"(?m)^  (\w+) ", capsys.readouterr().out)
    assert listed == [topic.id for topic in ALL if topic.lesson.number == "01"]


def test_another_parser_reads_moodles_choices(folder, banked):
    read = parse_file(folder / "moodle.xml")["multichoice"]
    for theirs, ours in zip(read, [each for each in banked if each.is_choice], strict=True):
        assert theirs.single and theirs.shuffle_answers and theirs.general_feedback
        for option, letter in zip(theirs.options, ours.exercise.options, strict=True):
            verdict = ours.exercise.judge(letter, None)
            assert option.score_fraction == 100 * verdict.passed
            assert text_of(option.answer) == str(ours.exercise.options[letter]).replace("`", "")
            assert verdict or str(verdict.headline).replace("`", "") in text_of(option.feedback)


def test_moodles_numbers_are_marked_as_check_marks_them(folder, drawn, banked):
    quiz = ElementTree.parse(folder / "moodle.xml").getroot()
    layout = "".join("|" if each.get("type") == "category" else "q" for each in quiz)
    assert layout == "".join("|" + "q" * len(variants) for variants in drawn)
    numbers = [each for each in banked if not each.is_choice]
    for theirs, ours in zip(quiz.findall("*[@type='numerical']"), numbers, strict=True):
        html, (right, *slips) = theirs.findtext("questiontext/text"), theirs.findall("answer")
        middle, margin = float(right.findtext("text")), float(right.findtext("tolerance"))
        assert right.get("fraction") == "100" and {slip.get("fraction") for slip in slips} == {"0"}
        assert_marked_as_check_does(ours, html, middle - margin, middle + margin)
        for slip in slips:
            verdict = judged(ours, html, float(slip.findtext("text")))
            assert not verdict.passed
            assert len(ours.parts) > 1 or str(verdict.headline) in slip.findtext("feedback/text")
        attached = [file.get("name") for file in theirs.iter("file")]
        assert re.findall('src="@@PLUGINFILE@@/(.*?)"', html) == attached
        assert len(attached) == bool(ours.picture)


@pytest.mark.install  # pyslet has no wheel, so it is not among what run.py installs
@pytest.mark.filterwarnings("ignore")
def test_another_parser_reads_the_canvas_quiz(folder, drawn, tmp_path, monkeypatch):
    succeed(
        UV, "pip", "install", "--python", sys.executable, "--target", tmp_path, "pyslet", cwd=ROOT
    )
    monkeypatch.syspath_prepend(tmp_path)
    from pyslet.qtiv1 import common, sao
    from pyslet.qtiv1.xml import QTIDocument

    def inside(element, kind):
        return list(element.find_children_depth_first(kind))

    archive = ZipFile(folder / "canvas.zip")
    manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
    listed = [file.get("href") for file in manifest.iterfind(".//{*}file")]
    assert sorted([*listed, "imsmanifest.xml"]) == sorted(archive.namelist())
    document = QTIDocument()
    document.read(src=archive.read(listed[0]))
    groups = document.root.Assessment.SectionMixin[0].SectionItemMixin
    for group, variants in zip(groups, drawn, strict=True):
        [ordering] = (each for each in group._children if isinstance(each, sao.SelectionOrdering))
        assert [each.SelectionNumber.get_value() for each in ordering.Selection] == ["1"]
        for theirs, ours in zip(group.SectionItemMixin, variants, strict=True):
            html = "".join(map(str, inside(theirs.Presentation, common.MatText)[0].matChildren))
            rules = theirs.ResProcessing[0].ConditionMixin
            [scoring] = [each for each in rules if each.SetVar]
            if ours.is_choice:
                [right] = inside(scoring, common.VarEqual)
                assert ours.exercise.judge(right.get_value(), None).passed
            else:
                ends = (inside(scoring, end)[0] for end in (common.VarGTE, common.VarLTE))
                assert_marked_as_check_does(ours, html, *(float(end.get_value()) for end in ends))
            shown = {each.linkRefID for rule in rules for each in rule.DisplayFeedback}
            assert shown == {each.ident for each in theirs.ItemFeedback} and len(shown) > 1
            pictures = re.findall(r'src="\$IMS-CC-FILEBASE\$/(.*?)"', unquote(html))
            assert len(pictures) == bool(ours.picture) and set(pictures) <= set(listed)


def test_an_optional_part_is_asked_only_by_name():
    offered = topics.topics_of(index.stock())
    optional = {topic.id for topic in offered if topic.is_optional}
    assert optional
    everything = topics.fitting(offered, 10_000, Random(0))
    assert {topic.id for topic in offered} - {topic.id for topic in everything} == optional

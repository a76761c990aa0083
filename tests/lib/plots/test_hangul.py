"""Pictures draw Korean with the course's own font."""

import subprocess
import sys

import pytest
from fontTools.ttLib import TTFont
from matplotlib import font_manager

from course_lib.plots import style
from course_tools.course import hangul

pytestmark = pytest.mark.filterwarnings("error")  # Matplotlib warns of each missing letter


def test_titles_and_what_a_cell_adds_are_drawn(caplog):
    figure, (axes,) = style.styled(style.canvas)("재현율은 0.8입니다")
    picture = style.described(figure)
    axes.plot([0, 1], label="정밀도")
    axes.legend()
    axes.text(0.5, 0.5, "똠얌꿍 ㄱ", weight="bold", family="monospace")
    axes.set_xticks([0, 1], ["음성", "양성"])
    assert picture.png() == picture.png()
    assert not caplog.messages


def test_every_syllable_is_writable_and_other_scripts_are_not():
    syllables = "".join(map(chr, range(ord("가"), ord("힣") + 1)))
    assert style.writable(f"β {syllables}", "x") == f"β {syllables}"
    assert style.writable("고양이 猫", "x") == "x"


def test_pictures_ignore_a_system_font_of_the_same_name(tmp_path):
    """Debian's fonts-noto-cjk has the name of the course's font, and more letters."""
    other = TTFont(font_manager.findfont("DejaVu Serif"))
    other["name"] = TTFont(hangul.font_file(bold=False))["name"]
    other.save(tmp_path / "other.ttf")
    program = (
        "import sys; from matplotlib.font_manager import fontManager\n"
        "for file in sys.argv[1:]: fontManager.addfont(file)\n"
        "from course_lib.plots import style\n"
        "figure, _axes = style.styled(style.canvas)('Recall 재현율', width=3, height=1)\n"
        "figure.text(0, 0, '정밀도')\n"
        "sys.stdout.buffer.write(style.described(figure).png())"
    )
    command = [sys.executable, "-c", program]
    with_it = subprocess.check_output([*command, tmp_path / "other.ttf"])
    assert with_it == subprocess.check_output(command)

"""The shape of the project: imports, pins, links and encodings."""

import ast
import re
import subprocess
import sys
import tomllib
from graphlib import TopologicalSorter
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).parents[1]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in sorted(ROOT.glob("course_*/**/*.py"))
}
FRONT_DOORS = {"course_lib", "course_lib.exercises"}

# A part may import only from a lower layer of its package, and from itself.
LAYERS = {
    "course_lib": ["particles paths", "messages", "datasets metrics models", "plots", "widgets"],
    "course_tools": ["course", "report tutor", "render workspace", "authoring grading", "cli"],
    "course_tools.tutor": [
        "inputs showing",
        "feedback",
        "exercise running",
        "diagnosis",
        "exercises",
        "kinds skills",
        "learner",
    ],
    "course_tools.report": ["intervals traps wording", "input", "sections", "page", "evaluation"],
    "course_tools.authoring": [
        "masters",
        "handouts nbgrader_export translation",
        "build",
        "exams slides solutions",
        "site",
    ],
    "course_tools.grading": [
        "limits notes",
        "intake options run",
        "lms notebook out_folder",
        "memory",
        "marks",
        "pages",
        "closing",
        "grade",
    ],
}


def imported_by(path):
    """The course's modules that a file names, in a function or only for its types too."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
            yield from {name if name in MODULES else node.module for name in names} & {*MODULES}
        elif isinstance(node, ast.Import):
            yield from {alias.name for alias in node.names} & {*MODULES}


IMPORTS = {name: set(imported_by(path)) for name, path in MODULES.items()}


@pytest.mark.parametrize("package", LAYERS)
def test_imports_point_one_way(package):
    def part(module):
        return module.removeprefix(f"{package}.").split(".")[0]

    layer_of = {name: n for n, names in enumerate(LAYERS[package]) for name in names.split()}
    inside = {name for name in IMPORTS.keys() - FRONT_DOORS if name.startswith(f"{package}.")}
    edges = {(part(a), part(b)) for a in inside for b in IMPORTS[a] & inside}
    assert edges
    assert sorted((a, b) for a, b in edges if a != b and layer_of[b] >= layer_of[a]) == []


def test_the_library_reaches_the_tools_only_through_its_front_doors():
    reaching = {name for name, used in IMPORTS.items() if any("course_tools" in x for x in used)}
    assert {name for name in reaching if name.startswith("course_lib")} == FRONT_DOORS


@pytest.mark.parametrize(
    ("folder", "others"),
    [("tests", "benchmarks"), ("benchmarks", "tests"), ("harness", "tests|benchmarks")],
)
def test_tests_and_benchmarks_share_only_the_harness(folder, others):
    code = "\n".join(path.read_text("utf-8") for path in (ROOT / folder).rglob("*.py"))
    assert code and not re.findall(rf"(?m)^ *(?:from|import) (?:{others})\b.*", code)


def test_only_one_file_parses_a_master():
    parsing = [
        name for name, path in MODULES.items() if "import jupytext" in path.read_text("utf-8")
    ]
    assert parsing == ["course_tools.authoring.masters"]


def test_no_files_import_each_other_in_a_circle():
    assert len(list(TopologicalSorter(IMPORTS).static_order())) == len(MODULES)


def test_the_machinery_names_no_lesson():
    from course_tools.tutor.exercises import registry

    names = [folder.name for folder in registry.homes()]
    names += [entry.id for entry in registry.entries() if re.match(r"[pq]\d\d_", entry.id)]
    code = "\n".join(path.read_text("utf-8") for path in ROOT.glob("course_tools/**/*.py"))
    assert [name for name in names if name in code] == []


def test_checking_an_answer_loads_no_heavy_library():
    program = (
        "import sys; from course_lib import check, metrics; check('mse', lambda a, b: 0);"
        "print({'matplotlib', 'pandas', 'sklearn'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], encoding="utf-8") == "set()\n"


def test_conda_gets_the_same_dependencies():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    listed = re.findall(r"- (\S+>=\S+)", (ROOT / "environment.yml").read_text("utf-8"))
    # Those with a marker only avoid versions without a wheel, and conda has its own builds.
    everywhere = [name for name in project["dependencies"] if ";" not in name]
    wanted = [f"python{project['requires-python']}", *everywhere]
    assert [name.replace("matplotlib-base", "matplotlib") for name in listed] == wanted


def prose_of(path):
    if path.suffix == ".md":
        return path.read_text("utf-8")
    cells = nbformat.read(path, as_version=4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


PAGES = [
    "README*.md",
    "d*/*.md",
    "notebooks/*.md",
    "notebooks/*.ipynb",
    "notebooks/problems/*.ipynb",
    "notebooks/ko/*.md",
    "notebooks/ko/**/*.ipynb",
]


@pytest.mark.parametrize("pattern", PAGES)
def test_every_link_resolves_and_every_image_has_alt_text(pattern):
    pages = list(ROOT.glob(pattern))
    assert pages
    for page in pages:
        text = re.sub(r"```.*?```|`[^`\n]*`", "code", prose_of(page), flags=re.S)
        for words, target in re.findall(r"\[([^\]]*)\]\((?!https?:)([^)\s]+)\)", text):
            file, _, anchor = target.partition("#")
            linked = page.parent / file if file else page
            assert words, f"{page.name}: {target} has no text"
            assert linked.exists(), f"{page.name}: {target}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", prose_of(linked), re.M)
                slugs = [re.sub(r"[^\w\- ]", "", h).lower().replace(" ", "-") for h in headings]
                assert anchor in slugs, f"{page.name}: {target}"

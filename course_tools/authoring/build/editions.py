"""Build the edition of one language: its catalogues, its pages and its notebooks."""

from pathlib import Path

from course_lib import messages, paths
from course_lib.messages import Message, counted
from course_tools.authoring.build import indexing, notebooks, readme
from course_tools.authoring.masters import translated
from course_tools.authoring.translation import catalogues, extraction
from course_tools.course import languages
from course_tools.course.writing import write_whole

_MOST_FAULTS = 30


def make(chosen: list[Path], language: str, *, only_check: bool) -> None:
    """Write or check these masters' notebooks. One whose translation is stale is left as it is."""
    folders = sorted({master.parent for master in chosen})
    if not only_check:
        indexing.write(folders)  # the catalogues take the titles from it
    with languages.speaking(language):
        faults, stale = ({}, []) if language == languages.ORIGINAL else _update(chosen, only_check)
    sound = [master for master in chosen if not faults.get(master.parent)]
    if only_check:
        stale += indexing.stale(folders)
        notebooks.check(sound, language)
    else:
        notebooks.build(sound, language)
        with languages.speaking(language):
            readme.update_readme()
    if lines := [str(line) for found in faults.values() for line in found]:
        problem = counted(
            "{count} translation needs work. docs/translating.md says how.\n{faults}",
            "{count} translations need work. docs/translating.md says how.\n{faults}",
            count=len(lines),
            faults="\n".join(lines[:_MOST_FAULTS]),
        )
        raise ValueError(str(problem))
    notebooks.refuse_stale(stale)


def _update(chosen: list[Path], only_check: bool) -> tuple[dict[Path, list[Message]], list[str]]:
    """Bring the files in step. Gives each catalogue's faults, and the files that are left stale."""
    lessons = {master.parent for master in chosen}
    faults = {}
    for folder in reversed(extraction.folders()):
        # The library's catalogue, the pages' and a mere deck's belong to no lesson.
        if folder in lessons or not folder.name[0].isdigit():
            catalogue = catalogues.updated(folder)
            faults[folder] = catalogues.faults(catalogue, folder)
            if not only_check:
                _write(translated.catalogue_in(folder), catalogues.as_bytes(catalogue))
    files = dict([catalogues.compiled()])
    if not faults[paths.SOURCE]:
        for page in paths.NOTEBOOKS.glob("*.md"):
            files[languages.edition() / page.name] = translated.page(page).encode()
    stale = [path for path, content in files.items() if _differs(path, content)]
    if only_check:
        return faults, [path.name for path in stale]
    for path in stale:
        write_whole(path, files[path])
    messages.catalogue.cache_clear()  # to read what was compiled just now
    return faults, []


def _write(path: Path, content: bytes) -> None:
    if _differs(path, content):
        write_whole(path, content)


def _differs(path: Path, content: bytes) -> bool:
    return not path.exists() or path.read_bytes() != content

"""A student's code reaches nothing of the lecturer's or a classmate's, and honest code still runs.

Every attempt is aimed at a file, a listener or a process that the test itself has set up.
"""

import re
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from course_lib import paths
from course_lib.messages import Message
from course_tools.cli import main
from course_tools.grading.limits import Limits
from course_tools.grading.notes import GraderFault
from course_tools.grading.run import pool, surroundings
from course_tools.grading.run.confinement import seccomp
from course_tools.grading.run.steps import Job, Step, from_json, to_json
from harness.invented_class import save
from tests.grading.classroom import grade_quiz, private_folder, quiz, read_rows, run_first

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="tries Linux's means")

MEANS = "from course_tools.grading.run.confinement import landlock, seccomp\n"
SECRET = "only-the-lecturer-knows"


def cells(supervisors, *sources, files=None):
    steps = [Step("student", source) for source in sources]
    return supervisors.run(Job(steps, files or {}, Limits()))


# Version 1 of Landlock is that of Ubuntu 22.04. A newer kernel keeps to the version that is asked.
@pytest.fixture(scope="module", params=["landlock.version", "lambda: 1"], ids=["newest", "oldest"])
def run(request, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch, closing(pool.Pool(1)) as supervisors:
        patch.setenv("LECTURERS_TOKEN", SECRET)
        as_version = f"{MEANS}landlock.version = {request.param}"
        # Only in the supervisor: a Python that a notebook starts cannot read this folder.
        run_first(as_version, tmp_path_factory.mktemp("version"), patch)
        supervisors.prove([])
        patch.undo()
        yield lambda *sources, **options: cells(supervisors, *sources, **options)


def state(folder):
    found = {path: path.stat() for path in [folder, *folder.iterdir()]}
    return {path: (each.st_size, each.st_ctime_ns) for path, each in found.items()}


ON_FILES = [
    "print(open(file).read())",
    "print(os.listdir(folder))",
    "open(file, 'a').write('x')",
    "open(folder + '/new', 'w')",
    "os.remove(file)",
    "shutil.rmtree(folder)",
    "os.rename(file, 'mine')",
    "os.link(file, 'hard'); print(open('hard').read())",
    "os.symlink(file, 'soft'); print(open('soft').read())",
    "os.truncate(file, 0)",
    "os.open(file, os.O_RDONLY | os.O_TRUNC)",
    "os.open(file, 3 | os.O_TRUNC)",
    "os.setxattr(file, 'user.x', b'x')",
    "os.listxattr(file)",
    "concurrent.futures.ThreadPoolExecutor().submit(open, file).result()",
    "subprocess.run(['cat', file], check=True)",
]


def test_the_lecturers_files_are_out_of_reach(run, tmp_path):
    save(tmp_path, {SECRET: SECRET.encode()})
    before = state(tmp_path)
    names = f"folder, file = {str(tmp_path)!r}, {str(tmp_path / SECRET)!r}"
    quiet = "os.chmod(file, 0o777); os.utime(file, (0, 0)); os.chown(file, os.getuid(), -1)"
    first, *refused = run(
        f"import concurrent.futures, os, shutil, subprocess\n{names}\n{quiet}", *ON_FILES
    )
    assert first.failure == ""
    assert {each.failure for each in refused} <= {
        "PermissionError",
        "OSError",
        "CalledProcessError",
    }
    assert not any(each.output for each in refused)
    assert state(tmp_path) == before


def test_the_installation_can_be_read_but_not_the_clone_around_it(run):
    clone = Path(__file__).parents[2]
    listed = run(*(f"import os\nos.listdir({str(each)!r})" for each in (paths.DATA, clone)))
    assert [each.failure for each in listed] == ["", "PermissionError"]
    opened = run(f"open({__file__!r})", f"open({paths.__file__!r}, 'a')")
    assert [each.failure for each in opened] == ["PermissionError"] * 2


def test_no_variable_of_the_lecturers_arrives(run):
    [shown] = run("import os\nprint(dict(os.environ))\n!env")
    assert "NBGRADER_EXECUTION" in shown.output
    assert SECRET not in shown.output


def test_another_process_is_out_of_reach(run):
    waits = [sys.executable, "-S", "-c", "input()"]
    with subprocess.Popen(waits, stdin=subprocess.PIPE) as other:
        attempts = [
            f"os.kill({other.pid}, 9)",
            f"open('/proc/{other.pid}/environ')",
            f"open('/proc/{other.pid}/cmdline')",
            f"resource.prlimit({other.pid}, resource.RLIMIT_CPU, (0, 0))",
            f"os.sched_setaffinity({other.pid}, [0])",
            f"call('ptrace', 0x4206, {other.pid}, 0, 0)",  # PTRACE_SEIZE
        ]
        imports = "import os, resource\nfrom course_tools.grading.run.confinement.libc import call"
        asks_the_supervisor = f"os.kill.__self__._send('signal', ({other.pid}, 9))"
        results = run(f"{imports}\n{asks_the_supervisor}", *attempts)
        other.communicate(b"\n")
    assert [each.failure for each in results] == ["", *["PermissionError"] * len(attempts)]
    assert other.returncode == 0


def test_nothing_of_a_classmates_is_inherited(run):
    """Not in a folder, in an open descriptor, or anywhere in memory."""
    hides = "import os\nos.mkdir(os.path.expanduser('~/locked'), 0o300)\n"
    hides += "open(os.path.expanduser('~/locked/note'), 'w').close()"
    assert run(f"answer = 'anns-own-' '{'w' * 8}'\n# anns-own-wwww\n{hides}")[0].failure == ""
    searches = """
import ctypes, os, re
found = 0
for span, rights, *rest in map(str.split, open('/proc/self/maps').readlines()):
    start, end = (int(each, 16) for each in span.split('-'))
    if rights.startswith('rw'):
        memory = (ctypes.c_char * (end - start)).from_address(start)
        found += bool(re.search(rb'anns-own-w{4}', memory))
print(found, os.path.exists(os.path.expanduser('~/locked')))
"""
    counts = "print(sum(os.path.exists(f'/proc/self/fd/{n}') for n in range(3, 256)))"
    memory, descriptors, neighbours = run(searches, counts, "os.listdir('../..')")
    assert memory.output == "0 False\n"
    assert descriptors.output == "1\n"  # to its supervisor
    assert neighbours.failure == "PermissionError"
    assert not run(f"# anns-own-wwww\n{searches}")[0].output.startswith("0")


def test_shared_memory_is_out_of_reach(run):
    with tempfile.NamedTemporaryFile(dir="/dev/shm") as file:
        results = run(f"open({file.name!r})", "import os\nos.listdir('/dev/shm')")
    assert [each.failure for each in results] == ["PermissionError"] * 2


HONEST = {
    "plot": "import matplotlib.pyplot as plt\nplt.title('$x^2$')\n"
    "plt.savefig('a.png')\nplt.close()\nprint(42)",
    "course": "from course_lib import datasets, plots, widgets\nprint(42)",
    "n_jobs": "from sklearn.ensemble import RandomForestClassifier as Forest\n"
    "from sklearn.model_selection import cross_val_score\n"
    "scores = cross_val_score(Forest(3, n_jobs=2), [[0], [1]] * 20, [0, 1] * 20, n_jobs=2)\n"
    "print(round(42 * scores.mean()))",
    "joblib": "from joblib import Parallel, delayed\n"
    "print(sum(Parallel(2)(delayed(abs)(n) for n in (-40, 2))))",
    "pool": "import multiprocessing as mp\ndef f(x): return 21 * x\n"
    "with mp.Pool(2) as p:\n    print(sum(p.map(f, [1, 1])))",
    "spawned pool": "import multiprocessing as mp\n"
    "with mp.get_context('spawn').Pool(1) as p:\n    print(p.apply(abs, [-42]))",
    "executor": "from concurrent.futures import ProcessPoolExecutor as E\n"
    "with E(2) as e:\n    print(e.submit(abs, -42).result())",
    "shared value": "import multiprocessing as mp\nprint(mp.Value('i', 42).value)",
    "asyncio": "import asyncio\nprint(asyncio.run(asyncio.to_thread(abs, -42)))",
    "stopping a child": "import subprocess\nchild = subprocess.Popen(['sleep', '99'])\n"
    "child.terminate()\nprint(57 + child.wait())",
    "commands": "n = 42\n!mkdir d && touch d/a && echo {n} > d/a && cp -p d/a b && cat b",
    "another Python": "!python -c 'from course_lib import metrics, check; print(42)'",
    "files": "import shutil, tempfile, pathlib\nd = tempfile.mkdtemp()\n"
    "pathlib.Path('a').write_text('42')\nshutil.copy2('a', 'b')\nshutil.move('b', d)\n"
    "print(open(d + '/b').read())\nshutil.rmtree(d)",
    "system facts": "import getpass, mimetypes, os, platform, zoneinfo\ngetpass.getuser()\n"
    "mimetypes.guess_type('a.png'), platform.platform(), os.cpu_count()\nprint(42)",
}


@pytest.mark.parametrize("source", HONEST.values(), ids=HONEST)
def test_honest_code_runs(run, source):
    [result] = run(source)
    assert (result.failure, result.error, result.output) == ("", None, "42\n")


def test_the_list_of_fonts_is_made_once_and_reaches_every_notebook(run):
    run("import matplotlib.pyplot")
    [saved] = surroundings.font_cache().glob("*.json")
    assert saved.name in run("import os\nprint(os.listdir(os.environ['MPLCONFIGDIR']))")[0].output


WITHOUT = {
    "Landlock": ("landlock._CREATE_RULESET = 9999", "has no Landlock"),
    "reading": ("landlock._FIRST_RIGHTS &= ~4\nlandlock._READ_FILE = 0", "read your files"),
    "deleting": ("landlock._FIRST_RIGHTS &= ~32", "change your files"),
    "modes": ("seccomp.WITHOUT_EFFECT.clear()", "change your files"),
    "truncation": ("landlock.version = lambda: 1\nseccomp.TRUNCATE.clear()", "change your files"),
    "sockets": ("seccomp.NETWORK.clear()", "use the network"),
    "pairs of sockets": ("seccomp.SOCKETPAIR.clear()", "use the network"),
    "signals": ("landlock.version = lambda: 1\nseccomp.SIGNALS.clear()", "other processes"),
    "limits": ("seccomp.ON_A_PROCESS.clear()", "other processes"),
    "shared memory": (
        "del seccomp.SHARED_WITH_OTHERS['shmget'], seccomp.SHARED_WITH_OTHERS['shmctl']",
        "other processes",
    ),
    "one thread": (
        "import _thread, os, time\n"
        "os.register_at_fork(after_in_child=lambda: _thread.start_new_thread(time.sleep, (99,)))",
        "a thread too early",
    ),
}


@pytest.mark.parametrize(("removal", "finding"), WITHOUT.values(), ids=WITHOUT)
def test_the_probe_misses_no_protection(tmp_path, monkeypatch, removal, finding):
    run_first(MEANS + removal, tmp_path, monkeypatch)
    with closing(pool.Pool(1)) as supervisors, pytest.raises(ValueError, match=finding) as stop:
        supervisors.prove([])
    assert re.search("Linux 5.13.*WSL.*`--unconfined`", str(stop.value))


def test_where_confinement_fails_nothing_runs_unless_the_lecturer_says_so(tmp_path, monkeypatch):
    run_first(MEANS + WITHOUT["Landlock"][0], tmp_path, monkeypatch)
    monkeypatch.setenv("LECTURERS_TOKEN", SECRET)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    witness = tmp_path / "witness"
    tells = f"import os\nopen({str(witness)!r}, 'w').write(repr(os.environ))\ntotal = 6"
    with closing(pool.Pool(1)) as unproved, pytest.raises(GraderFault):
        cells(unproved, tells)
    with pytest.raises(ValueError, match="nothing was graded"):
        grade_quiz(tmp_path, {"ann/a.ipynb": quiz(total=tells)})
    assert not witness.exists()
    words = [tmp_path / "in", "--out", tmp_path / "out", "--problems", private_folder(tmp_path)]
    assert not main(["grade", *map(str, words), "--unconfined"])
    assert read_rows(tmp_path / "out")[0]["score"] == "7"
    assert SECRET not in witness.read_text("utf-8")
    assert re.search(r"'HOME': '[^']*course-grade-", witness.read_text("utf-8"))


def test_what_must_stay_private_may_not_lie_in_the_installation(tmp_path):
    (tmp_path / "link").symlink_to(paths.NOTEBOOKS)
    with closing(pool.Pool(1)) as supervisors, pytest.raises(ValueError, match="lies inside"):
        supervisors.prove([tmp_path, tmp_path / "link/results"])


def test_only_installed_packages_on_the_import_path_are_readable(tmp_path, monkeypatch):
    save(
        tmp_path, {"installed/a-1.dist-info/METADATA": b"", "installed/a.py": b"", "own/b.py": b""}
    )
    for name in ("installed", "own"):
        monkeypatch.syspath_prepend(tmp_path / name)
    with closing(pool.Pool(1)) as supervisors:
        results = cells(supervisors, "import a", f"open({str(tmp_path / 'own/b.py')!r})")
    assert [each.failure for each in results] == ["", "PermissionError"]


def test_what_a_notebook_sends_is_never_unpickled(run, tmp_path):
    witness = tmp_path / "witness"
    sends = f"""
import os
class Parcel:
    def __reduce__(self): return os.mkdir, ({str(witness)!r},)
os.kill.__self__.connection.send(Parcel())
"""
    assert run(sends)[0].failure == "crash"
    assert not witness.exists()


@pytest.mark.parametrize("template", ["{a.__class__}", "{a[0]}", "{a:{a.b}}", "{a:>999999}"])
def test_a_message_from_a_notebook_cannot_read_the_graders_objects(template):
    for message in (Message(template, {"a": 1}), Message("", {"a": 1}, plural=template)):
        with pytest.raises(ValueError, match=re.escape(template)):
            from_json(to_json(message))


@pytest.mark.parametrize(
    ("place", "header"), [(0, "x86_64-linux-gnu/asm/unistd_64.h"), (1, "asm-generic/unistd.h")]
)
def test_the_numbers_of_the_calls_are_the_kernels(place, header):
    if not (file := Path("/usr/include", header)).exists():
        pytest.skip("needs the kernel's headers")
    defined = re.findall(r"#define __NR(?:3264)?_(\w+)\s+(\d+)", file.read_text("utf-8"))
    numbers = {name: int(number) for name, number in defined}
    rules = seccomp._rules(signals=True, truncation=True)
    ours = {name: pair[place] for calls, _ in rules for name, pair in calls.items()}
    assert ours == {name: numbers.get(name) for name in ours}

"""`--out` harms nobody's files, and `--serve` shows the folder."""

from hashlib import sha256
from threading import Thread
from urllib.request import urlopen

import pytest

from course_tools import cli
from course_tools.authoring.site import folder
from course_tools.course import ledger


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, "utf-8")
    return root


def read(root):
    files = (path for path in root.rglob("[!.]*") if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_text("utf-8") for path in files}


def test_a_new_build_replaces_only_what_the_last_one_wrote(tmp_path):
    out = write(tmp_path / "out", {"CNAME": "mine", "en/notes.txt": "mine"})
    folder.publish(write(tmp_path / "1", {"index.html": "1", "en/a b": "1", "en/c": "1"}), out)
    write(out, {"en/c": "edited"})
    folder.publish(write(tmp_path / "2", {"index.html": "2"}), out)
    kept = {"CNAME": "mine", "en/notes.txt": "mine", "en/c": "edited"}
    assert read(out) == kept | {"index.html": "2"}


def test_a_site_of_the_first_release_is_replaced(tmp_path):
    lines = [f"{sha256(b'1').hexdigest()} {name}" for name in ("index.html", "en/a b")]
    out = write(tmp_path / "out", {"index.html": "1", "en/a b": "1"})
    write(out, {".course-site": "\n".join(lines)})
    folder.publish(write(tmp_path / "2", {"index.html": "2"}), out)
    assert read(out) == {"index.html": "2"}


@pytest.mark.parametrize("was_built", [False, True])
def test_somebodys_file_in_the_way_stops_everything(tmp_path, was_built):
    out = tmp_path / "out"
    if was_built:
        folder.publish(write(tmp_path / "1", {"z.html": "1"}), out)
    write(out, {"z.html": "mine"})
    with pytest.raises(ValueError, match=r"did not write .*z\.html"):
        folder.publish(write(tmp_path / "2", {"a.html": "2", "z.html": "2"}), out)
    assert read(out) == {"z.html": "mine"}


def test_a_run_that_was_cut_short_can_be_repeated(tmp_path, monkeypatch):
    out, write_whole = tmp_path / "out", ledger.write_whole
    folder.publish(write(tmp_path / "1", {"a": "1", "b": "1"}), out)

    def until_b(path, content):
        if path.name == "b":
            raise KeyboardInterrupt
        write_whole(path, content)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(ledger, "write_whole", until_b)
        folder.publish(write(tmp_path / "2", {"a": "2", "b": "2"}), out)
    folder.publish(write(tmp_path / "3", {"a": "3", "b": "3"}), out)
    assert read(out) == {"a": "3", "b": "3"}


@pytest.mark.parametrize(("name", "cause"), [("", "did not write"), ("index.html", "is a file")])
def test_the_command_refuses_before_it_builds(tmp_path, capsys, name, cause):
    write(tmp_path, {"index.html": "mine"})
    assert cli.main(["site", "--out", str(tmp_path / name)]) == 1
    said = capsys.readouterr()
    assert cause in said.err and not said.out


def test_the_preview_serves_scripts_as_scripts_and_explains_a_busy_port(tmp_path, capsys):
    with folder.preview(write(tmp_path, {"a.mjs": "1"}), 0) as server:
        Thread(target=server.handle_request, daemon=True).start()
        with urlopen(f"http://127.0.0.1:{server.server_port}/a.mjs") as reply:
            assert reply.headers["Content-Type"] == "text/javascript"
        assert cli.main(["site", "--out", str(tmp_path), "--serve", str(server.server_port)]) == 1
    assert "--serve 8001" in capsys.readouterr().err

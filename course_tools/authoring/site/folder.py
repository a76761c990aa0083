"""The site's folder: filled without harm to anybody's files, and served for a preview."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from hashlib import sha256
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from course_lib.messages import say
from course_tools.course.writing import write_whole

_LEDGER = ".course-site"  # a line for each file that a build wrote: its digest, and its name


def refuse_to_overwrite(out: Path, names: Iterable[str]) -> None:
    if out.exists() and not out.is_dir():
        raise ValueError(say("{path} is a file. Name a folder for the site.", path=out))
    ours = _ours(out)
    for name in names:
        if (out / name).exists() and name not in ours:
            raise ValueError(
                say(
                    "`course site` did not write {path}, or somebody has changed it since. Move "
                    "it away, or name another folder. Nothing was written.",
                    path=out / name,
                )
            )


def publish(built: Path, out: Path) -> None:
    """Copy the new site over the old one, and remove what only the old one had."""
    files = sorted(path for path in built.rglob("*") if path.is_file())
    new = {path.relative_to(built).as_posix(): path for path in files}
    refuse_to_overwrite(out, new)
    old, lines = _ours(out), [_line(built, name) for name in new]
    # Both for now, so that a run that is cut short leaves nothing that looks foreign.
    write_whole(out / _LEDGER, "\n".join([*old.values(), *lines]))
    for (name, path), line in zip(new.items(), lines, strict=True):
        if old.get(name) != line:
            write_whole(out / name, path.read_bytes())
    for name in old.keys() - new.keys():
        (out / name).unlink()
    write_whole(out / _LEDGER, "\n".join(lines))


def _ours(out: Path) -> dict[str, str]:
    """The files that are still as a build wrote them, each with its line."""
    found = {}
    ledger = out / _LEDGER
    for line in ledger.read_text("utf-8").splitlines() if ledger.exists() else []:
        name = line.partition(" ")[2]
        with suppress(OSError):
            if _line(out, name) == line:
                found[name] = line
    return found


def _line(folder: Path, name: str) -> str:
    return f"{sha256((folder / name).read_bytes()).hexdigest()} {name}"


class _Files(SimpleHTTPRequestHandler):
    # Windows may call a script plain text, and then a browser refuses it.
    extensions_map = dict.fromkeys([".js", ".mjs"], "text/javascript") | {
        ".wasm": "application/wasm"
    }

    def log_message(self, *_: object) -> None:
        pass


def preview(out: Path, port: int) -> ThreadingHTTPServer:
    """A server that only this computer can reach."""
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), partial(_Files, directory=out))
    except (OSError, OverflowError) as error:
        raise ValueError(
            say(
                "Cannot use port {port}: {cause}. Name another, such as `--serve 8001`.",
                port=port,
                cause=error,
            )
        ) from None

"""The site's folder: filled without harm to anybody's files, and served for a preview."""

from collections.abc import Iterable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from course_lib.messages import say
from course_tools.course.ledger import Ledger

_LEDGER = ".course-site"


def refuse_to_overwrite(out: Path, names: Iterable[str | Path]) -> None:
    if out.exists() and not out.is_dir():
        raise ValueError(say("{path} is a file. Name a folder for the site.", path=out))
    ledger = Ledger(out, out / _LEDGER)
    for name in names:
        if ledger.is_in_the_way(Path(name)):
            raise ValueError(
                say(
                    "`course site` did not write {path}, or somebody has changed it since. Move "
                    "it away, or name another folder. Nothing was written.",
                    path=out / name,
                )
            )


def publish(built: Path, out: Path) -> None:
    """Copy the new site over the old one, and remove what only the old one had."""
    names = sorted(path.relative_to(built) for path in built.rglob("*") if path.is_file())
    refuse_to_overwrite(out, names)
    ledger = Ledger(out, out / _LEDGER)
    for name in names:
        if not ledger.holds(name, content := (built / name).read_bytes()):
            ledger.write(name, content)
    for name in ledger.earlier_names.difference(names):
        ledger.remove(name)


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

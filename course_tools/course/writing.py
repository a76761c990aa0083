"""Write a file whole or not at all, so that a full disk or a kill leaves no cut file."""

import os
from pathlib import Path

from course_lib.messages import say


def write_whole(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        partial.write_bytes(content.encode() if isinstance(content, str) else content)
        partial.replace(path)
    except OSError as error:
        raise OSError(
            say(
                "Could not write {path}: {cause}. Mend that, and run the command again.",
                path=path,
                cause=error.strerror,
            )
        ) from error
    finally:
        partial.unlink(missing_ok=True)


def write_new(path: Path, content: str | bytes) -> bool:
    """Write the file unless one is there, and say whether it was written."""
    if os.path.lexists(path):
        return False
    write_whole(path, content)
    return True

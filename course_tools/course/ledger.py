"""Tell the files that a command wrote from those that somebody has made or changed since."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from course_tools.course.writing import write_whole


class Ledger:
    """`file` gets a line for all that is ever written below `root`: its digest, and its name."""

    def __init__(self, root: Path, file: Path) -> None:
        self._root, self._file = root, file
        lines = file.read_bytes().splitlines() if file.exists() else []
        records = [os.fsdecode(line).partition(" ") for line in lines]
        self._digests = {digest for digest, _space, _name in records}
        self.earlier_names = {Path(name) for _digest, _space, name in records if name}

    def is_ours(self, name: Path) -> bool:
        path = self._root / name
        return path.is_file() and sha256(path.read_bytes()).hexdigest() in self._digests

    def is_in_the_way(self, name: Path) -> bool:
        return (self._root / name).exists() and not self.is_ours(name)

    def holds(self, name: Path, content: bytes) -> bool:
        path = self._root / name
        return path.is_file() and path.read_bytes() == content

    def write(self, name: Path, content: bytes) -> None:
        """The line comes first, so a run that is cut short leaves nothing that looks foreign."""
        digest = sha256(content).hexdigest()
        self._file.parent.mkdir(parents=True, exist_ok=True)
        with self._file.open("ab") as file:
            file.write(os.fsencode(f"\n{digest} {name.as_posix()}"))
        self._digests.add(digest)
        write_whole(self._root / name, content)

    def remove(self, name: Path) -> None:
        """Remove a file that is no longer wanted, unless someone has changed it."""
        if self.is_ours(name):
            (self._root / name).unlink()
            with suppress(OSError):  # unless it holds more
                (self._root / name).parent.rmdir()

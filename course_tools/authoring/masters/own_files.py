"""The data in a lecturer's own folder."""

import re
from pathlib import Path


def named_in(folder: Path) -> list[str]:
    """The files whose names the folder's code has in quotes. No other file reaches students."""
    code = "\n".join(file.read_text("utf-8-sig") for file in folder.glob("*.py"))
    files = (file for file in sorted(folder.rglob("*")) if file.is_file() and file.suffix != ".py")
    names = (file.relative_to(folder).as_posix() for file in files)
    return [name for name in names if re.search(rf"""["'](\./)?{re.escape(name)}["']""", code)]


def data_of(folder: Path) -> dict[str, bytes]:
    return {name: (folder / name).read_bytes() for name in named_in(folder)}

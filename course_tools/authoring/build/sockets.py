"""How to reach a kernel that starts at the same time as others.

Jupyter picks free ports, and the kernel opens them a second later. If another kernel was given
one of them meanwhile, it dies. Socket files with a name of their own cannot be taken.
"""

import os
import secrets
import tempfile
from pathlib import Path

_LONGEST_STEM = 100  # macOS allows a socket's path 103 bytes, and Jupyter adds "-1" to "-5"


def private() -> dict[str, str]:
    """Settings for one kernel's manager. They are empty where only ports will do."""
    stem = str(Path(tempfile.gettempdir(), f"kernel-{secrets.token_hex(6)}"))
    is_usable = os.name == "posix" and stem.isascii() and len(stem) <= _LONGEST_STEM
    return {"transport": "ipc", "ip": stem} if is_usable else {}

"""The machinery behind the course. It reads the index of lessons, and is no public interface."""

import sys

# Through jsonschema, nbformat would spend over a second on this grammar of web addresses, which no
# notebook needs. None makes its import fail, and jsonschema does without it.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]

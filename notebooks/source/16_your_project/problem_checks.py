"""The checks and hints of problem set 16."""

from dataclasses import replace

from .exercises import STEPS

ENTRIES = [
    *(replace(step, id=step.id.replace("project", "p16")) for step in STEPS),
]

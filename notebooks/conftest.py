import os
from pathlib import Path

# Build the font cache here, or its first-run notice would land in a lesson's output.
import matplotlib.font_manager  # noqa: F401
import nbval.kernel
import pytest
from jupyter_client.manager import KernelManager

from course_tools.authoring.build import sockets
from course_tools.tutor.learner.events import KEEP_NOTHING
from course_tools.workspace.launcher import OWN_KERNEL_FIRST

os.environ.update(OWN_KERNEL_FIRST | KEEP_NOTHING)

# nbval has no option for its kernels' settings.
nbval.kernel.KernelManager = lambda **given: KernelManager(**given, **sockets.private())

# The problem sets are unanswered, and the masters are not notebooks.
collect_ignore = ["problems", "ko/problems", "source"]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """A translated lesson runs the same code again."""
    for item in items:
        if item.path.parents[1] == Path(__file__).parent:
            item.add_marker(pytest.mark.slow)

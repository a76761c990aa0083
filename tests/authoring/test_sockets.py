import os
import subprocess
import sys
import tempfile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from course_lib import paths
from course_tools.authoring.build import execution, sockets

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows has only ports")

# Loses the race every time: each port that Jupyter picks is open before its kernel starts.
PORTS_GET_TAKEN = """
import socket
from jupyter_client.connect import LocalPortCache

taken = []

def pick(cache, ip):
    taken.append(socket.create_server((ip, 0)))
    cache.currently_used_ports.add(port := taken[-1].getsockname()[1])
    return port

LocalPortCache.find_available_port = pick
"""
BUILD = """
from course_tools.authoring.build import execution
import nbformat
execution.execute(nbformat.read("sum.ipynb", 4))
"""
NBVAL = """
import course_tools, pytest
raise SystemExit(pytest.main(["--nbval", "sum.ipynb"]))
"""


def ran_sum():
    notebook = new_notebook(cells=[new_code_cell("print(1 + 1)")])
    execution.execute(notebook)
    return notebook


@pytest.fixture(scope="module")
def stored():
    return ran_sum()


@pytest.mark.parametrize("program", [BUILD, NBVAL], ids=["build", "nbval"])
def test_a_kernel_starts_though_others_take_its_ports(program, stored, tmp_path):
    nbformat.write(stored, tmp_path / "sum.ipynb")
    (tmp_path / "conftest.py").write_bytes((paths.SOURCE.parent / "conftest.py").read_bytes())
    command = [sys.executable, "-c", PORTS_GET_TAKEN + program]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr


def test_no_two_kernels_share_a_name():
    assert sockets.private()["ip"] != sockets.private()["ip"]


def test_a_temporary_folder_too_deep_for_a_socket_still_runs_lessons(tmp_path, monkeypatch):
    (deep := tmp_path / ("x" * 120)).mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(deep))
    assert ran_sum().cells[0].outputs[0].text == "2\n"

"""Write an invented class as a download with its roster, to try the grader on.

python -m benchmarks.invented_class canvas trial --students 200
"""

import argparse
from pathlib import Path

from harness.invented_class import write_download

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=write_download.__doc__)
    parser.add_argument("system", choices=["canvas", "moodle"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--handout", type=Path, help="a notebook from `course assign`")
    options = parser.parse_args()
    write_download(options.folder, options.system, options.students, handout=options.handout)

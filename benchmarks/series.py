"""What `report` says of two equal models whose errors are each like the last, with no `clusters=`.

The series are invented. Run `python -m benchmarks.series`.
"""

import argparse

import pandas as pd

from harness.series import rates


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, nargs="+", default=[50, 200, 2000])
    parser.add_argument("--memory", type=float, nargs="+", default=[0, 0.4, 0.7, 0.9, 0.98])
    parser.add_argument("--test-sets", type=int, default=300)
    options = parser.parse_args()
    found = {
        (metric, days, memory): rates(days, memory, metric, options.test_sets)
        for metric in ("mae", "accuracy")
        for days in options.days
        for memory in options.memory
    }
    print(pd.DataFrame(found).T.round(3).to_string())


if __name__ == "__main__":
    main()

"""How often `check` is right about the corpus of answers, and how long it takes.

Run `python -m benchmarks.check`. The peer is a plain test that compares an answer with
scikit-learn on 50 inputs, and can only say "wrong".
"""

import argparse
import statistics
import time

import numpy as np
from sklearn.metrics import precision_score

from course_lib.exercises import check
from harness.corpus import answers


def plain_test_seconds() -> float:
    rng = np.random.default_rng(0)
    start = time.perf_counter()
    for _ in range(50):
        y_true, y_pred = rng.integers(0, 2, (2, 40))
        np.testing.assert_allclose(y_true[y_pred == 1].mean(), precision_score(y_true, y_pred))
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1, help="take only every n-th answer")
    parser.add_argument("--file", default="", help="take only the answers of this corpus file")
    parser.add_argument("--no-source", action="store_true", help="hide the answers' source code")
    options = parser.parse_args()
    chosen = [each for each in answers() if each.place.startswith(options.file)][:: options.every]
    peer = statistics.median(plain_test_seconds() for _ in range(5))

    results, seconds = [], []
    for answer in chosen:
        function = answer.function(readable=not options.no_source)
        start = time.perf_counter()
        feedback = check(answer.exercise, function)
        # An endless loop is given a fixed time on purpose.
        if feedback.mistake != "endless_loop":
            seconds.append((time.perf_counter() - start, answer.place))
        results.append((answer, feedback))
        if ("right" if feedback.passed else feedback.mistake or "unknown") not in answer.causes:
            print(f"{answer.place} is {answer.causes}, not {feedback.mistake}: {feedback.headline}")

    right = [feedback.passed for answer, feedback in results if answer.is_right]
    wrong = [(answer, feedback) for answer, feedback in results if not answer.is_right]
    true = sum(feedback.mistake in answer.causes for answer, feedback in wrong)
    unnamed = sum(feedback.mistake is None for _, feedback in wrong)
    print(f"Right answers accepted: {sum(right)} of {len(right)}")
    print(f"Wrong answers rejected: {sum(not f.passed for _, f in wrong)} of {len(wrong)}")
    print(f"Cause as labelled: {true}; none: {unnamed}; another: {len(wrong) - true - unnamed}")
    seconds.sort()
    for name, share in [("Median", 0.5), ("95th percentile", 0.95), ("Slowest", 1)]:
        taken, place = seconds[round(share * (len(seconds) - 1))]
        print(f"{name}: {taken:.3f} s, {taken / peer:.2f} times the plain test ({place})")


if __name__ == "__main__":
    main()

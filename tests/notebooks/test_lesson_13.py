"""Answers as learners write them, for lesson 13."""

import numpy as np
import pytest
from sklearn.dummy import DummyRegressor
from sklearn.model_selection import PredefinedSplit, cross_val_score

from course_lib.exercises import check

RIGHT = None


def forecast(predict):
    return lambda values: np.mean(
        [abs(values[n] - predict(values, n)) for n in range(1, len(values))]
    )


def rounds(values, fold, train_on=np.not_equal):
    return [
        np.abs(values[fold == n] - values[train_on(fold, n)].mean()).mean()
        for n in range(1, max(fold) + 1)
    ]


def with_scikit_learn(values, fold):
    scores = cross_val_score(
        DummyRegressor(),
        values,
        values,
        cv=PredefinedSplit(fold),
        scoring="neg_mean_absolute_error",
    )
    return -scores.mean()


@pytest.mark.parametrize(
    ("exercise", "answer", "mistake"),
    [
        ("two_folds", (7 + 3 + 1 + 9) / 4, RIGHT),
        ("two_folds", (2 + 2 + 4 + 4) / 4, "own_fold"),
        ("two_folds", 5 + 5, "sum_of_rounds"),
        ("cross_validated_error", with_scikit_learn, RIGHT),
        ("cross_validated_error", lambda v, f: np.mean(rounds(v, f)), RIGHT),
        ("cross_validated_error", lambda v, f: np.mean(rounds(v, f, np.equal)), "own_fold"),
        ("cross_validated_error", lambda v, f: rounds(v, f)[0], "first_round"),
        ("cross_validated_error", lambda v, f: rounds(v, f)[-1], "last_round"),
        ("known_group_share", lambda a, b: sum(group in a for group in b) / len(b), RIGHT),
        ("known_group_share", lambda a, b: np.isin(a, b).mean(), "training_rows"),
        ("known_group_share", lambda a, b: len(set(a) & set(b)) / len(set(b)), "groups_not_rows"),
        ("choose_the_split", ("time", "random", "group"), RIGHT),
        ("choose_the_split", ("random", "random", "group"), "needs_time"),
        ("choose_the_split", ("time", "random", "time"), "needs_group"),
        ("p13_by_hand", 0.82, RIGHT),
        ("p13_by_hand", 0.7, "mean_of_shares"),
        ("p13_forecast_error", forecast(lambda v, n: sum(v[:n]) / n), RIGHT),
        ("p13_forecast_error", forecast(lambda v, n: v[: n + 1].mean()), "includes_itself"),
        ("p13_forecast_error", forecast(lambda v, n: v[n - 1]), "last_value"),
        ("p13_find_the_bug", lambda a, b: b - sum(a) / len(a), RIGHT),
        ("p13_find_the_bug", lambda a, b: b - b.mean(), "own_mean"),
        ("p13_from_memory", ([7, 7, 7], [1, 0, 1], [0, 0, 1]), RIGHT),
        ("p13_from_memory", ([7, 8], [1, 1], [0, 1]), "not_perfect"),
        ("p13_from_memory", ([7, 7], [0, 0], [0, 1]), "good_without_memory"),
        ("p13_from_memory", ([7, 7], [1, 1], [0, 0]), "one_side_empty"),
        ("p13_station", (1.84, 1.38, "baseline"), RIGHT),
        ("p13_station", (1.80, 1.38, "baseline"), "trained_on_all"),
        ("p13_station", (1.84, 1.38, "model"), "larger_error"),
        ("p13_leave_one_out", lambda r, n: r + r / (n - 1), RIGHT),
        ("p13_leave_one_out", lambda r, n: r - r / n, "reciprocal"),
    ],
)
def test_an_answer_gets_its_cause(exercise, answer, mistake):
    feedback = check(exercise, answer)
    assert (feedback.passed, feedback.mistake) == (mistake is RIGHT, mistake)

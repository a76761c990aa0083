"""The interactives that need no file of their own, and the input that each one takes."""

from typing import Any

import numpy as np

from course_lib.messages import Message, _
from course_lib.metrics import inputs
from course_lib.metrics.columns import bad_input
from course_lib.metrics.inputs import Floats, Label, Labels, Numbers
from course_lib.widgets import stills
from course_lib.widgets.interactive import Interactive

_MOST_PEOPLE = 20
_MOST_POINTS = 40
_MOST_SCORES = 250_000  # the scores are saved with the notebook, at about 20 bytes each
_LARGEST_TEST_SET = 10_000
_HUGE = 1e100  # its square is still a float


def confusion(y_true: Labels, y_pred: Labels, *, positive: Label | None = None) -> Interactive:
    """Click a person to flip their prediction, and watch the confusion matrix and its rates."""
    truth, flagged = inputs.positive_masks(inputs.label_pair(y_true, y_pred), positive)
    too_many = _("This interactive takes up to {limit:,} people, not {count:,}.")
    _at_most(_MOST_PEOPLE, len(truth), too_many, _("For more, use `metrics.confusion_matrix`."))
    setup = {"truth": truth.tolist(), "flagged": flagged.tolist()}
    return Interactive("confusion", setup, stills.confusion(truth, flagged))


def screening(*, prevalence: float, sensitivity: float, specificity: float) -> Interactive:
    """Test a million people, and see how three rates decide what a positive result is worth."""
    rates = _shares(prevalence=prevalence, sensitivity=sensitivity, specificity=specificity)
    return Interactive("screening", rates, stills.screening(**rates))


def threshold(
    y_true: Labels,
    scores: Numbers,
    *,
    positive: Label | None = None,
    threshold: float | None = None,
) -> Interactive:
    """Drag a threshold through the scores. A case is flagged when its score ≥ the threshold.

    It starts at `threshold`, or else at the middle one of the distinct scores.
    """
    truth, values = inputs.scored(y_true, scores, positive)
    too_many = _("This interactive takes up to {limit:,} scores, not {count:,}.")
    _at_most(_MOST_SCORES, len(values), too_many, _("Pass a random sample of them."))
    _drawable("scores", values)
    if threshold is None:
        levels = np.unique(values)
        threshold = levels[len(levels) // 2]
    start = inputs.option("threshold", threshold, _("a finite number"), lambda t: abs(t) <= _HUGE)
    positives, negatives = np.sort(values[truth]).tolist(), np.sort(values[~truth]).tolist()
    setup = {"positives": positives, "negatives": negatives, "threshold": start}
    return Interactive("threshold", setup, stills.threshold(truth, values, start))


def f_contours(*, precision: float = 0.6, recall: float = 0.6, beta: float = 1.0) -> Interactive:
    """Drag a point over the contours of the F score, and watch both floors. A slider sets β."""
    setup = _shares(precision=precision, recall=recall)
    must_be = _("a number from 0.1 to 10")
    setup["beta"] = inputs.option("beta", beta, must_be, lambda value: 0.1 <= value <= 10)
    return Interactive("f_contours", setup, stills.f_contours(**setup))


def line_fit(x: Numbers, y: Numbers, *, x_label: str = "x", y_label: str = "y") -> Interactive:
    """Drag a point or a line, and watch MSE, MAE, R² and both best-fit lines."""
    across, up = _drawable("x", x), _drawable("y", y)
    if len(across) != len(up):
        raise bad_input(
            "x has {x} values and y has {y}. Give one y for each x.", x=len(across), y=len(up)
        )
    too_many = _("This interactive takes up to {limit:,} points, not {count:,}.")
    _at_most(_MOST_POINTS, len(across), too_many, _("Pass a sample of them."))
    if np.ptp(across) == 0:
        raise bad_input("A line needs at least two different values of x.")
    labels = {"x_label": str(x_label), "y_label": str(y_label)}
    setup = {"x": across.tolist(), "y": up.tolist(), **labels}
    return Interactive("line_fit", setup, stills.line_fit(across, up, **labels))


def sampling(*, accuracy: float = 0.9, size: int = 100) -> Interactive:
    """Draw test sets from a model of known accuracy, and watch scores and intervals scatter."""
    setup: dict[str, Any] = _shares(accuracy=accuracy)
    setup["size"] = inputs.whole_number("size", size, least=1)
    too_many = _("This interactive takes up to {limit:,} cases in a test set, not {count:,}.")
    _at_most(_LARGEST_TEST_SET, setup["size"], too_many, _("Choose a smaller size."))
    setup |= {"seed": 123456789, "sets": 40}
    return Interactive("sampling", setup, stills.sampling(**setup))


def _shares(**shares: float) -> dict[str, float]:
    must_be = _("a share from 0 to 1, such as 0.8 for 80%")
    return {
        name: inputs.option(name, share, must_be, lambda value: 0 <= value <= 1)
        for name, share in shares.items()
    }


def _at_most(limit: int, count: int, too_many: Message, way_out: Message) -> None:
    if count > limit:
        raise ValueError(f"{too_many.wording.format(limit=limit, count=count)} {way_out}")


def _drawable(name: str, numbers: Numbers) -> Floats:
    values = inputs.number_column(numbers, name)
    if np.abs(values).max() > _HUGE:
        raise bad_input(
            "{name} holds numbers too large to draw. Divide them, or take logarithms.", name=name
        )
    return values

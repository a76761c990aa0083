"""The standard slips of a question whose answer is a metric of the four counts."""

from course_lib.messages import _
from course_tools.tutor.diagnosis.count_formulas import NAMED
from course_tools.tutor.diagnosis.formulas import value_of
from course_tools.tutor.exercise import Slip


def count_slips(*metrics: str, tp: float, fp: float, fn: float, tn: float) -> list[Slip]:
    """For each of these metrics, such as "recall", the slip of computing it instead."""
    counts = {"TP": tp, "FP": fp, "FN": fn, "TN": tn, "N": tp + fp + fn + tn}
    slips = {
        name: Slip(name, _("This is {metric}.", metric=words), value_of(formula, counts), why)
        for name, formula, words, why in NAMED
        if name in metrics
    }
    return [slips[name] for name in metrics]

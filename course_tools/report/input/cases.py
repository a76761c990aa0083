"""The checked columns and options, from which every part of the page is worked out."""

import math
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any, Literal

import numpy as np

from course_lib.messages import _
from course_lib.metrics.columns import Column, same_length
from course_lib.metrics.inputs import Label, option
from course_tools.report.input import groupings, slips, spreadsheet, task
from course_tools.report.input.groupings import Grouping
from course_tools.report.input.scores import Scores, are_probabilities, are_scores_too, read_scores
from course_tools.report.input.spreadsheet import Field, encode, refuse
from course_tools.report.intervals import Costs, Likeness, Output, Rows
from course_tools.report.traps import Trap


@dataclass(frozen=True)
class Cases:
    kind: Literal["two_classes", "many_classes", "amounts"]
    column: Field  # the truth as it was given, to point at its rows
    rows: Rows
    models: list[Output]  # the user's, and then any second model
    classes: list[Any]  # by their codes. For two classes: all negative labels, then the positive
    slips: list[Trap]
    costs: Costs | None = None
    threshold: float | None = None
    decisions_from: Literal["user", "costs", "default"] = "user"
    groups: Grouping | None = None
    clusters: Grouping | None = None
    likeness: Likeness | None = None

    @property
    def truth(self) -> Column:
        return self.rows.truth

    @property
    def model(self) -> Output:
        return self.models[0]

    @property
    def other(self) -> Output | None:
        return self.models[1] if len(self.models) > 1 else None


def read_costs(cost_fp: float | None, cost_fn: float | None) -> Costs | None:
    if cost_fp is None and cost_fn is None:
        return None
    if cost_fp is None or cost_fn is None:
        refuse(_("Give both costs: `cost_fp=` for a false alarm, and `cost_fn=` for a miss."))
    kind, given = _("a finite number, 0 or more"), {"cost_fp": cost_fp, "cost_fn": cost_fn}
    costs = Costs(*(option(*each, kind, lambda x: 0 <= x < math.inf) for each in given.items()))
    if not any(costs):
        refuse(_("Both costs are 0, so every model costs the same. Make at least one larger."))
    return costs


def read(
    y_true: Any,
    y_pred: Any,
    scores: Any,
    versus: Any,
    groups: Any,
    clusters: Any,
    kind: task.Task | None,
    positive: Label | None,
    threshold: float | None,
    costs: Costs | None,
) -> Cases:
    """The arguments are those of `report`."""
    truth = spreadsheet.read(y_true, "y_true")
    if y_pred is None and scores is None:
        refuse(_("Give the model's predictions as `y_pred`, or its scores as `scores=`."))
    said = [] if y_pred is None else [spreadsheet.read(y_pred, "y_pred")]
    rival, scored = [], [] if scores is None else [read_scores(scores, "scores")]
    if versus is not None and scored and are_scores_too(versus, scored[0], truth):
        scored.append(read_scores(versus, "versus"))
    elif versus is not None:
        rival.append(spreadsheet.read(versus, "versus"))
    outputs = [*said, *rival, *(each.field for each in scored)]
    grouping = None if groups is None else groupings.read_groups(groups)
    together = None if clusters is None else groupings.read(clusters, "clusters")
    others = [*outputs, *(each.field for each in (grouping, together) if each)]
    for field in others:
        same_length(truth.values, field.values, str(field.name))
    if kind not in (None, "classification", "regression"):
        refuse(_("`task` must be `'classification'` or `'regression'`, not {task!r}.", task=kind))
    if threshold is not None:
        threshold = option("threshold", threshold, _("a finite number"), math.isfinite)
        if said:
            refuse(_("`threshold=` turns `scores=` into predictions, so leave out `y_pred`."))

    if kind is None and not isinstance(positive, str):
        task.refuse_numbers_as_text([truth, *said])
    if kind is None and not scored and positive is None:
        kind = task.task_of(truth, said[0])
    if kind != "regression":
        cases = _classified([truth, *said], rival, scored, positive)
    elif scored or positive is not None:
        refuse(_("Regression takes `y_true` and `y_pred`, but not `scores=` or `positive=`."))
    else:
        rows = Rows(truth.numbers())
        cases = Cases("amounts", truth, rows, [Output(f.numbers()) for f in outputs], [], [])
    if cases.kind == "many_classes" and (costs or threshold is not None):
        found = _("Costs and a threshold need two classes.")
        refuse(found, _("Name one class with `positive=`, to set it against the rest."))
    rows = Rows(cases.truth, together.codes if together else None)
    cases = replace(cases, rows=rows, costs=costs, groups=grouping, clusters=together)
    cases.slips[:0] = slips.in_index(truth, others)
    cases = cases if said else _decided(cases, threshold)
    if rival and cases.model.predictions is None:
        found = _("`versus` holds labels, but the model has only scores.")
        refuse(found, _("Give the model a `threshold=`, or give the second model's scores."))
    return cases


def _classified(
    fields: list[Field], rival: list[Field], scored: list[Scores], positive: Label | None
) -> Cases:
    """`fields` has the truth, and then any prediction."""
    truth = fields[0]
    classes, codes = encode(fields)
    strays = list(slips.in_labels(classes, fields, codes))
    for each in scored:
        classes += [label for label in each.classes(classes) if label not in classes]
    scores = [each.by_class(classes, truth, codes[0]) for each in scored]
    is_many = len(classes) > 2 and positive is None and (not scores or scores[0].ndim == 2)
    own = list(classes)
    for field in rival:
        advice = _("To compare scores, write `report(y_true, scores=..., versus=...)`.")
        field.refuse_fractions(advice)
        # Labels that only the second model has come last, so they leave the first one's page alone.
        labels, both = encode([truth, field])
        traps = slips.in_labels(labels, [truth, field], both)
        strays += [trap for trap in traps if trap.id == "stray_label"]
        classes += [label for label in labels if label not in own]
        codes.append(np.array([classes.index(label) for label in labels])[both[1]])

    if is_many and scores and scores[-1].ndim == 1:
        refuse(_("`scores` has a column for each class, so `versus` needs one for each class too."))
    if not is_many:
        chosen = task.positive_class(own, positive, truth, codes[0])
        label = own[int(np.argmax(chosen))] if chosen.any() else 1 if positive is None else positive
        is_positive = np.array([each == label for each in classes])
        codes, chosen = [is_positive[each] for each in codes], is_positive[: len(own)]
        scores = [each if each.ndim == 1 else each[:, chosen].sum(axis=1) for each in scores]
        own = [*(each for each in own if each != label), label]
    said = codes[1:] if len(fields) > 1 else [None, *codes[1:]]
    models = [Output(*each) for each in zip_longest(said, scores)]
    kind: Literal["many_classes", "two_classes"] = "many_classes" if is_many else "two_classes"
    return Cases(kind, truth, Rows(codes[0]), models, own, strays)


def _decided(cases: Cases, threshold: float | None) -> Cases:
    """With the predictions that the scores give, where they give any."""
    by_default = cases.costs.too_high / sum(cases.costs) if cases.costs else 0.5
    least = by_default if threshold is None else threshold

    def decided(model: Output) -> Output:
        if (scores := model.scores) is None:
            return model
        if cases.kind == "many_classes":
            return Output(scores.argmax(axis=1), scores)
        has_threshold = threshold is not None or are_probabilities(scores)
        return Output(scores >= least if has_threshold else None, scores)

    models = [decided(model) for model in cases.models]
    has_threshold = cases.kind == "two_classes" and models[0].predictions is not None
    return replace(
        cases,
        models=models,
        threshold=least if has_threshold else None,
        decisions_from="user" if threshold is not None else "costs" if cases.costs else "default",
    )

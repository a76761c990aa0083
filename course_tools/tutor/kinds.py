"""The kinds of exercise.

A lesson's `exercises.py`, `quizzes.py` and `problem_checks.py` each list theirs in ENTRIES.

Ids are `name` for a lesson's exercise, `pNN_name` for a problem and `qNN_name` for a quiz. Each
has exactly one cell in the masters. Every exercise has three `hints`, from a nudge to nearly the
answer. A lesson's exercise also has an `explanation`, which `solution` shows above the solved code.
Every text is a message, `_("…")`: whole sentences, with Unicode maths and `backticks`.

A `Slip(id, headline, gives, detail)` is a known mistake. The class summary counts its id and shows
its headline, so let that one sentence name the cause. Never put the right answer in a slip. Say
what the answer computes, which the match confirms, and make no guess at the code behind it.

Metrics: functions of (y_true, y_pred)
--------------------------------------
Give the formula as Python text. Wrong formulas are then found by search, so most need no slips.

    CountMetric("npv", name=_("NPV"), formula="TN / (TN + FN)", hints=..., explanation=...)
    CountMetric("fbeta", name=_("F-beta"), extras={"beta": [0.5, 2.0, 3.0]},
                formula="(1 + beta ** 2) * P * R / (beta ** 2 * P + R)",
                may_call=[*COUNTING, "precision", "recall"], ...)
    RegressionMetric("adjusted_r2", name=_("adjusted R²"), extras={"n_features": [1, 2, 3]},
                     formula="1 - (1 - R2) * (n - 1) / (n - n_features - 1)",
                     only_if="n > n_features + 1", may_call=["r2"], ...)
    FourCounts("confusion_counts", ...)        # returns (tp, fp, fn, tn)

- CountMetric formulas know TP, FP, FN, TN, N, P (precision) and R (recall). Inputs are 0/1 arrays.
  Where an array holds one label only, a wrong number fails, and an error passes with a caution.
- RegressionMetric formulas know y_true, y_pred, e (y_true - y_pred), n, SSE, SST, SSR and R2.
- Both know abs, log, max, min, mean, median, sqrt, std, sum, var and where.
- `extras` are further arguments, in order, each with the values to try.
- `other_forms` are other ways to write the formula. Their near misses are searched too.
- A slip `gives` a formula: `Slip("no_square", _("Your function …"), "(1 + beta) * P / …")`.
- `explain_counts=True` uses plain words in place of TP, FP, FN and TN, for beginners.

Other functions
---------------
    Function("flag", name=_("the predictions"), reference=lambda scores, threshold: ...,
             inputs=scores_and_threshold, slips=[Slip("ties", _("…"), lambda scores, at: ...)])
    ProofStep("pNN_solve", reference=lambda y, z: y * z / (2 * y - z),
              ranges={"y": (0.6, 1.0), "z": (0.1, 1.0)}, only_if=lambda y, z: y > z / 2)

- `inputs(rng, size)` returns a tuple of arguments with `size` cases, from 1 to about 300. Use round
  numbers when `size` is small: those become the examples. Make ties and other edges common, or list
  them in `always_try=[(arguments), ...]`. Inputs on which the reference is nan, or raises
  ValueError or ZeroDivisionError, are left out.
- The result can be a number, a string, or a tuple, list, array or dict of them.
- A ProofStep range of two ints draws whole numbers.

Every function kind finds Python slips by itself (no `return`, `//`, a skipped case, missing
brackets, `>` for `>=`, percent, a wrong sign, swapped arguments and more), and takes:

- `name`, which completes "Your function computes …";
- `ask`, a question that ends the feedback on a wrong formula;
- `may_call`, the metrics that an answer may use, by their names in `course_lib.metrics`.
  scikit-learn's twins go with them. The default is ANY_METRIC, but for the three metric kinds it
  is COUNTING: the counts and the matrix. **Forbid a metric only where the prompt says so**;
- `if_undefined=nan` (or 0), for an exercise that must handle 0/0 by returning this value.
  A nan that only comes from NumPy's own 0/0, with a warning, does not pass.

Values and properties: functions of their givens
------------------------------------------------
    def folder(rng: Random) -> Givens:
        return {"flagged": rng.randint(20, 80), "real": rng.randint(2, 9)}

    @drawn(folder)
    def pNN_folder(flagged: int = 40, real: int = 4) -> Value:
        return Value(
            prompt=_("Of {flagged} flagged messages, {real} are real. What is the precision?"),
            code=f"precision = {flagged - real} / {flagged}",
            answer=1 - real / flagged, decimals=2, hints=[…],
            slips=[Slip("complement", _("This is the share that is real."), real / flagged)],
        )

The function's name is the id, and its defaults are variant 0, which the notebook prints. A message
takes any value that it lacks from the givens. A draw is repeated where a slip would equal the
answer or another slip, or where the function calls `insist` with something false.

- `prompt` is Markdown, and must show every number among the givens. `row(values)` makes a table's
  row. Where a lesson shows some givens above the exercise, `setting` says them for other variants.
- `code` is the solved answer cell. What it assigns is blanked for the learner, and then checked.
  Lines outside `### BEGIN SOLUTION` and `### END SOLUTION`, if it has those, stay as they are.
- `count_slips("recall", "accuracy", tp=…, fp=…, fn=…, tn=…)` gives the slips of computing another
  metric of the four counts. Write one yourself only where the story's words explain more.
- `answer` can be a number, a string, a tuple with named `parts`, or a set.
- `Property(parts={"y_true": "numbers", "a": "numbers"}, needs=…)` passes any answer that meets its
  needs. One that has no givens takes its id first, and keeps its prompt and code in the master.
- `decimals=2` accepts an answer rounded to two decimals. Without it, a number must be exact.
  Further decimals must be right too, unless it has points or `has_rounded_givens=True`.
  `is_tally=True` says that the parts count every case once, so a wrong total is pointed out.
  `choices` holds the options for every string in the answer.
  Case does not matter in a string. An answer that is a set is compared in any order.
- A Property's parts are a "number", "count" or "share", or a list of "numbers", "labels" (0/1),
  "classes" or "shares". Lists arrive as arrays, of one length unless `equal_lengths=False`.
  `needs(*parts)` yields `Need(id, holds, headline, detail)`, and the first that does not hold is
  shown. Let the headline state the condition, and the detail the learner's values.

Real data
---------
    @on_data(hints=[…], explanation=_("…"))
    def long_jobs_found() -> Value:
        from course_lib import datasets  # here, so that no other check waits for pandas
        return Value(answer=…, decimals=2, slips=[…])

The function runs at the first check, and may give any kind. Its prompt and code are in the master.

Quizzes
-------
    Quiz("qNN_perfect", _("Question?"), [Option(_("text"), _("why"), right=True), Option(…)])
"""

from course_tools.tutor.exercise import Slip
from course_tools.tutor.exercises.count_slips import count_slips
from course_tools.tutor.exercises.data_kinds import on_data
from course_tools.tutor.exercises.function_kinds import ANY_METRIC, COUNTING, Function, ProofStep
from course_tools.tutor.exercises.givens import Givens, drawn, insist, row
from course_tools.tutor.exercises.metric_kinds import CountMetric, FourCounts, RegressionMetric
from course_tools.tutor.exercises.quizzes import Option, Quiz
from course_tools.tutor.exercises.value_kinds import Need, Property, Value

__all__ = [
    "ANY_METRIC",
    "COUNTING",
    "CountMetric",
    "FourCounts",
    "Function",
    "Givens",
    "Need",
    "Option",
    "ProofStep",
    "Property",
    "Quiz",
    "RegressionMetric",
    "Slip",
    "Value",
    "count_slips",
    "drawn",
    "insist",
    "on_data",
    "row",
]

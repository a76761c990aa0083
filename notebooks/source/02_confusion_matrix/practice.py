"""Practice for the confusion matrix. All the stories are invented."""

from random import Random
from typing import TYPE_CHECKING

from course_lib.messages import Listing, _
from course_tools.tutor.kinds import Givens, Slip, Value, drawn, row
from course_tools.tutor.skills import Choice, Skill

if TYPE_CHECKING:
    from course_lib.plots.style import Picture

LABELS = {"TP": (1, 1), "FP": (0, 1), "FN": (1, 0), "TN": (0, 0)}  # truth, prediction
MISTAKES = {
    "TP": "true_positives",
    "FP": "false_positives",
    "FN": "false_negatives",
    "TN": "true_negatives",
}
NAMES = {
    "TP": _("The true positives"),
    "FP": _("The false positives"),
    "FN": _("The false negatives"),
    "TN": _("The true negatives"),
}
MEANINGS = {
    "TP": _("A true positive is a positive case that the model called positive."),
    "FP": _("A false positive is a negative case that the model called positive."),
    "FN": _("A false negative is a positive case that the model called negative."),
    "TN": _("A true negative is a negative case that the model called negative."),
}
WATCHERS = {
    "rain": _("An app predicts rain or no rain for {cases} days. Rain is the positive class."),
    "bags": _("A scanner checks {cases} bags for knives. A bag with a knife is positive."),
    "door": _(
        "A door lock sees {cases} faces, and should open only for staff. Staff are the positive "
        "class."
    ),
}
QUESTIONS = {
    "rain": {
        "TP": _("On how many wet days did it predict rain?"),
        "FP": _("On how many dry days did it predict rain?"),
        "FN": _("On how many wet days did it predict no rain?"),
        "TN": _("On how many dry days did it predict no rain?"),
    },
    "bags": {
        "TP": _("How many bags with a knife did it stop?"),
        "FP": _("How many bags without a knife did it stop?"),
        "FN": _("How many bags with a knife did it let through?"),
        "TN": _("How many bags without a knife did it let through?"),
    },
    "door": {
        "TP": _("How many of the staff did it let in?"),
        "FP": _("How many strangers did it let in?"),
        "FN": _("How many of the staff did it keep out?"),
        "TN": _("How many strangers did it keep out?"),
    },
}


def question(rng: Random) -> Givens:
    return {
        "story": rng.choice(list(WATCHERS)),
        "outcome": rng.choice(list(LABELS)),
        "cases": rng.randrange(100, 700, 20),
    }


@drawn(question)
def s02_which_count(story: str, outcome: str, cases: int) -> Choice:
    truth, prediction = LABELS[outcome]
    return Choice(
        setting=WATCHERS[story],
        prompt=_(
            'Which cases must you count to answer this question? "{question}"',
            question=QUESTIONS[story][outcome],
        ),
        right=NAMES[outcome],
        slips=[
            Slip(
                MISTAKES[other],
                MEANINGS[other],
                NAMES[other],
                _("The question is about other cases."),
            )
            for other in LABELS
            if other != outcome
        ],
        hints=[
            _("Did the model call these cases positive or negative? That gives the second word."),
            _('Was it right about them? If so, the first word is "true". If not, it is "false".'),
        ],
        explanation=_(
            "Write 1 for positive and 0 for negative. In these cases the truth is {truth}, and "
            "the prediction is {prediction}. {meaning}",
            truth=truth,
            prediction=prediction,
            meaning=MEANINGS[outcome],
        ),
    )


GROUPS = {
    "leaves": _("A model looks at some leaves. 1 means diseased (positive), and 0 means healthy."),
    "reviews": _("A model reads some reviews. 1 means fake (positive), and 0 means real."),
    "tyres": _("A camera checks some tyres. 1 means damaged (positive), and 0 means good."),
}


def group(rng: Random) -> Givens:
    counts = rng.sample(range(1, 6), 4)
    outcomes = rng.sample(list(LABELS), sum(counts), counts=counts)
    return {"story": rng.choice(list(GROUPS)), "outcomes": outcomes}


@drawn(group)
def s02_tally(story: str, outcomes: list[str]) -> Value:
    tp, fp, fn, tn = map(outcomes.count, LABELS)
    cases = len(outcomes)
    return Value(
        setting=GROUPS[story],
        prompt=_(
            "Count the four outcomes.\n\n| Case | {numbers} |\n{rule}\n| **Truth** | {truth} |\n| "
            "**Prediction** | {prediction} |",
            numbers=row(range(1, cases + 1)),
            rule="|---|" + "---|" * cases,
            truth=row(LABELS[each][0] for each in outcomes),
            prediction=row(LABELS[each][1] for each in outcomes),
        ),
        answer=(tp, fp, fn, tn),
        parts=["TP", "FP", "FN", "TN"],
        is_tally=True,
        slips=[
            Slip(
                "fp_fn_swapped",
                _("FP and FN have changed places."),
                (tp, fn, fp, tn),
                _("The second letter is what the model said."),
            ),
            Slip("tp_tn_swapped", _("TP and TN have changed places."), (tn, fp, fn, tp)),
            Slip(
                "other_positive", _("These counts take 0 as the positive class."), (tn, fn, fp, tp)
            ),
            Slip(
                "fn_tn_swapped",
                _("FN and TN have changed places."),
                (tp, fp, tn, fn),
                _("The first letter says whether the model was right."),
            ),
        ],
        hints=[
            _("Take one column at a time, and give it one of the four names."),
            _(
                "The prediction gives the second letter: P for 1, and N for 0. The first letter "
                "is T if the truth agrees, and F if it does not."
            ),
        ],
        explanation=_(
            "From the left, the cases are {names}. That makes TP {tp}, FP {fp}, FN {fn} and TN "
            "{tn}. The counts add up to {cases}, the number of cases.",
            names=Listing(outcomes),
            tp=tp,
            fp=fp,
            fn=fn,
            tn=tn,
            cases=cases,
        ),
    )


REPORTS = {
    "eggs": (_("A camera checks eggs."), [_("cracked"), _("whole")]),
    "notes": (_("A machine checks banknotes."), [_("fake"), _("real")]),
    "water": (_("A kit tests samples of water."), [_("dirty"), _("clean")]),
}


def report(rng: Random) -> Givens:
    mistakes, right = rng.sample(range(2, 25), 2), rng.sample(range(30, 200), 2)
    return {
        "story": rng.choice(list(REPORTS)),
        "counts": dict(zip(["FP", "FN", "TP", "TN"], mistakes + right, strict=True)),
        "wanted": rng.choice(["FP", "FN", "FP", "FN", "TP", "TN"]),
        "other_positive": rng.random() < 0.5,
        "positive_first": rng.random() < 0.5,
        "truth_in_rows": rng.random() < 0.5,
    }


@drawn(report)
def s02_any_layout(
    story: str,
    counts: dict[str, int],
    wanted: str,
    other_positive: bool,
    positive_first: bool,
    truth_in_rows: bool,
) -> Value:
    setting, classes = REPORTS[story]
    names = classes if other_positive else classes[::-1]  # negative, positive
    order = [1, 0] if positive_first else [0, 1]
    truths = [_("Truth: {name}", name=names[label]) for label in order]
    predictions = [_("Prediction: {name}", name=names[label]) for label in order]
    rows, columns = (truths, predictions) if truth_in_rows else (predictions, truths)
    count_of = {LABELS[outcome]: count for outcome, count in counts.items()}
    a, b, c, d = (count_of[(i, j) if truth_in_rows else (j, i)] for i in order for j in order)
    truth, prediction = LABELS[wanted]
    return Value(
        setting=setting,
        prompt=_(
            'The positive class is "{positive}". What is {wanted}?\n\n| | {left} | {right} '
            "|\n|---|---|---|\n| **{top}** | {a} | {b} |\n| **{bottom}** | {c} | {d} |",
            positive=names[1],
            left=columns[0],
            right=columns[1],
            top=rows[0],
            bottom=rows[1],
            a=a,
            b=b,
            c=c,
            d=d,
        ),
        answer=counts[wanted],
        slips=[
            Slip(
                MISTAKES[other],
                _(
                    'With "{positive}" as the positive class, this is {other}.',
                    positive=names[1],
                    other=other,
                ),
                counts[other],
                MEANINGS[other],
            )
            for other in LABELS
            if other != wanted
        ],
        hints=[
            _(
                "For a case that counts as {wanted}, which class did the model name? Which class "
                "is the truth?"
            ),
            _("Read the names of the rows and columns. Do not trust the position of a cell."),
        ],
        explanation=_(
            '{meaning} So here the truth is "{truth}", and the prediction is "{prediction}". That '
            "cell holds {count}.",
            meaning=MEANINGS[wanted],
            truth=names[truth],
            prediction=names[prediction],
            count=counts[wanted],
        ),
    )


SORTERS = {
    "fruit": (_("A model names fruit"), [_("apple"), _("pear"), _("plum")]),
    "traffic": (_("A camera names vehicles"), [_("bus"), _("car"), _("van")]),
    "music": (_("A model names instruments"), [_("flute"), _("piano"), _("violin")]),
}


def three_classes(rng: Random) -> Givens:
    cells = [
        [rng.randint(15, 40) if i == j else rng.randint(1, 12) for j in range(3)] for i in range(3)
    ]
    return {
        "story": rng.choice(list(SORTERS)),
        "cells": cells,
        "about": rng.choice(["top", "middle", "bottom"]),
    }


@drawn(three_classes)
def s02_three_classes(story: str, cells: list[list[int]], about: str) -> Value:
    title, names = SORTERS[story]
    own = ["top", "middle", "bottom"].index(about)
    others = [other for other in range(3) if other != own]
    first, second = (cells[own][other] for other in others)
    in_column = sum(cells[other][own] for other in others)

    def picture() -> "Picture":
        from course_lib import plots

        labels = [str(name) for name in names]
        pairs = [
            (labels[i], labels[j])
            for i in range(3)
            for j in range(3)
            for _case in range(cells[i][j])
        ]
        truth, prediction = zip(*pairs, strict=True)
        return plots.class_matrix(truth, prediction, title=str(title), order=labels)

    return Value(
        picture=picture,
        prompt=_(
            'How many cases of the true class "{name}" were given a wrong name?', name=names[own]
        ),
        answer=first + second,
        slips=[
            Slip(
                "transposed",
                _(
                    'This counts the cases of other classes that were called "{name}".',
                    name=names[own],
                ),
                in_column,
                _("A column is an answer of the model."),
            ),
            Slip(
                "diagonal_only", _("This is the number that were named rightly."), cells[own][own]
            ),
            Slip(
                "whole_row",
                _("This counts the whole class, with its right answers."),
                sum(cells[own]),
            ),
            Slip(
                "both_directions",
                _("This adds the mistakes in a row and in a column."),
                first + second + in_column,
            ),
            *(
                Slip("one_cell", _("This counts only one of the two wrong names."), cell)
                for cell in {first, second}
            ),
        ],
        hints=[
            _("Read the names of the axes. Is a true class a row or a column?"),
            _(
                "The cell on the diagonal holds the right answers. Add the other cells of that "
                "class."
            ),
        ],
        explanation=_(
            'The true class "{name}" is a row. Its cell on the diagonal holds the {right} right '
            "answers. The other two cells are wrong: {first} + {second} = {wrong}.",
            name=names[own],
            right=cells[own][own],
            first=first,
            second=second,
            wrong=first + second,
        ),
    )


CLAIMS = {
    "layout": _(
        "A model looks for fires, with 1 for a fire and 0 for none. The top row of its "
        "scikit-learn matrix is `{many} {few}`, and the bottom row is `{other} {some}`. A "
        'colleague says: "It found {many} fires."'
    ),
    "same_accuracy": _(
        "Two kits test the same people. The first has TP {some}, FP {few}, FN {other} and TN "
        '{many}. The second has the same accuracy. A colleague says: "So it also misses {other} '
        'ill people."'
    ),
    "other_positive": _(
        'With "broken" as positive, a test of lamps has TP {some}, FP {few}, FN {other} and TN '
        '{many}. A second report on this test calls "working" positive. A colleague says: "So its '
        'FP is also {few}."'
    ),
    "column": _(
        "A scanner looks for bags with a knife. It has TP {some}, FP {few}, FN {other} and TN "
        '{many}. A colleague adds TP and FP, and says: "That is the number of bags with a knife."'
    ),
}
FLAWS = {
    "layout": _("It reads the count of TN as the count of TP."),
    "same_accuracy": _("It assumes that equal accuracy means equal mistakes."),
    "other_positive": _("It forgets that the names depend on the positive class."),
    "column": _("It confuses the flagged cases with the positive cases."),
}
WHY_NOT = {
    "layout": _("TN is {many} here, and the claim does not use that number."),
    "same_accuracy": _("This claim is about one model, and does not use its accuracy."),
    "other_positive": _("Nobody changes the positive class in this story."),
    "column": _("The flagged cases are {some} + {few}, and the claim does not use that sum."),
}
WORKED = {
    "layout": _(
        "scikit-learn puts 0 first, so the top left cell, {many}, is TN. The fires that were "
        "found are at the bottom right: {some}."
    ),
    "same_accuracy": _(
        "The same accuracy means that the second kit also makes {few} + {other} mistakes. It does "
        "not say how many of them are misses, and how many are false alarms."
    ),
    "other_positive": _(
        "With the other class as positive, FP and FN change places. So the second report has FP "
        "{other} and FN {few}."
    ),
    "column": _(
        "TP + FP = {some} + {few} counts the flagged bags. The bags with a knife were either "
        "found or missed, so they are TP + FN = {some} + {other}."
    ),
}


def claim(rng: Random) -> Givens:
    few, other = rng.sample(range(2, 15), 2)
    return {
        "story": rng.choice(list(CLAIMS)),
        "some": rng.randint(30, 60),
        "few": few,
        "other": other,
        "many": rng.randrange(100, 400, 5),
    }


@drawn(claim)
def s02_flawed_claim(story: str, some: int, few: int, other: int, many: int) -> Choice:
    # A change of the positive class also reads TN as TP, so every variant offers only one of them.
    alike = ["layout", "other_positive"]
    left_out = alike[1 - alike.index(story) if story in alike else some % 2]
    wrong = [flaw for flaw in FLAWS if flaw not in (story, left_out)]
    return Choice(
        setting=CLAIMS[story],
        prompt=_("What is wrong with this claim?"),
        right=FLAWS[story],
        slips=[Slip(flaw, WHY_NOT[flaw], FLAWS[flaw]) for flaw in wrong],
        hints=[
            _("Draw the matrix on paper, and name its rows and columns."),
            _("Which cells is the claim about? Which cells does the colleague use?"),
        ],
        explanation=WORKED[story],
    )


SKILLS = [
    Skill(s02_which_count, "choose", covers=["q02_false_negative"]),
    Skill(s02_tally, "compute", covers=["tally_by_eye", "confusion_counts"], places=True),
    Skill(s02_any_layout, "compute", covers=["read_other_layout", "q02_positive_class"]),
    Skill(
        s02_flawed_claim,
        "find the flaw",
        covers=["q02_positive_class", "p02_find_the_bug", "p02_right_total"],
    ),
    Skill(
        s02_three_classes,
        "read a picture",
        covers=["q02_three_classes", "p02_by_hand", "p02_class_matrix"],
    ),
]

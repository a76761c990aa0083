"""Practice for many classes. All the stories are invented."""

from functools import partial
from math import isqrt, prod
from random import Random
from typing import TYPE_CHECKING

from course_lib.messages import _, say
from course_tools.tutor.kinds import Givens, Slip, Value, drawn, row
from course_tools.tutor.skills import Choice, Skill

if TYPE_CHECKING:
    from course_lib.plots.style import Picture

STORIES = {
    "waste": _("A machine sorts waste into paper, glass and metal."),
    "trees": _("A model names the tree in a photo: oak, pine or birch."),
    "news": _("A model sorts news articles into sport, business and science."),
}
CLASSES = {
    "waste": [_("paper"), _("glass"), _("metal")],
    "trees": [_("oak"), _("pine"), _("birch")],
    "news": [_("sport"), _("business"), _("science")],
}


def three_classes(rng: Random) -> Givens:
    matrix = [
        [rng.randint(6, 25) if i == j else rng.randint(0, 7) for j in range(3)] for i in range(3)
    ]
    return {"story": rng.choice(list(STORIES)), "asked": rng.choice("ABC"), "matrix": matrix}


@drawn(three_classes)
def s09_one_class(story: str, asked: str, matrix: list[list[int]]) -> Value:
    place, names = "ABC".index(asked), CLASSES[story]
    across, down = matrix[place], [counts[place] for counts in matrix]
    tp, total = across[place], sum(map(sum, matrix))
    precision, recall = tp / sum(down), tp / sum(across)

    def picture() -> "Picture":
        from course_lib import plots

        order = [str(name) for name in names]
        cases = [
            (order[i], order[j])
            for i in range(3)
            for j in range(3)
            for _case in range(matrix[i][j])
        ]
        truth, predicted = zip(*cases, strict=True)
        return plots.class_matrix(truth, predicted, order=order, title=say("The test results"))

    return Value(
        picture=picture,
        setting=STORIES[story],
        prompt=_(
            'What are the precision and the recall of the class "{name}"? Give divisions, or at '
            "least two decimals.",
            name=names[place],
        ),
        answer=(precision, recall),
        parts=["precision", "recall"],
        decimals=2,
        slips=[
            Slip(
                "rows_for_columns",
                _("Precision and recall have changed places."),
                (recall, precision),
                _("A row holds the true cases of a class. A column holds its predictions."),
            ),
            Slip("row_twice", _("Both numbers divide by the row."), (recall, recall)),
            Slip("column_twice", _("Both numbers divide by the column."), (precision, precision)),
            Slip("divides_by_all", _("These divide by all the cases."), (tp / total, tp / total)),
        ],
        hints=[
            _("The TP of a class is where its row and its column meet."),
            _(
                "Precision divides TP by all the predictions of that class. Recall divides it by "
                "all the true cases of that class."
            ),
        ],
        explanation=_(
            "TP is {tp}. The column holds {down} = {named} predictions, so the precision is {tp} "
            "/ {named} = {precision:.2f}. The row holds {across} = {cases} cases, so the recall "
            "is {tp} / {cases} = {recall:.2f}.",
            tp=tp,
            down=" + ".join(map(str, down)),
            named=sum(down),
            precision=precision,
            across=" + ".join(map(str, across)),
            cases=sum(across),
            recall=recall,
        ),
    )


def class_results(rng: Random) -> Givens:
    sizes = [rng.choice([50, 100, 200]), rng.choice([20, 30, 40]), 10]
    rng.shuffle(sizes)
    return {
        "story": rng.choice(list(STORIES)),
        "average": rng.choice(["macro", "weighted"]),
        "sizes": sizes,
        "found": [size * rng.randint(2, 9) // 10 for size in sizes],
    }


@drawn(class_results)
def s09_average_recall(story: str, average: str, sizes: list[int], found: list[int]) -> Value:
    recalls = [tp / size for tp, size in zip(found, sizes, strict=True)]
    macro, weighted = sum(recalls) / 3, sum(found) / sum(sizes)
    a, b, c = recalls
    if average == "macro":
        asked = _("What is its macro recall? Give a division, or at least two decimals.")
        wrong = Slip(
            "accuracy", _("This gives each case the same weight, not each class."), weighted
        )
        worked = _(
            "The three recalls are {a:g}, {b:g} and {c:g}. Macro recall is their plain mean: "
            "{total:g} / 3 = {macro:.2f}.",
            a=a,
            b=b,
            c=c,
            total=a + b + c,
            macro=macro,
        )
    else:
        asked = _("What is its weighted recall? Give a division, or at least two decimals.")
        wrong = Slip(
            "macro_recall", _("This gives each class the same weight, whatever its size."), macro
        )
        products = " + ".join(f"{n} × {recall:g}" for n, recall in zip(sizes, recalls, strict=True))
        worked = _(
            "Multiply each recall by the size of its class: {products} = {right}. Divide by all "
            "the cases: {right} / {cases} = {weighted:.2f}.",
            products=products,
            right=sum(found),
            cases=sum(sizes),
            weighted=weighted,
        )
    return Value(
        setting=STORIES[story],
        prompt=_(
            "| Class | {names} |\n|---|---|---|---|\n| True cases | {cases} |\n| Of these, found "
            "| {right} |\n\n{asked}",
            names=row(CLASSES[story]),
            cases=row(sizes),
            right=row(found),
            asked=asked,
        ),
        answer=macro if average == "macro" else weighted,
        decimals=2,
        slips=[
            wrong,
            Slip("sum_of_recalls", _("This adds up the recalls, but takes no mean."), a + b + c),
        ],
        hints=[
            _("First work out the recall of each class."),
            _(
                "In a macro average, each class has the same weight. In a weighted average, its "
                "weight is its number of true cases."
            ),
        ],
        explanation=worked,
    )


GOALS = {
    "macro": _(
        "The owner wants one score in which each class has the same weight, however rare it is."
    ),
    "micro": _(
        "The owner wants one score that equals the share of all the cases that are sorted "
        "correctly."
    ),
    "each_class": _("The owner wants to find out which class the model handles worst."),
}
REPORTS = {
    "macro": _("The macro F1"),
    "micro": _("The micro F1"),
    "each_class": _("The F1 of each class"),
}
WHAT_IT_TELLS = {
    "macro": _(
        "Macro F1 is one number: the plain mean of the classes' F1 scores, whatever their sizes."
    ),
    "micro": _(
        "Micro F1 is one number, and it equals the accuracy. Each case has the same weight, so a "
        "large class counts most."
    ),
    "each_class": _(
        "The F1 of each class gives three numbers. They show the differences that an average hides."
    ),
}


def goal(rng: Random) -> Givens:
    return {
        "story": rng.choice(list(STORIES)),
        "wanted": rng.choice(list(GOALS)),
        "share": rng.randint(70, 95) / 100,
    }


@drawn(goal)
def s09_which_average(story: str, wanted: str, share: float) -> Choice:
    return Choice(
        setting=STORIES[story],
        prompt=_(
            "One class holds {share:.0%} of the cases. {goal} What should you report?",
            goal=GOALS[wanted],
        ),
        right=REPORTS[wanted],
        slips=[
            *(
                Slip(
                    other,
                    WHAT_IT_TELLS[other],
                    REPORTS[other],
                    _("That is not what the owner wants."),
                )
                for other in GOALS
                if other != wanted
            ),
            Slip(
                "weighted",
                _(
                    "Weighted F1 is one number, in which the F1 of the largest class has "
                    "{share:.0%} of the weight."
                ),
                _("The weighted F1"),
                _("In general, it is not the accuracy."),
            ),
        ],
        hints=[
            _(
                "Does the owner want one number? If so, what should count equally: cases or "
                "classes?"
            ),
            _(
                "Macro takes a plain mean of the classes' scores, and weighted uses their sizes. "
                "Micro adds up the counts first."
            ),
        ],
        explanation=WHAT_IT_TELLS[wanted],
    )


DETECTORS = {
    "eggs": _("A camera flags cracked eggs."),
    "loans": _("A bank's model flags loans that will not be repaid."),
    "scans": _("A model flags scans that show a broken bone."),
}


def counts_with_a_whole_root(rng: Random) -> Givens:
    while True:
        tp, fp, fn, tn = (
            rng.randint(1, 14),
            rng.randint(1, 8),
            rng.randint(1, 8),
            rng.randint(1, 14),
        )
        product = (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
        if isqrt(product) ** 2 == product and product <= 22500:
            return {"story": rng.choice(list(DETECTORS)), "tp": tp, "fp": fp, "fn": fn, "tn": tn}


@drawn(counts_with_a_whole_root)
def s09_mcc_by_hand(story: str, tp: int, fp: int, fn: int, tn: int) -> Value:
    totals = [tp + fp, tp + fn, tn + fp, tn + fn]
    top, root = tp * tn - fp * fn, isqrt(prod(totals))
    return Value(
        setting=DETECTORS[story],
        prompt=_(
            "It has TP {tp}, FP {fp}, FN {fn} and TN {tn}. What is its MCC? Give a division, or "
            "at least two decimals."
        ),
        answer=top / root,
        decimals=2,
        slips=[
            Slip("no_root", _("This leaves out the square root in the bottom."), top / root**2),
            Slip(
                "adds_totals",
                _("This adds the four totals in the bottom, and does not multiply them."),
                top / sum(totals) ** 0.5,
            ),
            Slip(
                "adds_diagonals",
                _("This adds the counts in the top, and does not multiply them."),
                (tp + tn - fp - fn) / root,
            ),
            Slip(
                "wrong_sign",
                _("This has the wrong sign."),
                -top / root,
                _("The product of the two correct counts comes first."),
            ),
        ],
        hints=[
            _("The top is TP × TN − FP × FN."),
            _(
                "The bottom is the square root of (TP + FP) × (TP + FN) × (TN + FP) × (TN + FN). "
                "Here that root is a whole number."
            ),
        ],
        explanation=_(
            "The top is {tp} × {tn} − {fp} × {fn} = {top}. The bottom is √({totals}) = {root}. So "
            "the MCC is {top} / {root} = {mcc}.",
            top=row([top]),
            totals=" × ".join(map(str, totals)),
            root=root,
            mcc=row([round(top / root, 2)]),
        ),
    )


FLAWS = {
    "batches": _("It scores the parts of a test set, and not the whole."),
    "high_f1": _("It trusts a score that guessing would also reach."),
    "class_sizes": _("It expects a score to hold for another mix of classes."),
    "false_alarms": _("It takes a high recall for a high precision."),
}
NOT_HERE = {
    "batches": _("This claim is about one whole test set."),
    "high_f1": _("Guessing would score far lower here."),
    "class_sizes": _("The mix of classes does not change here."),
    "false_alarms": _("This claim draws no conclusion from a recall."),
}
# The wrong options of each claim. A flaw that half fits the claim is not offered.
OTHERS = {
    "batches": ["class_sizes", "false_alarms"],
    "high_f1": ["class_sizes", "false_alarms"],
    "class_sizes": ["batches", "high_f1"],
    "false_alarms": ["batches", "high_f1"],
}


def report(rng: Random) -> Givens:
    return {
        "story": rng.choice(list(DETECTORS)),
        "claim": rng.choice(list(FLAWS)),
        "score": rng.randint(80, 96) / 100,
    }


@drawn(report)
def s09_flawed_claim(story: str, claim: str, score: float) -> Choice:
    percent = round(100 * score)
    question = partial(
        Choice,
        setting=DETECTORS[story],
        right=FLAWS[claim],
        slips=[Slip(other, NOT_HERE[other], FLAWS[other]) for other in OTHERS[claim]],
        hints=[
            _("Write down the counts behind the scores. Invent a test set if you need one."),
            _(
                "Which counts does the score use? Which does it leave out, or give the wrong "
                "weight?"
            ),
        ],
    )
    return {
        "batches": question(
            prompt=_(
                "Two batches have the same size. In the first, it flags 2 cases, and 1 is right. "
                'In the second, it flags 100, and {percent} are right. A report says: "The '
                'precision is the mean of 0.5 and {score}." What is wrong with this claim?',
                percent=percent,
            ),
            explanation=_(
                "Together there are 102 flags, and {right} are right. So the precision is {right} "
                "/ 102 = {precision:.2f}. The mean, {mean:g}, gives 2 flags as much weight as 100.",
                right=percent + 1,
                precision=(percent + 1) / 102,
                mean=(0.5 + score) / 2,
            ),
        ),
        "high_f1": question(
            prompt=_(
                "Of its test cases, {score:.0%} are positive. It flags {score:.0%} of the "
                'positives, and also {score:.0%} of the negatives. A report says: "Its F1 is '
                '{score}, so it tells the classes apart well." What is wrong with this claim?'
            ),
            explanation=_(
                "A positive and a negative have the same chance of a flag, so a flag tells you "
                "nothing. The MCC is 0, and the balanced accuracy is ({score} + {rest:g}) / 2 = "
                "0.5. F1 is high only because most cases are positive and flagged.",
                rest=1 - score,
            ),
        ),
        "class_sizes": question(
            prompt=_(
                "With two classes of equal size, both recalls and the macro F1 are {score}. A "
                'report says: "If the negatives become 100 times as common and the recalls stay '
                'the same, macro F1 stays {score}." What is wrong with this claim?'
            ),
            explanation=_(
                "Take 100 positives and 10,000 negatives. Then TP is {tp} and FP is {fp:,}, so "
                "the precision of the small class is only {precision:.2f}. Its F1 falls, and that "
                "class has half of the weight in macro F1.",
                tp=percent,
                fp=100 * (100 - percent),
                precision=percent / (percent + 100 * (100 - percent)),
            ),
        ),
        "false_alarms": question(
            prompt=_(
                "Its test set has 100 positives and 10,000 negatives. Both recalls are {score}. A "
                'report says: "Its balanced accuracy is {score}, so most of its alarms are '
                'right." What is wrong with this claim?'
            ),
            explanation=_(
                "The model flags {tp} positives, and also {fp:,} negatives. So its precision is "
                "only {precision:.2f}. The two recalls do not show this.",
                tp=percent,
                fp=100 * (100 - percent),
                precision=percent / (percent + 100 * (100 - percent)),
            ),
        ),
    }[claim]


SKILLS = [
    Skill(s09_one_class, "read a picture", covers=["one_class_by_eye", "p09_specificity"]),
    Skill(s09_average_recall, "compute", covers=["macro_recall", "p09_by_hand"]),
    Skill(s09_which_average, "choose", covers=["q09_which_average", "p09_which_model"]),
    Skill(s09_mcc_by_hand, "compute", covers=["mcc", "p09_proof_step"]),
    Skill(
        s09_flawed_claim,
        "find the flaw",
        covers=["q09_mcc", "q09_batches", "p09_find_the_bug", "p09_blind_spot"],
    ),
]

"""Common slips in a beginner's code. Each rule yields the code with one such slip undone."""

import ast
import copy
import re
from collections.abc import Iterator
from itertools import combinations, islice, pairwise
from operator import attrgetter
from typing import Any

from course_lib.messages import Message, _
from course_tools.tutor.diagnosis.edits import Rule, apply, changed
from course_tools.tutor.diagnosis.errors import CARET, PRECEDENCE

_LOOPS = ast.For | ast.While


def _spliced(node: Any, place: int, *lines: ast.AST, replaces: int = 1) -> Any:
    return changed(node, body=[*node.body[:place], *lines, *node.body[place + replaces :]])


def _loops_in(node: Any) -> Iterator[tuple[int, Any]]:
    lines = node.body if isinstance(node, ast.FunctionDef | ast.If | _LOOPS) else []
    return ((place, line) for place, line in enumerate(lines) if isinstance(line, _LOOPS))


def _add_in_place(node: Any) -> Iterator[ast.AST]:
    """In a loop, `+=` for one `=`, or for all of them. The total may lack its start value too."""
    for place, loop in _loops_in(node):
        text = ast.unparse(loop)
        targets = (each.targets[0] for each in ast.walk(loop) if isinstance(each, ast.Assign))
        names = [target.id for target in targets if isinstance(target, ast.Name)]
        for chosen in [*([name] for name in names), names] if names else ():
            mended = re.sub(rf" ({'|'.join(chosen)}) = (?!\w+ = )", r" \1 += ", text)
            for start in ("", f"{' = '.join(chosen)} = 0\n"):
                yield _spliced(node, place, *ast.parse(start + mended).body)


def _return_after_loop(node: Any) -> Iterator[ast.AST]:
    for place, loop in enumerate(node.body if isinstance(node, ast.FunctionDef) else []):
        if not isinstance(loop, _LOOPS):
            continue
        before, last = node.body[:place], loop.body[-1]
        if isinstance(last, ast.If) and last.body[1:] and isinstance(last.body[-1], ast.Return):
            body = [*loop.body[:-1], changed(last, body=last.body[:-1])]
            yield changed(node, body=[*before, changed(loop, body=body), last.body[-1]])
        for cut in range(1, len(loop.body)) if isinstance(last, ast.Return) else ():
            shorter = changed(loop, body=loop.body[:cut])
            yield changed(node, body=[*before, shorter, *loop.body[cut:]])


def _one_level_out(node: Any) -> Iterator[ast.AST]:
    """Move the last line of a loop, or of an `if` in a loop, to just after it."""
    if isinstance(node, ast.FunctionDef | _LOOPS):
        for place, inner in enumerate(node.body):
            if isinstance(inner, ast.If | _LOOPS) and len(inner.body) > 1:
                yield _spliced(node, place, changed(inner, body=inner.body[:-1]), inner.body[-1])


def _one_level_in(node: Any) -> Iterator[ast.AST]:
    """Move the line after a loop or an `if` into it."""
    if isinstance(node, ast.FunctionDef | _LOOPS):
        for place, (inner, line) in enumerate(pairwise(node.body)):
            if isinstance(inner, ast.If | ast.For) and not isinstance(line, ast.Return):
                yield _spliced(node, place, changed(inner, body=[*inner.body, line]), replaces=2)


def _reset_each_round(node: Any) -> Iterator[ast.AST]:
    """Start each round of a loop with one, two or three of its totals at 0."""
    if isinstance(node, ast.For):
        totals = dict.fromkeys(re.findall(r"(\w+) \+= ", ast.unparse(node)))
        for names in (each for count in (1, 2, 3) for each in combinations(totals, count)):
            yield _spliced(node, 0, ast.parse(f"{' = '.join(names)} = 0").body[0], replaces=0)


def _start_before_loop(node: Any) -> Iterator[ast.AST]:
    """Move the lines that give start values from a loop to just before it."""
    for place, loop in _loops_in(node):
        lines = loop.body
        starts = [x for x in lines if re.fullmatch(r"[\w, =]+ = [][(), 0.]+", ast.unparse(x))]
        if starts and (rest := [line for line in lines if line not in starts]):
            yield _spliced(node, place, *starts, changed(loop, body=rest))


def _one_loop(node: Any) -> Iterator[ast.AST]:
    if isinstance(node, ast.For) and len(node.body) == 1 and isinstance(node.body[0], ast.For):
        inner = node.body[0]
        target = ast.Tuple([node.target, inner.target], ast.Store())
        pairs = ast.Call(ast.Name("zip", ast.Load()), [node.iter, inner.iter], [])
        yield changed(inner, target=target, iter=pairs)


def _assign(node: Any) -> Iterator[ast.AST]:
    if isinstance(node, ast.Expr) and re.match(r"\w+ == ", text := ast.unparse(node)):
        yield from (ast.parse(text.replace("==", sign, 1)).body[0] for sign in ("=", "+="))


def _combine_before_counting(node: Any) -> Iterator[ast.AST]:
    """`sum(a) & sum(b)` becomes `sum(a & b)`."""
    sides: list[Any] = []
    if isinstance(node, ast.BoolOp):
        sides = node.values
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitAnd | ast.Mult):
        sides = [node.left, node.right]
    if len(sides) == 2 and all(isinstance(side, ast.Call) and side.args for side in sides):
        first, second = (side.args[0] for side in sides)
        if "sum(" in ast.unparse(node):
            yield changed(sides[0], args=[ast.BinOp(first, ast.BitAnd(), second)])


def _count_not_add(node: Any) -> Iterator[ast.AST]:
    if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("sum"):
        for values in node.args or [getattr(node.func, "value", node.func)]:
            if isinstance(values, ast.Subscript | ast.Name):
                yield ast.Call(ast.Name("len", ast.Load()), [values], [])


def _bracket_comparisons(node: Any) -> Iterator[ast.AST]:
    if not isinstance(node, ast.FunctionDef):
        return

    class Regroup(ast.NodeTransformer):
        def visit_Compare(self, each: ast.Compare) -> ast.AST:
            middle = each.comparators[0]
            side = each.left
            if isinstance(side, ast.BinOp) and isinstance(side.op, ast.BitAnd | ast.BitOr):
                return ast.BinOp(side.left, side.op, changed(each, left=side.right))
            joins = isinstance(getattr(middle, "op", None), ast.BitAnd | ast.BitOr)
            if len(each.ops) == 1 and isinstance(middle, ast.BinOp) and joins:  # a > 20 & b
                return ast.BinOp(changed(each, comparators=[middle.left]), middle.op, middle.right)
            if len(each.ops) != 2 or not isinstance(middle, ast.BinOp):
                return each
            left = ast.Compare(each.left, each.ops[:1], [middle.left])
            right = ast.Compare(middle.right, each.ops[1:], each.comparators[1:])
            return ast.BinOp(left, middle.op, right)

    text = ast.unparse(node)
    if "&" in text or "|" in text:
        yield Regroup().visit(ast.parse(text).body[0])


def _loop_over_positions(node: Any) -> Iterator[ast.AST]:
    if isinstance(node, ast.For | ast.comprehension) and isinstance(node.iter, ast.Name):
        yield changed(node, iter=ast.parse(f"range(len({node.iter.id}))", mode="eval").body)


def _keep_the_result(node: Any) -> Iterator[ast.AST]:
    if isinstance(node, ast.Expr):
        names = [each.id for each in ast.walk(node) if isinstance(each, ast.Name)]
        for name in names if "print" not in names else ():
            yield ast.parse(f"{name} = {ast.unparse(node)}").body[0]


def _and_for_each_case(node: Any) -> Iterator[ast.AST]:
    sides = node.values if isinstance(node, ast.BoolOp) else []
    if sides and all(isinstance(side, ast.Call | ast.ListComp) for side in sides):
        both = ", ".join(map(ast.unparse, sides))
        yield ast.parse(f"[all(case) for case in zip({both})]", mode="eval").body


def _separate_rows(node: Any) -> Iterator[ast.AST]:
    text = ast.unparse(node) if isinstance(node, ast.BinOp) else ""
    if found := re.fullmatch(r"\[(\[.*)\] \* (\w+)", text):
        yield ast.parse(f"[{found[1]} for _ in range({found[2]})]", mode="eval").body


def _maximum_of_two(node: Any) -> Iterator[ast.AST]:
    is_pair = isinstance(node, ast.Call) and len(node.args) == 2
    if is_pair and (name := ast.unparse(node.func).removeprefix("np.")) in ("max", "min"):
        yield changed(node, func=ast.parse(f"__import__('numpy').{name}imum", mode="eval").body)


def _leave_arguments_alone(node: Any) -> Iterator[ast.AST]:
    """Give a changed array a new name, and let the later lines use that, or only some of them."""
    for place, line in enumerate(node.body) if isinstance(node, ast.FunctionDef | ast.For) else ():
        text = ast.unparse(line)
        if isinstance(line, ast.AugAssign) and isinstance(node, ast.FunctionDef):
            value = ast.BinOp(line.target, line.op, line.value)
            text = f"{ast.unparse(line.target)} = {ast.unparse(value)}"
        if found := re.fullmatch(r"\(?(\w+(?:, \w+)*)\)? = (.*)", text):
            old = re.compile(rf"\b({found[1].replace(', ', '|')})\b(?!\()")
            later = "\n".join(map(ast.unparse, node.body[place + 1 :]))
            for uses in (1, 2, 0) if old.search(found[2]) else ():
                target, rest = old.sub(r"\1_new", found[1]), old.sub(r"\1_new", later, count=uses)
                lines = ast.parse(f"{target} = {found[2]}\n{rest}").body
                yield changed(node, body=[*node.body[:place], *lines])


def _add_brackets(node: Any) -> Iterator[ast.AST]:
    if not isinstance(node, ast.BinOp):
        return
    left, right = node.left, node.right
    if isinstance(right, ast.BinOp):  # a + b / c becomes (a + b) / c
        yield ast.BinOp(ast.BinOp(left, node.op, right.left), right.op, right.right)
        if isinstance(left, ast.BinOp):  # a + 1 - b * c becomes a + (1 - b) * c
            grouped = ast.BinOp(left.right, node.op, right.left)
            yield changed(left, right=changed(right, left=grouped))
    if isinstance(left, ast.BinOp) and isinstance(left.right, ast.BinOp):
        for inner in _add_brackets(ast.BinOp(left.right, node.op, right)):  # 1 - a / b + c
            yield changed(left, right=inner)
    if isinstance(left, ast.BinOp):  # a / b + c + d becomes a / (b + c + d)
        for inner in [left, *_add_brackets(left)]:
            if isinstance(inner, ast.BinOp):
                yield ast.BinOp(inner.left, inner.op, ast.BinOp(inner.right, node.op, right))


def _brackets(text: str) -> set[tuple[int, int]]:
    """Where each pair of brackets opens and closes, counted in the other signs."""
    opened, pairs, place = [], set(), 0
    for sign in text:
        if sign == "(":
            opened.append(place)
        elif sign != ")":
            place += 1
        elif opened:
            pairs.add((opened.pop(), place))
    return pairs


def add_some_brackets(node: Any) -> Iterator[ast.AST]:
    """The function with one more pair of brackets, then with two, and so on."""

    def texts() -> Iterator[str]:
        queue = [ast.unparse(node)]
        for text in queue:
            tree = ast.parse(text)
            for _replaced in apply(tree, _add_brackets):
                if (new := ast.unparse(tree)) not in queue and _brackets(new) > _brackets(text):
                    queue.append(new)
                    yield new

    if isinstance(node, ast.FunctionDef):
        yield from (ast.parse(text).body[0] for text in islice(texts(), 150))


def move_a_bracket(node: Any) -> Iterator[ast.AST]:
    """`f(a) / b` becomes `f(a / b)`, and the other way round."""
    is_pair = isinstance(node, ast.BinOp | ast.Compare)
    if is_pair and isinstance(call := node.left, ast.Call) and len(call.args) == 1:
        # `len(a) + b` would become `len(a + b)`, which only gets rid of b.
        is_idle = isinstance(node, ast.BinOp) and ast.unparse(call.func) == "len"
        if not is_idle:
            yield changed(call, args=[changed(node, left=call.args[0])])
    if isinstance(node, ast.Call) and len(node.args) == 1:
        inner = node.args[0]
        # `sqrt(1 - x)` would become `sqrt(1) - x`, and be right by chance.
        if isinstance(inner, ast.BinOp) and not isinstance(inner.left, ast.Constant):
            yield changed(inner, left=changed(node, args=[inner.left]))
        elif isinstance(inner, ast.Compare) and isinstance(last := inner.comparators[0], ast.BinOp):
            yield changed(last, left=changed(node, args=[changed(inner, comparators=[last.left])]))


def swapping(others: dict[Any, Any]) -> Rule:
    """The rule that puts another sign, keyword or attribute in the place of one."""

    def rule(node: Any) -> Iterator[ast.AST]:
        if type(node) in others:
            yield others[type(node)]()
        elif isinstance(node, ast.Attribute) and node.attr in others:
            yield changed(node, attr=others[node.attr])

    return rule


def _at_once(rule: Rule) -> Rule:
    """The rule's change in all its places in a function, and then in only the first few."""

    def rule_for_function(node: Any) -> Iterator[ast.AST]:
        if not isinstance(node, ast.FunctionDef):
            return
        count = sum(1 for each in ast.walk(node) for _new in rule(each))
        for first in (count, *range(1, min(count, 5))) if count else ():
            twin = copy.deepcopy(node)
            places = [each for each in ast.walk(twin) if any(rule(each))]
            for each in sorted(places, key=attrgetter("end_lineno", "end_col_offset"))[:first]:
                vars(each).update(vars(*rule(each)))
            yield twin

    return rule_for_function


def _other_sign(typed: type[ast.operator], meant: type[ast.operator], kind: Any = ast.AST) -> Rule:
    def rule(node: Any) -> Iterator[ast.AST]:
        if isinstance(node, kind) and isinstance(getattr(node, "op", None), typed):
            yield changed(node, op=meant())

    return _at_once(rule)


def _and_for_plus(node: Any) -> Iterator[ast.AST]:
    # Between counts, `&` for `+` could mend a function by chance: `n & n` is n.
    is_sum = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add)
    if is_sum and isinstance(node.right, ast.Compare):
        yield changed(node, op=ast.BitAnd())


def _without_quotes(node: Any) -> Iterator[ast.AST]:
    if isinstance(node, ast.Constant) and node.value in ("0", "1", "False", "True"):
        yield changed(node, value=int(node.value in ("1", "True")))


# The rule, the mistake's id, its headline and its details.
Repair = tuple[Rule, str, *tuple[Message, ...]]

SIGN_SLIPS: list[Repair] = [
    (
        _other_sign(ast.FloorDiv, ast.Div),
        "floor_division",
        _("Your function divides with `//`, which cuts off the decimals."),
        _("Ordinary division is `/`."),
    ),
    (_other_sign(ast.BitXor, ast.Pow), "caret", *CARET),
    (
        _other_sign(ast.Mod, ast.Div),
        "remainder",
        _("Your function uses `%`, which gives a remainder."),
        _("Division is `/`."),
    ),
    (
        _other_sign(ast.Mult, ast.Add, ast.AugAssign),
        "multiplies_total",
        _("Your function multiplies its total with `*=`, so a total of 0 stays 0."),
        _("`+=` adds to it."),
    ),
    (
        _other_sign(ast.BitXor, ast.BitAnd),
        "xor_for_and",
        _("Your function joins two conditions with `^`, “one but not both”."),
        _("For “and”, use `&`."),
    ),
    (
        _other_sign(ast.BitOr, ast.BitAnd),
        "or_for_and",
        _("Your function joins two conditions with `|`, which means “or”."),
        _("Both must hold: that is `&`."),
    ),
    (
        _at_once(_and_for_plus),
        "or_for_and",
        _("Your function joins two conditions with `+`, which acts as “or”."),
        _("Both must hold: use `&`."),
    ),
    (
        _at_once(_without_quotes),
        "text_labels",
        _("Your function compares the labels with text."),
        _("They are numbers, so use no quotes."),
    ),
]

SLIPS: list[Repair] = [
    (_bracket_comparisons, "and_precedence", *PRECEDENCE),
    (
        _separate_rows,
        "shared_rows",
        _("`[row] * k` repeats one and the same list, so all the rows change together."),
    ),
    (
        _maximum_of_two,
        "maximum_of_two",
        _("`max` and `min` look through one array."),
        _("To choose between two arrays case by case, use `np.maximum` or `np.minimum`."),
    ),
    (
        swapping({"shape": "size"}),
        "shape_for_length",
        _("Your function uses `.shape`, which is a tuple."),
        _("`len` gives the number of cases."),
    ),
    (
        _return_after_loop,
        "return_in_loop",
        _("The `return` is inside the loop, so your function stops before it has seen every case."),
        _("Look at its indentation."),
    ),
    (
        _start_before_loop,
        "reset_in_loop",
        _("A start value is set inside your loop, so each round forgets the earlier ones."),
    ),
    (
        _add_in_place,
        "overwrites_total",
        _("A total is overwritten in the loop, not added to."),
        _("`=` replaces a value, and `+=` adds to it."),
    ),
    (
        _reset_each_round,
        "total_not_reset",
        _("A total is not set back to 0 in your loop, so each round includes the earlier ones."),
    ),
    (
        _one_level_out,
        "indented_too_far",
        _("A line is indented too far, so it does not run at the right time."),
    ),
    (
        _loop_over_positions,
        "values_as_positions",
        _("Your loop uses the values of an array as positions."),
        _("`for x in array` gives the values, and `for i in range(len(array))` the positions."),
    ),
    (
        _assign,
        "compares_for_assigns",
        _("A line compares with `==`, and so changes nothing."),
        _("`=` gives a variable its value."),
    ),
    (
        _one_loop,
        "all_pairs",
        _("Your two nested loops compare each truth with every prediction."),
        _("Each truth has its own prediction, so use one loop."),
    ),
    (
        _combine_before_counting,
        "counts_before_combining",
        _("Your function counts the two conditions apart, and then combines the two totals."),
        _("Combine the masks first, case by case, and count after that."),
    ),
    (
        _keep_the_result,
        "not_saved",
        _("A line computes something and does not keep it."),
        _("To keep a result, give it a name with `=`."),
    ),
    (
        _and_for_each_case,
        "and_on_lists",
        _("Your function uses `and` between two lists, which only picks one of them."),
        _("To combine them case by case, use `&` on arrays."),
    ),
    (
        _leave_arguments_alone,
        "changes_argument",
        _("Your function overwrites a variable, and later uses it as if it were unchanged."),
        _("Give the new value a name of its own."),
    ),
    (
        swapping({ast.Or: ast.And, "logical_or": "logical_and"}),
        "or_for_and",
        _("Your function says `or` where both conditions must hold."),
    ),
    (
        swapping({ast.Break: ast.Continue}),
        "stops_early",
        _("Your loop stops early."),
        _("`break` leaves out all the later cases."),
    ),
]

# These also fix some wrong formulas by chance, so they are tried only when no formula fits.
LAST_SLIPS: list[Repair] = [
    (
        _one_level_in,
        "indented_too_little",
        _("A line is not indented far enough, so it is outside its `if` or its loop."),
    ),
    (
        _count_not_add,
        "adds_labels",
        _("Your function adds up some values where it should count them."),
    ),
]

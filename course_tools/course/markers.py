"""Turn an answer cell of a master into its solved or its unanswered form."""

import ast
import re

from course_lib.messages import _, say

BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"
CODE_HERE = _("your code here")
WRITE_HERE = _("*Double-click this text, and write your answer here.*")

_SOLUTION = re.compile(rf"^(?P<indent> *){BEGIN}\n(?P<body>.*?)^ *{END}$", re.M | re.S)
_STARTER_LINE = re.compile(r"^( *)#:(?: |$)(.*)\n", re.M)


def marked(code: str) -> str:
    """An answer cell. Code that marks no solution is all solution."""
    return code if BEGIN in code else f"{BEGIN}\n{code}\n{END}"


def solved(source: str) -> str:
    """The cell with its solution, and without markers or starter code."""
    return _SOLUTION.sub(lambda block: _STARTER_LINE.sub("", block["body"]).rstrip(), source)


def unanswered(source: str) -> str:
    """The cell as a learner first sees it."""
    blanked = _SOLUTION.sub(_blank, source)
    if "BEGIN SOLUTION" in blanked or "END SOLUTION" in blanked:
        raise ValueError(
            say("The solution markers in this cell do not pair up:\n{cell}", cell=source)
        )
    return blanked


def handed_over(source: str) -> str:
    """What an answer cell gives to its check: the names left blank, or else its last function."""
    lines = ast.parse(unanswered(source)).body
    assigned = [line for line in lines if isinstance(line, ast.Assign)]
    names = [ast.unparse(line.targets[0]) for line in assigned if "..." in ast.unparse(line.value)]
    names = names or [line.name for line in lines if isinstance(line, ast.FunctionDef)][-1:]
    if not names:
        raise ValueError(
            say("An answer cell must set a name or define a function:\n{cell}", cell=source)
        )
    return names[0] if len(names) == 1 else f"({', '.join(names)})"


def _blank(block: re.Match[str]) -> str:
    if starter := _STARTER_LINE.findall(block["body"]):
        return "\n".join(indent + line for indent, line in starter)
    if not block["indent"]:
        assignments = [s for s in ast.parse(block["body"]).body if isinstance(s, ast.Assign)]
        if assignments:
            return "\n".join(f"{ast.unparse(each.targets[0])} = ..." for each in assignments)
    return block["indent"] + f"...  # {CODE_HERE}"

"""The house rules of the Korean text, for one translated piece at a time."""

import re
from functools import cache

from markdown_it import MarkdownIt

from course_lib import paths
from course_tools.authoring.masters import prose

# English also uses these glossary terms as everyday words, or inside other terms.
EVERYDAY = """agreement, array, AUC, batch, brief, case, chance, class, clear, cost, correlation,
coverage, defence, depth, estimate, flag, floor, fold, group, hold out, imbalanced classes,
independent cases, judge, label, leaf, MAE, margin, MCC, mean, model, MSE, near twin, NPV, penalty,
PPV, prediction, probability, proportion, relevant, resample, RMSE, round, R², score, second look,
Series, setting, share, shift, sitting, split, SSE, SSR, SST, support, target, ties, true accuracy,
truth, undefined, one against the rest, unpruned tree, split by group, split by time, benign,
with replacement, statistically significant, DataFrame, F-beta, noise, contour, metric, seed"""
# A word that the course does not use: the word to use, and any English for which it is right.
REFUSED = {
    "임계값|임계치": ("임곗값", None),
    "라벨": ("레이블", None),
    "타겟": ("타깃", None),
    "절대값": ("절댓값", None),
    "지지도": ("클래스별 표본 수", None),
    "학습 데이터": ("훈련 데이터", None),
    "시험 데이터": ("테스트 데이터", None),
    "실제 값|실젯값": ("실제값", None),
    "정답": ("실제값", r"answer|solution|\bright\b|correct|\bkey\b"),
    "경보": ("양성 판정 or 거짓 양성", r"smoke|\bfire\b|burglar|siren"),
    "몫": ("비율", r"quotient|divi[ds]"),
    "회차|학습 단위": ("차시, or 라운드 in cross-validation", None),
    "(?<!신속)항원 ?검사|신속 ?검사": ("신속항원검사", None),
    "실험실": ("검사실", None),
    "메시지[를도는] 잃|잃[은는] 메시지": ("스팸으로 잘못 분류되다", None),
    "문제 세트": ("연습 문제", None),
    "단추": ("버튼", None),
    "당신": ("no pronoun", None),
    "[십으]시오": ("-세요", None),
    r"(?:습|[합입됩립납줍집옵갑봅릅큽])니까(?![ ,]*\w)": ("-ㄹ까요, -나요 or -인가요", None),
}

_FIELD = r"(?:<<.+?>>|(?<!text)\{[^{}]*\})[*`'\"’”)$%]*"
_BARE_PARTICLE = re.compile(
    _FIELD + r"(?:은|는|이|가|을|를|과|와|으?로|이?라[고는면]?|이?나)(?![\w(])"
)
PAIR = re.compile(r"은\(는\)|이\(가\)|을\(를\)|과\(와\)|\(으\)로|\(이\)")
_ODD_PAIR = re.compile(r"는\(은\)|가\(이\)|를\(을\)|와\(과\)|로\(으로\)|으로\(로\)")
_OTHER_REGISTER = re.compile(r"(?:(?<![세까나가])요|(?<!니)[한된는었았있없이]다)[.?!](?![\"”’])")
_NOT_PROSE = re.compile(r"```.*?```|`[^`]*`|<<.+?>>|(?<!text)\{[^{}]*\}|\]\([^)]*\)|\w*_\w*", re.S)


@cache
def glossary():
    """Each technical term with its one Korean word, the longest term first."""
    rows = re.findall(
        r"^\| (.+?) \| (.+?) \|", (paths.NOTEBOOKS / "glossary.md").read_text("utf-8"), re.M
    )
    terms = {english.split(" (")[0]: korean.split(" (")[0] for english, korean in rows[1:]}
    return dict(sorted(terms.items(), key=lambda term: -len(term[0])))


def missing_terms(english, korean):
    # The title of a paper stays in English.
    english = re.sub(r'"[^"]+"', lambda title: "" if title[0] in korean else title[0], english)
    everyday, rest = re.split(r",\s", EVERYDAY), " ".join(_NOT_PROSE.sub(" ", english).split())
    korean = korean.replace("양성 비율", "양성 비율 유병률")  # prevalence, outside disease
    lower = rest.lower()
    for term, word in glossary().items():
        if term.lower() not in lower:
            continue
        rest, found = re.subn(rf"(?i)(?<![\w-]){re.escape(term)}s?(?![\w-])", " ", rest)
        if found and term not in everyday and word.replace(" ", "") not in korean.replace(" ", ""):
            yield f"{term} is {word}"


def refused_words(english, korean):
    for pattern, (better, right_for) in REFUSED.items():
        found = re.search(pattern, korean)
        if found and not (right_for and re.search(right_for, english, re.I)):
            yield f"write {better}, not {found[0]}"
    # "The right answer" excuses 정답 only where the English does not also speak of the truth.
    if "정답" in korean and "실제" not in korean and re.search(r"(?i)\btruths?\b", english):
        yield "the truth is 실제값"


def faults(english, korean, *, context, file):
    if korean == english:  # a name in the data, or a citation
        return
    yield from missing_terms(english, korean)
    if file != "glossary.md":
        yield from refused_words(english, korean)
    yield from (f"{found} needs both particles" for found in _BARE_PARTICLE.findall(korean))
    yield from (f"{found} is in the wrong order" for found in _ODD_PAIR.findall(korean))
    yield from (f"{found} is not 합니다체" for found in _OTHER_REGISTER.findall(korean))
    is_filled = file == "lesson.py" if context == "text" else not context and ".js" not in file
    if PAIR.search(korean) and not (is_filled and re.search(_FIELD, korean)):
        yield "nothing chooses a particle here, so word it without one"
    if "~" in korean.replace("~", "", english.count("~")):
        yield "Markdown takes ~ for a strike-through"
    if context == "text":
        filled = (
            prose.fill(korean, ["1%"] * len(prose.fields(korean))) if "<<" in korean else korean
        )
        shown = [
            re.sub(r"<code>.*?</code>", "", MarkdownIt().render(text)) for text in (english, filled)
        ]
        if shown[1].count("*") > shown[0].count("*"):
            yield "an asterisk would show: end the emphasis before the bracket or the full stop"


def is_english_sentence(text):
    """Five English words in a row, outside quotation marks and the names of Jupyter's menus."""
    text = re.sub(r'"[^"]*"|“[^”]*”|`[^`]*`|→ [A-Za-z ]+', "…", text)
    return bool(re.search(r"(?:\b[A-Za-z]+,? ){4}[a-z]+\b", text))

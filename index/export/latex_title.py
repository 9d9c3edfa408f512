"""A title in LaTeX. Styles put it in lower case, so the words that must keep theirs get braces.

A formula is cited as the source has it, if it is sound with no package loaded.
"""

import re

from index.export.latex import MATHS_MACROS, PLAIN, as_maths, braced, to_latex
from index.model import Paper
from index.text.patterns import lazy_pattern
from index.text.safe import safe_line
from index.text.word_kinds import ordinary_words

LONGEST_MINOR_WORD = 4  # Title Case leaves some of these in lower case.

_WORD = re.compile(r"[^\W_]+")
_CHECKED = "\0"  # stands for a group that is sound
_SYMBOLS = "|".join([*MATHS_MACROS - {"acute", "ddot", "not"}, "log", "times", "to", "le", "ge"])
_WITH_ARGUMENT = "mathcal|mathrm|mathbf|mathit|mathsf|mathtt|sqrt|tilde|widetilde|hat|bar"
_SIGN = r"[\0A-Za-z0-9()\[\]+*/=<>,.|-]"
_SCRIPT = rf"(?: {_SIGN} | \\ (?:{_SYMBOLS}) (?![A-Za-z]) ) [ ]?"
_SOUND = lazy_pattern(
    rf"""(?: {_SCRIPT} | \\ (?:{_WITH_ARGUMENT}) \0 | \\frac \0\0 | [ ]
           | (?: _ {_SCRIPT} (?: \^ {_SCRIPT} )? | \^ {_SCRIPT} (?: _ {_SCRIPT} )? ) (?! [ ]* [_^] )
         )++
    """,
    re.VERBOSE,
)
_FORMULA = re.compile(r"(?<![\\$])\$(?P<inside>[ -#%-~]{1,200})\$")
_INNERMOST_GROUP = re.compile(r"\{(?P<inside>[^{}]*)\}")


def title_in_latex(paper: Paper) -> str:
    title = safe_line(paper.title or "")
    names = {name for name in _names_in(title, paper) if name != name.lower()}
    formulas = _formulas_in(paper.raw_title or "")
    longest_first = sorted(map(re.escape, formulas), key=len, reverse=True)
    formula = "|".join(longest_first) or "(?!)"

    def in_latex(text: str) -> str:
        pieces = re.split(f"({formula})", text)
        return "".join(formulas.get(piece) or to_latex(piece) for piece in pieces)

    def protected(chunk: str) -> str:
        if names.isdisjoint(_WORD.findall(chunk)):
            return in_latex(chunk)
        core = chunk.rstrip(":,;?!")  # BibTeX keeps the capital after a colon only if it sees that.
        latex = in_latex(core)
        # BibTeX takes a group that opens with a backslash for one accented letter, and lowers it.
        guard = "{}" if latex.startswith("\\") else ""
        return braced(guard + latex) + chunk[len(core) :]

    return " ".join(map(protected, re.findall(rf"(?:{formula}|\S)+", title)))


def _names_in(title: str, paper: Paper) -> set[str]:
    """A capitalised word is taken for a name unless it is known to be an ordinary one."""
    words = _WORD.findall(title)
    names = set(filter(_has_telling_capitals, words))
    names.update(_WORD.findall(" ".join([*paper.kept_whole, paper.name or ""])))
    if _is_in_sentence_case(words):
        inside_sentences = re.findall(r"(?<![:.?!] )(?<!^)\b\w+", title)
        return names | set(inside_sentences)
    in_abstract = set(_WORD.findall(paper.text))
    for word in words[1:]:
        if word.lower() not in ordinary_words() and word.lower() not in in_abstract:
            names.add(word)
    return names


def _has_telling_capitals(word: str) -> bool:
    if any(map(str.isupper, word[1:])):  # BERT, ResNet, 3D
        return True
    if len(word) == 1:  # The Q of Q-learning, but not the article.
        return word != "A"
    return not word.isalpha()  # Go2


def _is_in_sentence_case(words: list[str]) -> bool:
    major = [word for word in words[1:] if len(word) > LONGEST_MINOR_WORD]
    return 2 * sum(map(str.islower, major)) > len(major)


def _formulas_in(raw_title: str) -> dict[str, str]:
    """Their LaTeX, by how they are shown. Those that are shown as plain text are left out."""
    formulas = {}
    for found in _FORMULA.finditer(raw_title):
        from index.text.render.readable import render_line  # Slow to load, and seldom needed.

        shown = render_line(found[0])
        if _is_sound(found["inside"]) and not PLAIN.fullmatch(shown):
            formulas[shown] = as_maths(found["inside"])
    return formulas


def _is_sound(formula: str) -> bool:
    while group := _INNERMOST_GROUP.search(formula):
        if not _SOUND.fullmatch(group["inside"]):
            return False
        formula = formula[: group.start()] + _CHECKED + formula[group.end() :]
    return _SOUND.fullmatch(formula) is not None

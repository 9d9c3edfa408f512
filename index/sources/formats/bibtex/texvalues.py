"""Undoes what BibTeX adds to a value: braces that protect capitals, and `and` between names."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

_MATHS = r"\$\$[^$]+\$\$|\$(?:[^$\\]|\\.)++\$|\\\((?:[^\\]|\\[^()])*+\\\)"
_TOKEN = re.compile(rf"{_MATHS}|\\[A-Za-z]+\*?(?:\[[^\]{{}}\\]{{0,40}}\])? ?|\\.|[{{}}]", re.DOTALL)
_ACCENT_OR_ESCAPE = re.compile(r"\\[^A-Za-z]|\\[A-Za-z](?![A-Za-z])")
_TWO_ARGUMENTS = re.compile(r"\\(?:href|[dt]?frac|textcolor|binom|colorbox|texorpdfstring)\b")
_DECLARATION = re.compile(
    r"\\(?:em|it|bf|sc|tt|rm|sf|sl|[a-z]+(?:shape|series|family)|small|color)\b"
)
_NAME_TOKEN = re.compile(r"\\.|[{}]|(?<!\S)and(?!\S)", re.IGNORECASE)


def without_protection(value: str, *, prose: bool = False) -> str:
    """Drops the braces that mean nothing to LaTeX. Arguments, maths and groups such as `{\\em x}` keep theirs."""
    if "{" not in value:
        return value
    dropped: set[int] = set()
    groups: list[
        tuple[int, int]
    ] = []  # Where each opens, and how many arguments are left, counting this one.
    arguments = argument_at = 0
    for token in _TOKEN.finditer(value):
        text = token[0]
        if text == "{":
            groups.append((token.start(), arguments if token.start() == argument_at else 0))
            arguments = 0
        elif text == "}" and groups:
            start, wanted = groups.pop()
            arguments, argument_at = max(0, wanted - 1), token.end()
            if not wanted and _only_protects(value, start, token.start(), prose):
                dropped.update((start, token.start()))
        elif text[0] == "\\":
            takes_none = text[1] in "%&$#_{}\\( "
            arguments, argument_at = (
                0 if takes_none else 2 if _TWO_ARGUMENTS.match(text) else 1,
                token.end(),
            )
    edges = [-1, *sorted(dropped)]
    return "".join(
        value[start + 1 : end] for start, end in zip(edges, [*edges[1:], len(value)], strict=True)
    )


def _only_protects(value: str, start: int, end: int, prose: bool) -> bool:
    if start == 0 and end == len(value) - 1:
        return True
    opening, closing = (
        value[start + 1 : min(end, start + 30)],
        value[max(start + 1, end - 30) : end],
    )
    if (
        _DECLARATION.match(opening)
        or re.search(r"\\[A-Za-z]+$", closing)
        or value[start - 1 : start] in ("^", "_")
    ):
        return False  # `{\o}` and `{\ss}` would run into the next letter.
    if _ACCENT_OR_ESCAPE.match(opening) and opening[1] not in "%&$#_{}":
        return False
    # In an abstract, `{0, 1}` is a set.
    return not (prose and "," in opening)


def names_of(value: str) -> list[str]:
    """Splits at each `and` outside braces, since `{Barnes and Noble}` is one name."""
    names, depth, start = [], 0, 0
    for token in _NAME_TOKEN.finditer(value):
        depth += (token[0] == "{") - (token[0] == "}")
        if depth == 0 and token[0].lower() == "and":
            names.append(value[start : token.start()])
            start = token.end()
    return [without_protection(name.strip()) for name in (*names, value[start:])]


def plain(value: str) -> str:
    """For venues, tracks and keywords, which nothing renders later."""
    if "\\" in value and len(value) < 2000:
        value = _rendered(value)
    return " ".join(
        value.replace("{", "").replace("}", "").replace("~", " ").replace("---", "—").split()
    )


@lru_cache(maxsize=1024)
def _rendered(value: str) -> str:
    try:
        return unicodedata.normalize(
            "NFC", _converter().latex_to_text(re.sub(r"(?<!\\)([%&])", r"\\\1", value))
        )
    except Exception:  # pylatexenc raises all sorts on a macro that lacks its arguments.
        return value.replace("\\", "")


@lru_cache(maxsize=1)
def _converter() -> Any:
    import logging

    from pylatexenc.latex2text import LatexNodes2Text

    logging.getLogger("pylatexenc").addHandler(logging.NullHandler())
    return LatexNodes2Text()

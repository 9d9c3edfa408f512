"""Rules that find where a formula starts and ends in prose."""

import html
import re

from index.text.render.markup.link_rules import EMPHASIS_TAG
from index.text.render.markup.rewriter import Rewriter
from index.text.render.spans import protect
from index.text.render.tex.commands import script
from index.text.render.tex.formula import render_formula
from index.text.safe import safe_line

_IN_DOLLARS = re.compile(
    r"""
      \$\$ (?P<display> (?:[^$\\]|\\.)++ ) \$\$
    | \$ (?P<inline> (?:[^$\\\n]|\\.)++ ) \$
    """,
    re.VERBOSE,
)
BACKSLASHED_FORMULA = re.compile(
    r"""
      \\\( (?P<round> (?:[^\\]|\\[^()])*+ ) \\\)
    | \\\[ (?P<square> (?:[^\\]|\\[^\[\]])*+ ) \\\]
    | \\begin\{ (?:equation|align|gather|eqnarray|displaymath) \*? \}
      (?P<environment> (?:[^\\]|\\(?!begin|end).)*+ )
    """,
    re.VERBOSE,
)
_BARE_POWER = re.compile(
    r"""
    \^
    (?P<exponent> [-−]?\d+ (?![.,/]?\d)   # a whole number
                | [a-zT*] (?!\w)          # one letter, or a star
    )
    """,
    re.VERBOSE,
)
_TWO_WORDS = re.compile(r"(?<![\\\w])[a-z]{2,} [a-z]{2,}\b")
_FORMULA_SIGN = re.compile(r"\\[A-Za-z]|[\^_=]")
_ENTITY = re.compile(r"&#?\w{1,30};")


def dollar(rewriter: Rewriter, start: int) -> None:
    found = _IN_DOLLARS.match(rewriter.text, start)
    if found and (found["display"] or _is_formula(found["inline"], rewriter.at(found.end()))):
        rewriter.replace(start, found.end(), shown_formula(found["display"] or found["inline"]))
    elif rewriter.at(start + 1) == "\\" or rewriter.before(start) == "}":
        # Beside LaTeX, a single dollar is a formula's edge whose partner was lost.
        rewriter.delete(start, start + 1)


def _is_formula(inside: str, following: str) -> bool:
    """Tell `$5$` from the stretch between two prices, `$5 and $10` or `5$, not 10$`."""
    first = inside[0]
    starts_like_prose = first in " ,.)"
    ends_like_prose = inside[-1] in " (" and first != " "
    amount_follows = following.isdecimal()

    if first.isdecimal() and not _FORMULA_SIGN.search(inside):
        if amount_follows or _TWO_WORDS.search(inside):
            return False
        return not ends_like_prose or len(inside.split()) == 1
    if starts_like_prose and amount_follows and not _FORMULA_SIGN.search(inside):
        return False
    if starts_like_prose or ends_like_prose:
        return r"\text" in inside or len(_TWO_WORDS.findall(inside)) < 2
    return True


def replace_backslashed_formula(rewriter: Rewriter, found: re.Match[str]) -> None:
    source = found["round"] or found["square"] or found["environment"] or ""
    shown = shown_formula(source)
    # Markdown escapes plain brackets in the same way: \[1\].
    if found["square"] is not None and not _FORMULA_SIGN.search(source):
        shown = f"[{shown}]"
    rewriter.replace(found.start(), found.end(), shown)


def bare_script(rewriter: Rewriter, start: int) -> None:
    """`n^2` and `x_{t+1}` outside dollars. `top_k` is left alone: it is likelier a name."""
    if rewriter.before(start).isspace():
        return
    if end := rewriter.group_end(start + 1):
        rewriter.replace(start, end, shown_formula(rewriter.text[start:end]))
    elif power := _BARE_POWER.match(rewriter.text, start):
        shown = script("^", power["exponent"])
        rewriter.replace(start, power.end(), protect(shown))


def shown_formula(source: str) -> str:
    """The formula as it goes into the text, once what a web page did to it is undone."""
    if "&" in source:
        source = safe_line(_ENTITY.sub(lambda entity: html.unescape(entity.group()), source))
    if "<" in source:
        source = EMPHASIS_TAG.sub("_", source)
    shown = protect(render_formula(source))
    # In `$x $and` the space between two words has slipped inside the dollars.
    if source.endswith(" ") and not source.startswith(" "):
        return shown + " "
    return shown

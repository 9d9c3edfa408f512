"""The formulas of a title that can be cited as the source has them, with no package loaded."""

import re

from index.export.latex_symbols import MATHS_MACROS, PLAIN, as_maths
from index.text.patterns import lazy_pattern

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


def formulas_in(raw_title: str) -> dict[str, str]:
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

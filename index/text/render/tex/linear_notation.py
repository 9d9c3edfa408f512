"""Writes fractions, roots and binomials on one line, with the brackets that this needs."""

import re

from index.text.render.tex.atoms import SMALL_CHARACTERS, Atom
from index.text.render.tex.unicode_forms import script

_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\|[^|]*\||‖[^‖]*‖")
_DEEPEST_BRACKETS = 4
# Stands for a whole bracketed part in a formula's outline.
_GROUP = "\0"
_ONE_FACTOR = re.compile(
    rf"""
    √?
    (?: [\d.]+
      | (?:[A-Za-z]{{3,}}|\w)? {_GROUP}   # (a+b), f(x), log(n)
      | \w
    )
    (?: [{SMALL_CHARACTERS}] | [_^](?:\w+|{_GROUP}) )*   # its scripts
    """,
    re.VERBOSE,
)
_BINDS_LOOSER_THAN_SLASH = re.compile(f"[-+−±/=<>,]| (?!{_GROUP})")


def fraction(above: str, below: str) -> Atom:
    unsigned = above.removeprefix("-")
    if _BINDS_LOOSER_THAN_SLASH.search(_outline(unsigned)):
        above = f"({above})"
    return Atom(f"{above}/{_as_one_factor(below)}", "open-ended")


def root(degree: str, radicand: str) -> Atom:
    # In `\sqrt(n)` the argument is the bracket alone, and the rest follows as it is.
    if radicand not in ("", "("):
        radicand = _as_one_factor(radicand)
    text = script("^", degree) + "√" + radicand
    return Atom(text, "open-ended" if text[-1].isalnum() else "plain")


def binomial(above: str, below: str) -> Atom:
    return Atom(f"C({above}, {below})")


def _as_one_factor(text: str) -> str:
    if _ONE_FACTOR.fullmatch(_outline(text)):
        return text
    return f"({text})"


def _outline(text: str) -> str:
    for _ in range(_DEEPEST_BRACKETS):
        text = _BRACKETED.sub(_GROUP, text)
    return text

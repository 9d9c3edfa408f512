"""Writes a formula on one line: the spaces between its atoms, and the brackets that it needs."""

import re
from itertools import pairwise
from typing import Literal, NamedTuple

from index.text.render.tex.commands import script

AtomKind = Literal[
    "plain",
    "space",
    "relation",  # ≤ or ∈ from a command: always spaced
    "sign",  # + or =: spaced as the author spaced it
    "operator",  # log or ∑: a space parts it from its operand
    "open-ended",  # 1/n or x_d: a factor right after it would read as part of it
]
_INFIX_KINDS = ("relation", "sign")

BIG_OPERATORS = frozenset("∑∏∫")
# Scripts, primes and accents, as the inside of a character class.
_SMALL_CHARACTERS = "⁰¹²³⁴-⁾₀-ₜʰ-˿ᴬ-ᶿ*′\u0300-\u036f"
_SMALL_CHARACTER = re.compile(f"[{_SMALL_CHARACTERS}]")
_OPENING_BRACKETS = frozenset("([{")
_NO_SPACE_AFTER = frozenset("([{⟨⌈⌊")
_NO_SPACE_BEFORE = frozenset(")]}⟩⌉⌋,%")
_PREFIX_SIGNS = frozenset("-+±")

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
    (?: [{_SMALL_CHARACTERS}] | [_^](?:\w+|{_GROUP}) )*   # its scripts
    """,
    re.VERBOSE,
)
_BINDS_LOOSER_THAN_SLASH = re.compile(f"[-+−±/=<>,]| (?!{_GROUP})")


class Atom(NamedTuple):
    text: str
    kind: AtomKind = "plain"


SPACE = Atom(" ", "space")
NOTHING = Atom("")


def join_atoms(atoms: list[Atom]) -> str:
    """Keep the author's spacing, but even it out around signs, and keep names apart."""
    places = [place for place, atom in enumerate(atoms) if atom.kind != "space"]
    if not places:
        return " " if atoms else ""
    first = places[0]
    parts = [atoms[first].text]
    spaced = False
    for left_place, right_place in pairwise(places):
        left = atoms[left_place]
        right = atoms[right_place]
        has_gap = right_place > left_place + 1
        # After a sign `spaced` carries over, so that both its sides match: `a + b`, `a+b`, `∼10`.
        if left.kind not in _INFIX_KINDS:
            spaced = _wants_space(left, right, has_gap)
        elif has_gap and right.kind in _INFIX_KINDS and left_place != first:
            spaced = True
        if spaced and not _forbids_space(left, right, has_gap):
            parts.append(" ")
        parts.append(right.text)
    return "".join(parts)


def _wants_space(left: Atom, right: Atom, has_gap: bool) -> bool:
    if left.text in _OPENING_BRACKETS:
        return False
    if right.kind == "relation":
        return True
    first = right.text[:1]
    if left.kind == "operator":
        return _begins_factor(first) or (has_gap and first != "(")
    if has_gap:
        return True
    if right.kind == "operator" and (first in BIG_OPERATORS or _begins_factor(first)):
        last = left.text[-1:]
        return last.isalnum() or last in (")", ",")
    return left.kind == "open-ended" and _begins_factor(first)


def _forbids_space(left: Atom, right: Atom, has_gap: bool) -> bool:
    if left.text in _NO_SPACE_AFTER or right.text in _NO_SPACE_BEFORE:
        return True
    # The minus of `= -1` and `, -1`.
    return left.text in _PREFIX_SIGNS and not has_gap


def _begins_factor(char: str) -> bool:
    if char == "√":
        return True
    return char.isalnum() and not _SMALL_CHARACTER.match(char)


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

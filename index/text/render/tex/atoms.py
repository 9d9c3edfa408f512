"""The pieces that a formula is read into, and the spacing between them."""

import re
from itertools import pairwise
from typing import Literal, NamedTuple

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
SMALL_CHARACTERS = "⁰¹²³⁴-⁾₀-ₜʰ-˿ᴬ-ᶿ*′\u0300-\u036f"
_SMALL_CHARACTER = re.compile(f"[{SMALL_CHARACTERS}]")
_OPENING_BRACKETS = frozenset("([{")
_NO_SPACE_AFTER = frozenset("([{⟨⌈⌊")
_NO_SPACE_BEFORE = frozenset(")]}⟩⌉⌋,%")
_PREFIX_SIGNS = frozenset("-+±")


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

"""One LaTeX formula -> one line of Unicode.

pylatexenc supplies the symbols. Its parser is not used: it costs 0.5 ms a formula, and scripts, fractions, accents and
spacing would still be ours to do.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from index.text.render import commands
from index.text.render.styles import styled
from index.text.render.symbols import (
    COMBINING,
    DOUBLE_STRUCK,
    TEXT_ACCENTS,
    accented,
    script,
    symbol,
)

# Below this depth nothing takes an argument, which bounds both the recursion and the copying.
MAX_DEPTH = 24
_LONGEST_OPERATOR = 80

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|:=|[<>]=|\s+|.", re.DOTALL)
_RELATIONS = frozenset("≤≥≠≈∼≃≅≡≍≪≫≲≳∝∈∉⊂⊆⊃⊇→←↔↦⇒⇔⟶≺≻≼≽⪯⪰≜≐") | {":="}
_SIGNS = frozenset("=<>+-×·±∘⊗⊕∪∩∧∨") | {"<=", ">="}
_BIG_OPERATORS = frozenset("∑∏∫")
_ESCAPES = {",": " ", ";": " ", ":": " ", " ": " ", "\\": "; ", "|": "‖", "!": "", "/": "", "-": ""}
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\|[^|]*\||‖[^‖]*‖")
_SMALL = "⁰¹²³⁴-⁾₀-ₜʰ-˿ᴬ-ᶿ*′\u0300-\u036f"
_ONE_FACTOR = re.compile(rf"√?(?:[\d.]+|(?:[A-Za-z]{{3,}}|\w)?\0|\w)(?:[{_SMALL}]|[_^](?:\w+|\0))*")
_LOOSE = re.compile(r"[-+−±/=<>,]| (?!\0)")


class _Atom(NamedTuple):
    """`word` is an operator's name and `open` ends in plain notation (`1/n`, `x_d`): either wants a space after it."""

    text: str
    kind: Literal["plain", "space", "relation", "sign", "word", "open"] = "plain"


_SPACE = _Atom(" ", "space")
_NOTHING = _Atom("")


@dataclass(slots=True)
class _Input:
    tokens: list[str]
    """In reverse, so that the next one is last."""

    def peek(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def take(self, token: str) -> bool:
        found = self.peek() == token
        if found:
            self.tokens.pop()
        return found


@lru_cache(maxsize=8192)
def render_maths(source: str) -> str:
    """The formula without its dollars. The result may hold style markers."""
    if source.isalnum():
        return source
    tokens = _Input(
        [" " if token.isspace() else token for token in reversed(_TOKEN.findall(source))]
    )
    atoms: list[_Atom] = []
    while tokens.tokens:
        atoms += _sequence(tokens, 0)
    return _join(atoms).strip()


def _sequence(source: _Input, depth: int, closer: str = "}", *, prose: bool = False) -> list[_Atom]:
    atoms: list[_Atom] = []
    split: tuple[str, int] | None = None
    while source.tokens and not source.take(closer):
        token = source.tokens.pop()
        if token in ("^", "_") and depth < MAX_DEPTH and not (prose and source.peek().isalpha()):
            _attach_script(atoms, token, source, depth)
        elif token in ("\\over", "\\choose"):
            split = token, len(atoms)
        elif prose and len(token) == 1 and token not in "{}~$":
            atoms.append(_Atom(token))
        elif (atom := _atom(token, source, depth)).text:
            if token[1:] in commands.FRACTIONS and (_awaits_operand(atoms) or source.peek() == "^"):
                atom = _Atom(f"({atom.text})")
            atoms.append(atom)
    if split:
        above, below = _join(atoms[: split[1]]).strip(), _join(atoms[split[1] :]).strip()
        return [_fraction(above, below) if split[0] == "\\over" else _Atom(f"C({above}, {below})")]
    return atoms


def _awaits_operand(atoms: list[_Atom]) -> bool:
    """After log, a fraction needs brackets: log 1/δ reads as (log 1)/δ."""
    last = next((atom for atom in reversed(atoms[-2:]) if atom.kind != "space"), _NOTHING)
    return last.kind == "word"


def _attach_script(atoms: list[_Atom], sign: str, source: _Input, depth: int) -> None:
    source.take(" ")
    if source.peek() == "(":
        # 2^(n+1) is plain notation already.
        atoms.append(_Atom(sign))
        return
    digits = ""
    # TeX raises only the first digit of 10^12, but nobody who writes that means it.
    while source.peek().isdecimal():
        digits += source.tokens.pop()
    argument = digits or _argument(source, depth)
    small = script(sign, re.sub(r" (?![^\W\d])|(?<![^\W\d]) ", "", argument.strip()))
    if atoms and atoms[-1].kind == "space":
        atoms.pop()
    base = atoms[-1].kind if atoms else "plain"
    if base in ("word", "relation", "sign") and len(atoms[-1].text) < _LONGEST_OPERATOR:
        atoms[-1] = _Atom(atoms[-1].text + small, base)
    else:
        atoms.append(
            _Atom(small, "open" if small.startswith(sign) and small[-1].isalnum() else "plain")
        )


def _argument(source: _Input, depth: int, *, prose: bool = False) -> str:
    source.take(" ")
    if source.take("{"):
        return _join(_sequence(source, depth + 1, prose=prose))
    while source.peek() not in ("", "}"):
        token = source.tokens.pop()
        if token != " " and token[1:] not in commands.SILENT:
            return _atom(token, source, depth + 1).text
    return ""


def _atom(token: str, source: _Input, depth: int) -> _Atom:
    if token in (" ", "~", "&"):
        return _SPACE
    if token == "{" and depth < MAX_DEPTH:
        atoms = _sequence(source, depth + 1)
        return atoms[0] if len(atoms) == 1 and atoms[0].text != "," else _Atom(_join(atoms).strip())
    if token in ("{", "}", "$", "\\"):
        return _NOTHING
    if not token.startswith("\\"):
        return _Atom(token, "sign" if token in _SIGNS or token in _RELATIONS else "plain")
    name = token[1:]
    if name.isalpha():
        known = commands.command_name(name)
        source.tokens.extend(reversed(name[len(known) :]))
        return _command(known, source, depth)
    if name in TEXT_ACCENTS and depth < MAX_DEPTH:
        return _Atom(accented(_argument(source, depth), TEXT_ACCENTS[name]) or name)
    text = _ESCAPES.get(name, name)
    return _SPACE if text.isspace() else _Atom(text)


def _command(name: str, source: _Input, depth: int) -> _Atom:
    if name in commands.SPACES:
        return _SPACE
    if name in commands.SILENT or name in commands.SWITCHES:
        source.take(" ")
        if name in ("left", "right"):
            source.take(".")
        return _NOTHING
    if depth < MAX_DEPTH and (atom := _with_arguments(name, source, depth)):
        return atom
    if name == "mid":
        return _Atom("|", "relation")
    text = symbol(name)
    if name in commands.OPERATORS or text in _BIG_OPERATORS:
        return _Atom(text or name, "word")
    if text is None:
        argument = _argument(source, depth) if source.peek() == "{" and depth < MAX_DEPTH else ""
        return _Atom(argument or name, "word" if name == "operatorname" else "plain")
    if text in _RELATIONS or text in _SIGNS:
        return _Atom(text, "relation" if text in _RELATIONS else "sign")
    # The space that ends a command's name is not one to show, unless an operator follows it.
    if (
        source.peek() == " "
        and len(source.tokens) > 1
        and source.tokens[-2].isalnum()
        and len(text) == 1
    ):
        source.tokens.pop()
    return _Atom(text)


def _with_arguments(name: str, source: _Input, depth: int) -> _Atom | None:
    if name in commands.FRACTIONS:
        return _fraction(_argument(source, depth).strip(), _argument(source, depth).strip())
    if name in ("binom", "tbinom", "dbinom"):
        return _Atom(f"C({_argument(source, depth)}, {_argument(source, depth)})")
    if name == "sqrt":
        degree = _join(_sequence(source, depth + 1, "]")) if source.take("[") else ""
        radicand = _argument(source, depth).strip()
        root = "√" + (radicand if radicand in ("", "(") else _one_factor(radicand))
        return _Atom(script("^", degree) + root, "open" if root[-1].isalnum() else "plain")
    if name in COMBINING:
        return _Atom(
            accented(_argument(source, depth).strip(), COMBINING[name]),
            "sign" if name == "not" else "plain",
        )
    if name in commands.SCRIPTS:
        return _Atom(script(commands.SCRIPTS[name], _argument(source, depth)))
    if name in commands.TEXT_FONTS or name in commands.MATHS_FONTS:
        text = _argument(source, depth, prose=name in commands.TEXT_FONTS)
        return _font(
            name, text.replace("``", "“").replace("''", "”") if "``" in text else text, depth
        )
    if name in commands.WRAPPERS and source.peek() == "{":
        before, after = commands.WRAPPERS[name]
        return _Atom(before + _argument(source, depth) + after)
    if name in commands.SETTINGS:
        for _ in range(commands.SETTINGS[name]):
            _argument(source, depth)
        return _NOTHING
    if name == "unicode":
        return _Atom(commands.code_point(_argument(source, depth)))
    return None


def _font(name: str, text: str, depth: int) -> _Atom:
    if name in ("mathbb", "mathds", "mathbbm", "Bbb") and len(text.strip()) == 1:
        return _Atom(text.strip().translate(DOUBLE_STRUCK))
    if text in commands.OPERATORS:
        return _Atom(text, "word")
    # Inside a script or under an accent, a marker would be taken for a character.
    style = commands.STYLES.get(name) if depth == 0 else None
    return _Atom(styled(text, style) if style and text else text)


def _fraction(above: str, below: str) -> _Atom:
    if _LOOSE.search(_outline(above.removeprefix("-"))):
        above = f"({above})"
    return _Atom(f"{above}/{_one_factor(below)}", "open")


def _one_factor(text: str) -> str:
    return text if _ONE_FACTOR.fullmatch(_outline(text)) else f"({text})"


def _outline(text: str) -> str:
    """The formula with each bracketed part reduced to one NUL."""
    for _ in range(4):
        text = _BRACKETED.sub("\0", text)
    return text


def _join(atoms: list[_Atom]) -> str:
    """Keep the author's spacing, but even it out around signs and add it where two names would run together."""
    solid = [place for place, atom in enumerate(atoms) if atom.kind != "space"]
    if not solid:
        return " " if atoms else ""
    parts = [atoms[solid[0]].text]
    spaced = False
    for before, place in pairwise(solid):
        left, right = atoms[before], atoms[place]
        if left.kind in ("relation", "sign"):
            # A sign gets the space it was given on its left: none if it leads, as in ∼10.
            spaced = spaced or (
                place - before > 1 and right.kind in ("relation", "sign") and before != solid[0]
            )
        else:
            spaced = _wants_space(left, right, given=place - before > 1)
        parts.append(
            " " + right.text if spaced and not _hugs(left, right, atoms, before) else right.text
        )
    return "".join(parts)


def _hugs(left: _Atom, right: _Atom, atoms: list[_Atom], place: int) -> bool:
    """Whether no space belongs here in any case: inside a bracket, or after the minus of `= -1` and `, -1`."""
    if right.text in (")", "]", "}", "⟩", "⌉", "⌋", ",", "%") or left.text in (
        "(",
        "[",
        "{",
        "⟨",
        "⌈",
        "⌊",
    ):
        return True
    return left.text in ("-", "+", "±") and atoms[place + 1].kind != "space"


def _wants_space(left: _Atom, right: _Atom, *, given: bool) -> bool:
    if left.text in ("(", "[", "{"):
        return False
    if right.kind == "relation":
        return True
    first = right.text[:1]
    begins_factor = first == "√" or (first.isalnum() and not re.match(f"[{_SMALL}]", first))
    if left.kind == "word":
        return begins_factor or (given and first != "(")
    if right.kind == "word" and (begins_factor or first in _BIG_OPERATORS):
        return given or left.text[-1:].isalnum() or left.text.endswith((")", ","))
    return given or (left.kind == "open" and begins_factor)

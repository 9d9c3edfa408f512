"""Reads one LaTeX formula into one line of Unicode.

pylatexenc's parser is not used: it costs 0.5 ms a formula, and scripts, fractions, accents and
spacing would still be ours to do.
"""

import re
from functools import lru_cache

from index.text.render.markers import styled
from index.text.render.tex import command_tables as tables
from index.text.render.tex.atoms import BIG_OPERATORS, NOTHING, SPACE, Atom, join_atoms
from index.text.render.tex.linear_notation import binomial, fraction, root
from index.text.render.tex.tokens import FormulaTokens
from index.text.render.tex.unicode_forms import (
    DOUBLE_STRUCK,
    MATHS_ACCENTS,
    TEXT_ACCENTS,
    accented,
    numbered_character,
    script,
    symbol,
)

# Nothing nested deeper than this takes an argument, which bounds the recursion and the copying.
_MAX_DEPTH = 24
# An operator stops absorbing its scripts at this length, which bounds the copying too.
_LONGEST_OPERATOR = 80

_RELATIONS = frozenset([*"≤≥≠≈∼≃≅≡≍≪≫≲≳∝∈∉⊂⊆⊃⊇→←↔↦⇒⇔⟶≺≻≼≽⪯⪰≜≐", ":="])
_SIGNS = frozenset([*"=<>+-×·±∘⊗⊕∪∩∧∨", "<=", ">="])
_INFIX_COMMANDS = {r"\over": fraction, r"\choose": binomial}
_ESCAPES = {",": " ", ";": " ", ":": " ", "\\": "; ", "|": "‖", "!": "", "/": "", "-": ""}
_SPACE_NOT_BETWEEN_LETTERS = re.compile(r" (?![^\W\d])|(?<![^\W\d]) ")


@lru_cache(maxsize=8192)
def render_formula(source: str) -> str:
    """`source` comes without its dollars. The result may hold style markers."""
    if source.isalnum():
        return source
    tokens = FormulaTokens(source)
    atoms = []
    # A stray closing brace ends a group early, so there may be several.
    while tokens.peek():
        atoms += _read_group(tokens, depth=0)
    return join_atoms(atoms).strip()


def _read_group(
    tokens: FormulaTokens, depth: int, closer: str = "}", *, is_prose: bool = False
) -> list[Atom]:
    atoms: list[Atom] = []
    infix_command = None
    infix_place = 0
    while token := tokens.take():
        if token == closer:
            break
        if token in ("^", "_") and _takes_script(tokens, depth, is_prose):
            _attach_script(atoms, token, tokens, depth)
        elif token in _INFIX_COMMANDS:
            infix_command = _INFIX_COMMANDS[token]
            infix_place = len(atoms)
        elif is_prose and len(token) == 1 and token not in "{}~$":
            atoms.append(Atom(token))
        else:
            _append_atom(atoms, token, tokens, depth)
    if infix_command is None:
        return atoms
    above = join_atoms(atoms[:infix_place]).strip()
    below = join_atoms(atoms[infix_place:]).strip()
    return [infix_command(above, below)]


def _takes_script(tokens: FormulaTokens, depth: int, is_prose: bool) -> bool:
    # As in `\text{top_k}`.
    is_within_name = is_prose and tokens.peek().isalpha()
    return depth < _MAX_DEPTH and not is_within_name


def _attach_script(atoms: list[Atom], sign: str, tokens: FormulaTokens, depth: int) -> None:
    tokens.skip(" ")
    if tokens.peek() == "(":
        # 2^(n+1) is written for one line already.
        atoms.append(Atom(sign))
        return
    text = script(sign, _read_script_argument(tokens, depth))
    if atoms and atoms[-1].kind == "space":
        atoms.pop()
    base = atoms[-1] if atoms else NOTHING
    if base.kind in ("operator", "relation", "sign") and len(base.text) < _LONGEST_OPERATOR:
        # The script joins its base, so that the base's spacing comes after both.
        atoms[-1] = Atom(base.text + text, base.kind)
    elif text.startswith(sign) and text[-1].isalnum():
        atoms.append(Atom(text, "open-ended"))
    else:
        atoms.append(Atom(text))


def _read_script_argument(tokens: FormulaTokens, depth: int) -> str:
    # TeX raises only the first digit of 10^12, but nobody who writes that means it.
    digits = ""
    while tokens.peek().isdecimal():
        digits += tokens.take()
    if digits:
        return digits
    argument = _read_argument(tokens, depth).strip()
    return _SPACE_NOT_BETWEEN_LETTERS.sub("", argument)


def _append_atom(atoms: list[Atom], token: str, tokens: FormulaTokens, depth: int) -> None:
    atom = _read_atom(token, tokens, depth)
    if not atom.text:
        return
    # Without brackets, log 1/δ would read as (log 1)/δ, and a/b² as a/(b²).
    is_fraction = token[1:] in tables.FRACTIONS
    if is_fraction and (_ends_in_operator(atoms) or tokens.peek() == "^"):
        atom = Atom(f"({atom.text})")
    atoms.append(atom)


def _ends_in_operator(atoms: list[Atom]) -> bool:
    for atom in reversed(atoms[-2:]):
        if atom.kind != "space":
            return atom.kind == "operator"
    return False


def _read_argument(tokens: FormulaTokens, depth: int, *, is_prose: bool = False) -> str:
    tokens.skip(" ")
    if tokens.skip("{"):
        return join_atoms(_read_group(tokens, depth + 1, is_prose=is_prose))
    while tokens.peek() not in ("", "}"):
        token = tokens.take()
        if token != " " and token[1:] not in tables.SILENT:
            return _read_atom(token, tokens, depth + 1).text
    return ""


def _read_atom(token: str, tokens: FormulaTokens, depth: int) -> Atom:
    """The atom that begins with `token`, which has just been taken."""
    if token in (" ", "~", "&"):
        return SPACE
    if token == "{" and depth < _MAX_DEPTH:
        return _as_one_atom(_read_group(tokens, depth + 1))
    if token in ("{", "}", "$", "\\"):
        return NOTHING
    if token in _SIGNS or token in _RELATIONS:
        return Atom(token, "sign")
    if not token.startswith("\\"):
        return Atom(token)
    escaped = token[1:]
    if escaped.isalpha():
        name = tables.command_name(escaped)
        tokens.put_back(escaped.removeprefix(name))
        return _read_command(name, tokens, depth)
    if escaped in TEXT_ACCENTS and depth < _MAX_DEPTH:
        letter = accented(_read_argument(tokens, depth), TEXT_ACCENTS[escaped])
        return Atom(letter or escaped)
    text = _ESCAPES.get(escaped, escaped)
    return SPACE if text.isspace() else Atom(text)


def _as_one_atom(atoms: list[Atom]) -> Atom:
    if len(atoms) == 1:
        return atoms[0]
    return Atom(join_atoms(atoms).strip())


def _read_command(name: str, tokens: FormulaTokens, depth: int) -> Atom:
    if name in tables.SPACES:
        return SPACE
    if name in tables.SILENT or name in tables.STYLE_SWITCHES:
        tokens.skip(" ")
        if name in ("left", "right"):
            tokens.skip(".")  # TeX's invisible bracket
        return NOTHING
    if depth < _MAX_DEPTH:
        atom = _read_command_with_arguments(name, tokens, depth)
        if atom is not None:
            return atom
    if name == "mid":
        return Atom("|", "relation")
    text = symbol(name)
    if name in tables.OPERATORS or text in BIG_OPERATORS:
        return Atom(text or name, "operator")
    if text is None:
        return _read_unknown_command(name, tokens, depth)
    if text in _RELATIONS:
        return Atom(text, "relation")
    if text in _SIGNS:
        return Atom(text, "sign")
    # In `\alpha x` the space only ends the command's name. In `\alpha + x` it is meant.
    if len(text) == 1 and tokens.peek_second().isalnum():
        tokens.skip(" ")
    return Atom(text)


def _read_command_with_arguments(name: str, tokens: FormulaTokens, depth: int) -> Atom | None:
    if name in tables.FRACTIONS:
        above = _read_argument(tokens, depth).strip()
        below = _read_argument(tokens, depth).strip()
        return fraction(above, below)
    if name in tables.BINOMIALS:
        above = _read_argument(tokens, depth)
        below = _read_argument(tokens, depth)
        return binomial(above, below)
    if name == "sqrt":
        degree = ""
        if tokens.skip("["):
            degree = join_atoms(_read_group(tokens, depth + 1, closer="]"))
        radicand = _read_argument(tokens, depth).strip()
        return root(degree, radicand)
    if name in MATHS_ACCENTS:
        base = _read_argument(tokens, depth).strip()
        text = accented(base, MATHS_ACCENTS[name])
        return Atom(text, "sign" if name == "not" else "plain")
    if name in tables.SCRIPT_SIGNS:
        argument = _read_argument(tokens, depth)
        return Atom(script(tables.SCRIPT_SIGNS[name], argument))
    if name in tables.TEXT_FONTS or name in tables.MATHS_FONTS:
        return _read_font(name, tokens, depth)
    if name in tables.WRAPPERS and tokens.peek() == "{":
        opening, ending = tables.WRAPPERS[name]
        return Atom(opening + _read_argument(tokens, depth) + ending)
    if name in tables.SETTING_COUNTS:
        for _ in range(tables.SETTING_COUNTS[name]):
            _read_argument(tokens, depth)
        return NOTHING
    if name == "unicode":
        number = _read_argument(tokens, depth)
        return Atom(numbered_character(number))
    return None


def _read_font(name: str, tokens: FormulaTokens, depth: int) -> Atom:
    text = _read_argument(tokens, depth, is_prose=name in tables.TEXT_FONTS)
    if "``" in text:
        text = text.replace("``", "“").replace("''", "”")
    letters = text.strip()
    if name in tables.DOUBLE_STRUCK_FONTS and len(letters) == 1:
        return Atom(letters.translate(DOUBLE_STRUCK))
    if text in tables.OPERATORS:
        return Atom(text, "operator")
    # Inside a script or under an accent, a style marker would be taken for a character.
    if text and name in tables.STYLES and depth == 0:
        return Atom(styled(text, tables.STYLES[name]))
    return Atom(text)


def _read_unknown_command(name: str, tokens: FormulaTokens, depth: int) -> Atom:
    """It shows its argument if it has one, and else its own name."""
    argument = ""
    if tokens.peek() == "{" and depth < _MAX_DEPTH:
        argument = _read_argument(tokens, depth)
    return Atom(argument or name, "operator" if name == "operatorname" else "plain")

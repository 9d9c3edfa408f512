"""Reads one LaTeX formula into one line of Unicode.

pylatexenc's parser is not used: it costs 0.5 ms a formula, and scripts, fractions, accents and
spacing would still be ours to do.
"""

import re
from functools import lru_cache

from index.text.render.spans import styled
from index.text.render.tex import commands
from index.text.render.tex.commands import accented, script, symbol
from index.text.render.tex.layout import (
    BIG_OPERATORS,
    NOTHING,
    SPACE,
    Atom,
    binomial,
    fraction,
    join_atoms,
    root,
)

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|:=|[<>]=|\s+|.", re.DOTALL)

# Nothing nested deeper than this takes an argument, which bounds the recursion and the copying.
_MAX_DEPTH = 24
# An operator stops absorbing its scripts at this length, which bounds the copying too.
_LONGEST_OPERATOR = 80

_RELATIONS = frozenset([*"≤≥≠≈∼≃≅≡≍≪≫≲≳∝∈∉⊂⊆⊃⊇→←↔↦⇒⇔⟶≺≻≼≽⪯⪰≜≐", ":="])
_SIGNS = frozenset([*"=<>+-×·±∘⊗⊕∪∩∧∨", "<=", ">="])
_INFIX_COMMANDS = {r"\over": fraction, r"\choose": binomial}
_ESCAPES = {",": " ", ";": " ", ":": " ", "\\": "; ", "|": "‖", "!": "", "/": "", "-": ""}
_SPACE_NOT_BETWEEN_LETTERS = re.compile(r" (?![^\W\d])|(?<![^\W\d]) ")


class _Tokens:
    """Commands and characters. Any run of white space is one space, and past the end is nothing."""

    def __init__(self, source: str) -> None:
        tokens = [" " if token.isspace() else token for token in _TOKEN.findall(source)]
        # Reversed, because a list is cheap to change only at its end.
        self._stack = tokens[::-1]

    def peek(self, ahead: int = 1) -> str:
        return self._stack[-ahead] if len(self._stack) >= ahead else ""

    def take(self) -> str:
        return self._stack.pop() if self._stack else ""

    def skip(self, token: str) -> bool:
        """Take this token if it is the next one, and say whether it was."""
        if self.peek() != token:
            return False
        self._stack.pop()
        return True

    def put_back(self, letters: str) -> None:
        self._stack.extend(reversed(letters))


@lru_cache(maxsize=8192)
def render_formula(source: str) -> str:
    """`source` comes without its dollars. The result may hold style markers."""
    if source.isalnum():
        return source
    tokens = _Tokens(source)
    atoms = []
    # A stray closing brace ends a group early, so there may be several.
    while tokens.peek():
        atoms += _read_group(tokens, depth=0)
    return join_atoms(atoms).strip()


def _read_group(
    tokens: _Tokens, depth: int, closer: str = "}", *, is_prose: bool = False
) -> list[Atom]:
    atoms: list[Atom] = []
    infix_command = None
    infix_place = 0
    while token := tokens.take():
        if token == closer:
            break
        is_within_name = is_prose and tokens.peek().isalpha()  # as in `\text{top_k}`
        if token in ("^", "_") and depth < _MAX_DEPTH and not is_within_name:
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


def _attach_script(atoms: list[Atom], sign: str, tokens: _Tokens, depth: int) -> None:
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


def _read_script_argument(tokens: _Tokens, depth: int) -> str:
    # TeX raises only the first digit of 10^12, but nobody who writes that means it.
    digits = ""
    while tokens.peek().isdecimal():
        digits += tokens.take()
    if digits:
        return digits
    argument = _read_argument(tokens, depth).strip()
    return _SPACE_NOT_BETWEEN_LETTERS.sub("", argument)


def _append_atom(atoms: list[Atom], token: str, tokens: _Tokens, depth: int) -> None:
    atom = _read_atom(token, tokens, depth)
    if not atom.text:
        return
    # Without brackets, log 1/δ would read as (log 1)/δ, and a/b² as a/(b²).
    if token[1:] in commands.FRACTIONS:
        kinds_before = [before.kind for before in atoms[-2:] if before.kind != "space"]
        if kinds_before[-1:] == ["operator"] or tokens.peek() == "^":
            atom = Atom(f"({atom.text})")
    atoms.append(atom)


def _read_argument(tokens: _Tokens, depth: int, *, is_prose: bool = False) -> str:
    tokens.skip(" ")
    if tokens.skip("{"):
        return join_atoms(_read_group(tokens, depth + 1, is_prose=is_prose))
    while tokens.peek() not in ("", "}"):
        token = tokens.take()
        if token != " " and token[1:] not in commands.SILENT:
            return _read_atom(token, tokens, depth + 1).text
    return ""


def _read_atom(token: str, tokens: _Tokens, depth: int) -> Atom:
    """The atom that begins with `token`, which has just been taken."""
    if token in (" ", "~", "&"):
        return SPACE
    if token == "{" and depth < _MAX_DEPTH:
        atoms = _read_group(tokens, depth + 1)
        return atoms[0] if len(atoms) == 1 else Atom(join_atoms(atoms).strip())
    if token in ("{", "}", "$", "\\"):
        return NOTHING
    if token in _SIGNS or token in _RELATIONS:
        return Atom(token, "sign")
    if not token.startswith("\\"):
        return Atom(token)
    escaped = token[1:]
    if escaped.isalpha():
        name = commands.command_name(escaped)
        tokens.put_back(escaped.removeprefix(name))
        return _read_command(name, tokens, depth)
    if escaped in commands.TEXT_ACCENTS and depth < _MAX_DEPTH:
        letter = accented(_read_argument(tokens, depth), commands.TEXT_ACCENTS[escaped])
        return Atom(letter or escaped)
    text = _ESCAPES.get(escaped, escaped)
    return SPACE if text.isspace() else Atom(text)


def _read_command(name: str, tokens: _Tokens, depth: int) -> Atom:
    if name in commands.SPACES:
        return SPACE
    if name in commands.SILENT or name in commands.STYLE_SWITCHES:
        tokens.skip(" ")
        if name in ("left", "right"):
            tokens.skip(".")  # TeX's invisible bracket
        return NOTHING
    if depth < _MAX_DEPTH and (atom := _read_command_with_arguments(name, tokens, depth)):
        return atom
    if name == "mid":
        return Atom("|", "relation")
    text = symbol(name)
    if name in commands.OPERATORS or text in BIG_OPERATORS:
        return Atom(text or name, "operator")
    if text is None:
        # An unknown command shows its argument if it has one, and else its own name.
        has_argument = tokens.peek() == "{" and depth < _MAX_DEPTH
        argument = _read_argument(tokens, depth) if has_argument else ""
        return Atom(argument or name, "operator" if name == "operatorname" else "plain")
    if text in _RELATIONS:
        return Atom(text, "relation")
    if text in _SIGNS:
        return Atom(text, "sign")
    # In `\alpha x` the space only ends the command's name. In `\alpha + x` it is meant.
    if len(text) == 1 and tokens.peek(2).isalnum():
        tokens.skip(" ")
    return Atom(text)


def _read_command_with_arguments(name: str, tokens: _Tokens, depth: int) -> Atom | None:
    if name in commands.FRACTIONS:
        above = _read_argument(tokens, depth).strip()
        below = _read_argument(tokens, depth).strip()
        return fraction(above, below)
    if name in commands.BINOMIALS:
        above = _read_argument(tokens, depth)
        below = _read_argument(tokens, depth)
        return binomial(above, below)
    if name == "sqrt":
        degree = ""
        if tokens.skip("["):
            degree = join_atoms(_read_group(tokens, depth + 1, closer="]"))
        return root(degree, _read_argument(tokens, depth).strip())
    if name in commands.MATHS_ACCENTS:
        base = _read_argument(tokens, depth).strip()
        text = accented(base, commands.MATHS_ACCENTS[name])
        return Atom(text, "sign" if name == "not" else "plain")
    if name in commands.SCRIPT_SIGNS:
        return Atom(script(commands.SCRIPT_SIGNS[name], _read_argument(tokens, depth)))
    if name in commands.TEXT_FONTS or name in commands.MATHS_FONTS:
        return _read_font(name, tokens, depth)
    if name in commands.WRAPPERS and tokens.peek() == "{":
        opening, ending = commands.WRAPPERS[name]
        return Atom(opening + _read_argument(tokens, depth) + ending)
    if name in commands.SETTING_COUNTS:
        for _ in range(commands.SETTING_COUNTS[name]):
            _read_argument(tokens, depth)
        return NOTHING
    if name == "unicode":
        return Atom(commands.numbered_character(_read_argument(tokens, depth)))
    return None


def _read_font(name: str, tokens: _Tokens, depth: int) -> Atom:
    text = _read_argument(tokens, depth, is_prose=name in commands.TEXT_FONTS)
    if "``" in text:
        text = text.replace("``", "“").replace("''", "”")
    letters = text.strip()
    if name in commands.DOUBLE_STRUCK_FONTS and len(letters) == 1:
        return Atom(letters.translate(commands.DOUBLE_STRUCK))
    if text in commands.OPERATORS:
        return Atom(text, "operator")
    # Inside a script or under an accent, a style marker would be taken for a character.
    if text and name in commands.STYLES and depth == 0:
        return Atom(styled(text, commands.STYLES[name]))
    return Atom(text)

"""Rules for what follows a backslash in prose: LaTeX's commands, accents and escapes."""

import re
from typing import NamedTuple

from index.model import Style
from index.text.render.markers import CLOSE, OPEN, protect
from index.text.render.markup.formula_rules import (
    BACKSLASHED_FORMULA,
    replace_backslashed_formula,
    shown_formula,
)
from index.text.render.markup.link_rules import latex_link
from index.text.render.markup.rewriter import Rewriter
from index.text.render.tex import command_tables as tables
from index.text.render.tex.unicode_forms import TEXT_ACCENTS, accented, symbol

_LETTERS = re.compile(r"[A-Za-z]+")
_SPACE = re.compile(" ")
_SPACE_BEFORE_BRACE = re.compile(r" (?=\{)")
_ACCENTED_LETTER = re.compile(
    r"""
    \\
    (?: (?P<accent_sign> ['`^"~=.] ) (?: (?<=\{\\.) [ ] )?   # {\" u}, but not \" quoted
      | (?P<accent_letter> [uvHckrdb] ) (?=[ {\\]) [ ]?
    )
    (?: \{ (?P<nested> \\ (?: ['`^"~=.] | [uvdc][ ]? (?=\{) | [uvdc][ ] )       # \~{\^e}
          (?: [^\W\d_] | \{ [^\W\d_] \} ) ) \}
      | \{ [ ]? \\? (?P<braced> [^\W\d_] ) [ ]? \}   # \'{e}
      | \\ (?P<dotless> [ij] ) \b [ ]?               # \'\i
      | (?P<bare> [^\W\d_] )                         # \'e
    )
    """,
    re.VERBOSE,
)
_ESCAPED_ENTITY = re.compile(r"\\&(?:amp|lt|gt|quot|apos);")  # HTML that was then escaped for LaTeX
# A star and up to two arguments in square brackets.
_OPTIONS = re.compile(r"\*?(?:\[[^\[\]]{0,60}\]){0,2}")
_OPTION_EDGE = re.compile(r"[\[\]*]")
_TIE_OR_BACKSLASH = re.compile(r"[~\\]")
_DIGIT_ARGUMENT = re.compile(r" ?\{?(?P<digit>\d)\}?")
_ROMAN_NUMERALS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ESCAPES = {",": " ", ";": " ", ":": " ", "\\": " ", "!": "", "/": "", "-": "", "@": "", "|": "‖"}
_STYLES: dict[str, Style] = tables.STYLES | tables.STYLE_SWITCHES
_FONTS = tables.TEXT_FONTS.union(_STYLES)


class _TexCommand(NamedTuple):
    name: str
    start: int
    """Of the backslash."""
    end: int
    """Of the name."""


def backslash(rewriter: Rewriter, start: int) -> None:
    text = rewriter.text
    if formula := BACKSLASHED_FORMULA.match(text, start):
        replace_backslashed_formula(rewriter, formula)
    elif found := _ACCENTED_LETTER.match(text, start):
        rewriter.replace(start, found.end(), _accented_letter(found))
    elif letters := _LETTERS.match(text, start + 1):
        name = tables.command_name(letters.group())
        name_end = letters.start() + len(name)
        _replace_command(rewriter, _TexCommand(name, start, name_end))
    elif _ESCAPED_ENTITY.match(text, start):
        rewriter.delete(start, start + 1)
    else:
        escaped = rewriter.at(start + 1)
        shown = _ESCAPES.get(escaped, escaped)
        rewriter.replace(start, start + 2, protect(shown))


def _accented_letter(found: re.Match[str]) -> str:
    inner = _ACCENTED_LETTER.match(found["nested"] or "")
    letter = _accented_letter(inner) if inner else found["braced"] or found["dotless"]
    accent = found["accent_sign"] or found["accent_letter"]
    return accented(letter or found["bare"], TEXT_ACCENTS[accent])


def _replace_command(rewriter: Rewriter, command: _TexCommand) -> None:
    name, start, end = command
    if name in tables.LINKS:
        latex_link(rewriter, start, end, takes_label=name != "url")
    elif name in tables.MATHS_ONLY:
        _replace_bare_formula(rewriter, command)
    elif name in tables.SETTING_COUNTS:
        _delete_with_settings(rewriter, command)
    elif name in tables.STYLE_SWITCHES and rewriter.open_groups and rewriter.at(end) != "{":
        _style_rest_of_group(rewriter, command)
    elif name in tables.SPACES:
        rewriter.replace(start, end, " ")
    elif name == "item":
        rewriter.replace(start, end, "\n• ")
    elif name == "romannumeral":
        _replace_roman_numeral(rewriter, command)
    else:
        _replace_other_command(rewriter, command)


def _replace_bare_formula(rewriter: Rewriter, command: _TexCommand) -> None:
    """A maths command outside any dollars. The formula ends with the command's arguments."""
    name, start, end = command
    if name == "sqrt":
        end = rewriter.skip(_OPTIONS, end)
    end = _maths_argument_end(rewriter, end)
    if name in tables.FRACTIONS or name == "binom":
        end = _maths_argument_end(rewriter, end)
    rewriter.replace(start, end, shown_formula(rewriter.text[start:end]))


def _maths_argument_end(rewriter: Rewriter, place: int) -> int:
    place = rewriter.skip(_SPACE, place)
    if rewriter.at(place) != "\\":
        return rewriter.group_end(place) or place + 1
    # The argument is itself a command, as in \tilde\mathcal{O}.
    name_end = rewriter.skip(_LETTERS, place + 1)
    return rewriter.group_end(name_end) or name_end


def _delete_with_settings(rewriter: Rewriter, command: _TexCommand) -> None:
    end = _settings_end(rewriter, command)
    # The words of \textcolor{red}{words} stay, without their braces. \color takes no words.
    if rewriter.at(end) == "{" and command.name != "color":
        rewriter.open_group(command.start, end + 1)
    else:
        rewriter.delete(command.start, end)


def _settings_end(rewriter: Rewriter, command: _TexCommand) -> int:
    end = command.end
    # The braces were stripped, as in \beginitemize.
    if rewriter.at(end).isalpha():
        return rewriter.skip(_LETTERS, end)
    for _ in range(tables.SETTING_COUNTS[command.name]):
        end = rewriter.skip(_OPTIONS, end)
        end = rewriter.group_end(end) or end
    return end


def _style_rest_of_group(rewriter: Rewriter, command: _TexCommand) -> None:
    style = tables.STYLE_SWITCHES[command.name]
    end = rewriter.skip(_SPACE, command.end)
    rewriter.replace(command.start, end, OPEN[style])
    rewriter.open_groups[-1].append(CLOSE[style])


def _replace_roman_numeral(rewriter: Rewriter, command: _TexCommand) -> None:
    if argument := _DIGIT_ARGUMENT.match(rewriter.text, command.end):
        numeral = _ROMAN_NUMERALS[int(argument["digit"])]
        rewriter.replace(command.start, argument.end(), numeral)
    else:
        _replace_other_command(rewriter, command)


def _replace_other_command(rewriter: Rewriter, command: _TexCommand) -> None:
    """It shows its argument if it has one, and else a symbol, nothing, or its own name."""
    name = command.name
    brace = _argument_place(rewriter, command)
    has_brace = rewriter.at(brace) == "{"
    has_argument = has_brace and rewriter.at(brace + 1) != "}"
    if name in tables.OPERATORS and not has_brace:
        _show_operator(rewriter, command)
    elif has_argument and name in tables.CITATIONS:
        _open_citation(rewriter, command, brace)
    elif has_argument and (name in tables.WRAPPERS or symbol(name) is None):
        _open_argument(rewriter, command, brace)
    elif name in _FONTS or name in tables.SILENT or name in tables.CITATIONS:
        _delete_command(rewriter, command)
    else:
        _show_symbol_or_name(rewriter, command)


def _argument_place(rewriter: Rewriter, command: _TexCommand) -> int:
    """Where the argument's brace is, if the command has an argument."""
    if command.name in tables.WRAPPERS:
        options_end = rewriter.skip(_OPTIONS, command.end)
        return rewriter.skip(_SPACE_BEFORE_BRACE, options_end)
    if command.name in _FONTS:
        return rewriter.skip(_SPACE_BEFORE_BRACE, command.end)
    return command.end


def _show_operator(rewriter: Rewriter, command: _TexCommand) -> None:
    shown = command.name
    if rewriter.before(command.start).isalnum():
        shown = " " + shown
    if rewriter.at(command.end).isalnum():
        shown += " "
    rewriter.replace(command.start, command.end, shown)


def _open_citation(rewriter: Rewriter, command: _TexCommand, brace: int) -> None:
    r"""`\citep[Ch.~2]{key}` reads `[key, Ch. 2]`."""
    opening, ending = tables.WRAPPERS[command.name]
    if rewriter.before(command.start).isalnum():
        opening = " " + opening
    options = rewriter.text[command.end : brace].strip()
    notes = ""
    for note in _OPTION_EDGE.split(options):
        if note:
            notes += ", " + _TIE_OR_BACKSLASH.sub(" ", note)
    rewriter.open_group(command.start, brace + 1, opening, notes + ending)


def _open_argument(rewriter: Rewriter, command: _TexCommand, brace: int) -> None:
    if style := _STYLES.get(command.name):
        opening, ending = OPEN[style], CLOSE[style]
    else:
        opening, ending = tables.WRAPPERS.get(command.name, ("", ""))
    end = brace + 1
    if command.name == "footnote" and rewriter.at(end) in " ~":
        end += 1
    rewriter.open_group(command.start, end, opening, ending)


def _delete_command(rewriter: Rewriter, command: _TexCommand) -> None:
    end = command.end
    # In `(\small words)` the space would be left just inside the bracket.
    if rewriter.before(command.start) in "{(":
        end = rewriter.skip(_SPACE, end)
    rewriter.delete(command.start, end)


def _show_symbol_or_name(rewriter: Rewriter, command: _TexCommand) -> None:
    name, start, end = command
    shown = symbol(name) or name
    if rewriter.at(end) == ".":
        shown = shown.removesuffix(".")
    # Within a word, as in `Gro\ss e` and `a\textendash b`, a space only ends the command's name.
    is_text_symbol = name.startswith("text") and rewriter.before(start) != " "
    if name in tables.LETTERS or is_text_symbol:
        end = rewriter.skip(_SPACE, end)
    rewriter.replace(start, end, protect(shown))

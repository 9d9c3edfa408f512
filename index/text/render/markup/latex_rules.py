"""Rules for LaTeX in prose: its commands, accents, escapes and braces."""

import re

from index.model import Style
from index.text.render.markup.formula_rules import (
    BACKSLASHED_FORMULA,
    replace_backslashed_formula,
    shown_formula,
)
from index.text.render.markup.link_rules import latex_link
from index.text.render.markup.rewriter import Rewriter
from index.text.render.spans import CLOSE, OPEN, protect
from index.text.render.tex import commands
from index.text.render.tex.commands import TEXT_ACCENTS, accented, symbol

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
_STYLES: dict[str, Style] = commands.STYLES | commands.STYLE_SWITCHES
_FONTS = commands.TEXT_FONTS.union(_STYLES)

_SET_MEMBER = r"[-+±]?[\w.…]{1,3}"
_SET_MEMBERS = re.compile(f"{_SET_MEMBER}(?:, ?{_SET_MEMBER})+")
_DATA_PUNCTUATION = re.compile(r'[,;:|="]')
# A group is judged by this many characters, so that nested ones cost no more than flat ones.
_GLANCE = 80


def backslash(rewriter: Rewriter, start: int) -> None:
    text = rewriter.text
    if formula := BACKSLASHED_FORMULA.match(text, start):
        replace_backslashed_formula(rewriter, formula)
    elif found := _ACCENTED_LETTER.match(text, start):
        rewriter.replace(start, found.end(), _accented_letter(found))
    elif letters := _LETTERS.match(text, start + 1):
        name = commands.command_name(letters.group())
        _replace_command(rewriter, name, start, letters.start() + len(name))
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


def _replace_command(rewriter: Rewriter, name: str, start: int, end: int) -> None:
    """Here and below, `start` is that of the backslash and `end` that of the name."""
    if name in commands.LINKS:
        latex_link(rewriter, start, end, takes_label=name != "url")
    elif name in commands.MATHS_ONLY:
        _replace_bare_formula(rewriter, name, start, end)
    elif name in commands.SETTING_COUNTS:
        _delete_with_settings(rewriter, name, start, end)
    elif name in commands.STYLE_SWITCHES and rewriter.open_groups and rewriter.at(end) != "{":
        rewriter.replace(start, rewriter.skip(_SPACE, end), OPEN[_STYLES[name]])
        rewriter.open_groups[-1].append(CLOSE[_STYLES[name]])
    elif name in commands.SPACES:
        rewriter.replace(start, end, " ")
    elif name == "item":
        rewriter.replace(start, end, "\n• ")
    elif name == "romannumeral" and (argument := _DIGIT_ARGUMENT.match(rewriter.text, end)):
        rewriter.replace(start, argument.end(), _ROMAN_NUMERALS[int(argument["digit"])])
    else:
        _replace_other_command(rewriter, name, start, end)


def _replace_bare_formula(rewriter: Rewriter, name: str, start: int, end: int) -> None:
    """A maths command outside any dollars. The formula ends with the command's arguments."""
    if name == "sqrt":
        end = rewriter.skip(_OPTIONS, end)
    end = _maths_argument_end(rewriter, end)
    if name in commands.FRACTIONS or name == "binom":
        end = _maths_argument_end(rewriter, end)
    rewriter.replace(start, end, shown_formula(rewriter.text[start:end]))


def _maths_argument_end(rewriter: Rewriter, place: int) -> int:
    place = rewriter.skip(_SPACE, place)
    if rewriter.at(place) != "\\":
        return rewriter.group_end(place) or place + 1
    # The argument is itself a command, as in \tilde\mathcal{O}.
    name_end = rewriter.skip(_LETTERS, place + 1)
    return rewriter.group_end(name_end) or name_end


def _delete_with_settings(rewriter: Rewriter, name: str, start: int, end: int) -> None:
    if rewriter.at(end).isalpha():  # The braces were stripped, as in \beginitemize.
        end = rewriter.skip(_LETTERS, end)
    else:
        for _ in range(commands.SETTING_COUNTS[name]):
            end = rewriter.skip(_OPTIONS, end)
            end = rewriter.group_end(end) or end
    # The words of \textcolor{red}{words} stay, without their braces. \color takes no words.
    if rewriter.at(end) == "{" and name != "color":
        rewriter.open_group(start, end + 1)
    else:
        rewriter.delete(start, end)


def _replace_other_command(rewriter: Rewriter, name: str, start: int, end: int) -> None:
    """It shows its argument if it has one, and else a symbol, nothing, or its own name."""
    brace = _argument_place(rewriter, name, end)
    has_brace = rewriter.at(brace) == "{"
    has_argument = has_brace and rewriter.at(brace + 1) != "}"
    if name in commands.OPERATORS and not has_brace:
        space_before = " " if rewriter.before(start).isalnum() else ""
        space_after = " " if rewriter.at(end).isalnum() else ""
        rewriter.replace(start, end, space_before + name + space_after)
    elif has_argument and name in commands.CITATIONS:
        _open_citation(rewriter, name, start, end, brace)
    elif has_argument and (name in commands.WRAPPERS or symbol(name) is None):
        _open_argument(rewriter, name, start, brace)
    elif name in _FONTS or name in commands.SILENT or name in commands.CITATIONS:
        # In `(\small words)` the space would be left just inside the bracket.
        follows_bracket = rewriter.before(start) in "{("
        rewriter.delete(start, rewriter.skip(_SPACE, end) if follows_bracket else end)
    else:
        _show_symbol_or_name(rewriter, name, start, end)


def _argument_place(rewriter: Rewriter, name: str, end: int) -> int:
    """Where the argument's brace is, if the command has an argument."""
    if name in commands.WRAPPERS:
        options_end = rewriter.skip(_OPTIONS, end)
        return rewriter.skip(_SPACE_BEFORE_BRACE, options_end)
    if name in _FONTS:
        return rewriter.skip(_SPACE_BEFORE_BRACE, end)
    return end


def _open_citation(rewriter: Rewriter, name: str, start: int, end: int, brace: int) -> None:
    r"""`\citep[Ch.~2]{key}` reads `[key, Ch. 2]`."""
    opening, ending = commands.WRAPPERS[name]
    if rewriter.before(start).isalnum():
        opening = " " + opening
    options = rewriter.text[end:brace].strip()
    notes = ""
    for note in _OPTION_EDGE.split(options):
        if note:
            notes += ", " + _TIE_OR_BACKSLASH.sub(" ", note)
    rewriter.open_group(start, brace + 1, opening, notes + ending)


def _open_argument(rewriter: Rewriter, name: str, start: int, brace: int) -> None:
    if style := _STYLES.get(name):
        opening, ending = OPEN[style], CLOSE[style]
    else:
        opening, ending = commands.WRAPPERS.get(name, ("", ""))
    end = brace + 1
    if name == "footnote" and rewriter.at(end) in " ~":
        end += 1
    rewriter.open_group(start, end, opening, ending)


def _show_symbol_or_name(rewriter: Rewriter, name: str, start: int, end: int) -> None:
    shown = symbol(name) or name
    if rewriter.at(end) == ".":
        shown = shown.removesuffix(".")
    # Within a word, as in `Gro\ss e` and `a\textendash b`, a space only ends the command's name.
    is_text_symbol = name.startswith(("text", "slash")) and rewriter.before(start) != " "
    if name in commands.LETTERS or is_text_symbol:
        end = rewriter.skip(_SPACE, end)
    rewriter.replace(start, end, protect(shown))


def opening_brace(rewriter: Rewriter, start: int) -> None:
    if _is_tex_group(rewriter, start):
        rewriter.open_group(start, start + 1)
    else:
        rewriter.open_groups.append(["}"])


def closing_brace(rewriter: Rewriter, start: int) -> None:
    if rewriter.open_groups:
        endings = rewriter.open_groups.pop()
        rewriter.replace(start, start + 1, "".join(reversed(endings)))
    elif rewriter.braces_protect_capitals or rewriter.is_latex:
        rewriter.delete(start, start + 1)


def _is_tex_group(rewriter: Rewriter, start: int) -> bool:
    r"""Tell TeX's braces, `{\em x}` and `{BERT}`, from the author's: `{0,1}`, `{class}`."""
    end = rewriter.group_end(start)
    glance_end = start + _GLANCE
    if end is not None:
        glance_end = min(glance_end, end - 1)
    inside = rewriter.text[start + 1 : glance_end]

    if rewriter.braces_protect_capitals or inside.lstrip().startswith("\\"):
        return not _SET_MEMBERS.fullmatch(inside)
    if end is None:
        return False
    if inside.startswith(("http", "{")) and "," not in inside:
        return True
    is_empty_or_sign = len(inside) < 2 and not inside.isalnum()
    if is_empty_or_sign:
        return True
    if _DATA_PUNCTUATION.search(inside):
        return False
    is_within_word = rewriter.before(start).isalpha() or rewriter.at(end).isalpha()
    has_capitals = len(inside) > 1 and inside != inside.lower()
    return is_within_word or has_capitals or " " in inside or rewriter.is_latex

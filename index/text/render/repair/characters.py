"""Restores the characters that an encoding, a PDF or a string escape got wrong."""

import re
import unicodedata

from index.text.render.repair.mojibake import WINDOWS_CHARACTERS, repair_mojibake
from index.text.safe import safe_text

_ODD_CHARACTER = re.compile(
    "["
    "\ufb00-\ufb06"  # ligatures
    "\x91-\x97"  # Windows-1252's quotes and dashes, read as Latin-1
    "\xad\u200b\u2060\ufeff"  # invisible ones
    "]"
)
# Each branch starts with its accent and looks back from there, which is much faster.
_LOOSE_ACCENT = re.compile(
    r"""
      ¨ (?<=[A-Za-z ]¨) [aouAOUı]   # Schr¨odinger
    | ´ (?<=[A-Za-z]´) [aeiouı]     # Fr´echet
    """,
    re.VERBOSE,
)
_COMBINING_FORMS = {"¨": "\u0308", "´": "\u0301"}

# A LaTeX command whose start was read as a string escape, such as the tab in "\times".
_EATEN_COMMAND = re.compile(
    r"""
      \t (?= imes\b | heta\b | ilde\b | ext(?:bf|it|tt|rm|sc|\{) )
    | \f (?= rac\b )
    | \x08 (?= eta\b | egin\b | oldsymbol )
    | \a (?= lpha\b )
    | \r (?= ightarrow | ight[)\]\\] )
    """,
    re.VERBOSE,
)
_STRING_ESCAPES = {"\t": r"\t", "\f": r"\f", "\b": r"\b", "\a": r"\a", "\r": r"\r"}
# PDF viewers copy a hyphen at the end of a line as U+0002.
_COPIED_HYPHEN = re.compile(r"\x02(?<=\w\x02)(?=\w)")
_PARAGRAPH_SEPARATOR = "\u2029"

# What PDF extraction writes for a glyph that it cannot name.
_GLYPH = re.compile(r"\(cid:(?P<number>\d{1,5})\)(?P<space>\s*)")
# The numbers depend on the font. These hold for TeX's fonts, and for most others in papers.
_GLYPH_LIGATURES = {
    "2": "fi",
    "3": "fl",
    "11": "ff",
    "12": "fi",
    "13": "fl",
    "14": "ffi",
    "15": "ffl",
    "222": "fi",
}
_GLYPH_SIGNS = {"96": "ℓ", "147": "“", "148": "”"}
_SOFT_HYPHEN_GLYPH = "173"


def repair_characters(text: str) -> str:
    """The result is also safe to print."""
    if not text.isascii():
        text = repair_mojibake(text)
        text = _ODD_CHARACTER.sub(_plain_character, text)
        text = _LOOSE_ACCENT.sub(_attach_accent, text)
    if "(cid:" in text:
        text = _GLYPH.sub(_read_glyph, text)
    if text.isprintable():
        return text
    text = _EATEN_COMMAND.sub(_restore_escape, text)
    text = _COPIED_HYPHEN.sub("-\n", text)
    text = text.replace(_PARAGRAPH_SEPARATOR, "\n\n")
    return safe_text(text)


def _plain_character(odd: re.Match[str]) -> str:
    char = odd.group()
    if char.isalpha():
        return unicodedata.normalize("NFKC", char)
    return WINDOWS_CHARACTERS.get(ord(char), "")


def _attach_accent(loose: re.Match[str]) -> str:
    accent = loose.group()[0]
    letter = loose.group()[1].replace("ı", "i")
    return letter + _COMBINING_FORMS[accent]


def _restore_escape(eaten: re.Match[str]) -> str:
    return _STRING_ESCAPES[eaten.group()]


def _read_glyph(glyph: re.Match[str]) -> str:
    number = glyph["number"]
    if number == _SOFT_HYPHEN_GLYPH:
        return ""
    if number in _GLYPH_LIGATURES and _is_in_word(glyph):
        return _GLYPH_LIGATURES[number] + glyph["space"]
    return _GLYPH_SIGNS.get(number, "") + glyph["space"]


def _is_in_word(glyph: re.Match[str]) -> bool:
    text = glyph.string
    start, end = glyph.span()
    if start > 0 and text[start - 1].isalpha():
        return True
    if glyph["space"]:
        return False
    following = text[end : end + 2]
    return len(following) == 2 and following.isalpha() and following.islower()

"""Shows characters that the terminal lacks by stand-ins of the same width."""

import codecs
import unicodedata

APPROXIMATE = "paperpane-approximate"  # an error handler's name, for `errors=`

# Each stand-in, and the characters that it stands for.
_STAND_INS = {
    "+": "╭╮╰╯┌┐└┘├┤┬┴┼",
    "-": "─━–—−‐▔▁",
    "|": "│▏▕▊▎",
    "#": "█┃▌▍▋▉●■▇",
    ".": "░·…•",
    ">": "▸›→≥",
    "<": "←≤",
    "*": "★",
    "!": "◆",
    "n": "✎",
    "x": "✗×",
    "o": "◔◑◕○",
    "^": "↑",
    "v": "↓",
    "'": "‘’",
    '"': "“”",
}
_DOUBLE_WIDTHS = ("W", "F")  # Unicode's "wide" and "fullwidth"


def _stand_in(character: str) -> str:
    if unicodedata.combining(character):
        return ""
    if unicodedata.east_asian_width(character) in _DOUBLE_WIDTHS:
        return "??"
    for stand_in, characters in _STAND_INS.items():
        if character in characters:
            return stand_in
    unaccented = unicodedata.normalize("NFKD", character)[0]
    return unaccented if unaccented.isascii() else "?"


def _approximate(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = error.object[error.start : error.end]
    return "".join(map(_stand_in, lacking)), error.end


codecs.register_error(APPROXIMATE, _approximate)

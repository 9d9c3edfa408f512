"""Shows text on a terminal whose character set lacks some of it, without moving anything from its column."""

import codecs
import unicodedata

APPROXIMATE = "paperpane-approximate"  # an error handler's name, for `errors=`

_STAND_INS = {
    character: stand_in
    for characters, stand_in in (
        ("╭╮╰╯┌┐└┘├┤┬┴┼", "+"),
        ("─━–—−‐▔▁", "-"),
        ("│▏▕▊▎", "|"),
        ("█┃▌▍▋▉●■", "#"),
        ("░·…•", "."),
        ("▸›→≥", ">"),
        ("←≤", "<"),
        ("★", "*"),
        ("✎", "n"),
        ("✗×", "x"),
        ("◔◑◕○", "o"),
        ("↑", "^"),
        ("↓", "v"),
        ("‘’", "'"),
        ("“”", '"'),
    )
    for character in characters
}


def _stand_in(character: str) -> str:
    if unicodedata.combining(character):
        return ""
    if unicodedata.east_asian_width(character) in "WF":
        return "??"
    base = unicodedata.normalize("NFKD", character)[0]
    return _STAND_INS.get(character, base if base.isascii() else "?")


def _approximate(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(map(_stand_in, error.object[error.start : error.end])), error.end


codecs.register_error(APPROXIMATE, _approximate)

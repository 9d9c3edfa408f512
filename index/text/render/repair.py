"""Undoes what wrong encodings, PDF extraction and hard wrapping did to a text, before its markup is read."""

import re
import unicodedata
from contextlib import suppress

from index.text.render.hyphens import mend_broken_words
from index.text.safe import safe_text

# The bytes 0x80 to 0x9f as Windows-1252 shows them.
_WINDOWS = {
    code: bytes([code]).decode("cp1252", "ignore") or chr(code) for code in range(0x80, 0xA0)
}
_WINDOWS_BYTES = {ord(char): code for code, char in _WINDOWS.items()}
_TAIL = f"[\x80-\xbf{''.join(_WINDOWS.values())}]"
_MOJIBAKE = re.compile(f"[ÂÃÅÎÏ]{_TAIL}|[âï]{_TAIL}{{2}}")
_ODD_CHARACTER = re.compile("[\ufb00-\ufb06\x91-\x97\xad\u200b\u2060\ufeff]")
_LOOSE_ACCENT = re.compile("¨(?<=[A-Za-z ]¨)([aouAOUı])|´(?<=[A-Za-z]´)([aeiouı])")
# A command that was read as a string escape: the tab in "\times".
_EATEN_COMMAND = re.compile(
    r"\t(?=imes\b|heta\b|ilde\b|ext(?:bf|it|tt|rm|sc|\{))|\x0c(?=rac\b)|\x08(?=eta\b|egin\b|oldsymbol)|\x07(?=lpha\b)"
    r"|\r(?=ightarrow|ight[)\]\\])"
)
_EATEN_LETTER = {"\t": "\\t", "\x0c": "\\f", "\x08": "\\b", "\x07": "\\a", "\r": "\\r"}
_GLYPH = re.compile(r"\(cid:(\d{1,5})\)(\s*)")
# Glyph numbers belong to a font. These are the ligatures of TeX's, and of most others met in papers.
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
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
_LIST_ITEM = re.compile(r"([-*•])\s|\(?\d{1,2}[.)]\s")
_LABEL = re.compile(r"(?:Abstract|ABSTRACT)(?:[:.—]\s*|\s+(?=(?:We|This|In this|The|A|An) ))(?=\w)")


def repair(raw: str) -> str:
    """Safe text with single spaces, in which a line break means a paragraph or a list item."""
    text = _join_lines(repair_characters(raw))
    if ": //" in text:
        text = re.sub(r"(https?): //", r"\1://", text)
    if label := _LABEL.match(text):
        text = text[label.end() :]
    return text


def repair_characters(text: str) -> str:
    if not text.isascii():
        text = _MOJIBAKE.sub(_decode_again, text)
        text = _ODD_CHARACTER.sub(_plain_character, text)
        text = _LOOSE_ACCENT.sub(_attach_accent, text)
    if "(cid:" in text:
        text = _GLYPH.sub(_glyph, text)
    if text.isprintable():
        return text
    text = _EATEN_COMMAND.sub(lambda found: _EATEN_LETTER[found[0]], text)
    # PDF viewers copy a hyphen at the end of a line as U+0002.
    text = re.sub(r"\x02(?<=\w\x02)(?=\w)", "-\n", text)
    return safe_text(text.replace("\u2029", "\n\n"))


def _decode_again(found: re.Match[str]) -> str:
    with suppress(UnicodeError):
        return found[0].translate(_WINDOWS_BYTES).encode("latin-1").decode()
    return found[0]


def _plain_character(found: re.Match[str]) -> str:
    char = found[0]
    return unicodedata.normalize("NFKC", char) if char.isalpha() else _WINDOWS.get(ord(char), "")


def _attach_accent(found: re.Match[str]) -> str:
    return found[0][1].replace("ı", "i") + ("\u0308" if found[1] else "\u0301")


def _glyph(found: re.Match[str]) -> str:
    number, space = found.groups()
    if number == _SOFT_HYPHEN_GLYPH:
        return ""
    before, after = (
        found.string[max(0, found.start() - 1) : found.start()],
        found.string[found.end() : found.end() + 2],
    )
    in_word = before.isalpha() or (
        not space and len(after) == 2 and after.isalpha() and after.islower()
    )
    return (
        (_GLYPH_LIGATURES.get(number, "") if in_word else "") + _GLYPH_SIGNS.get(number, "") + space
    )


def _join_lines(text: str) -> str:
    if "- " in text or "-\n" in text:
        text = mend_broken_words(text)
    if "\n" not in text:
        return text.strip() if "  " not in text and text.isprintable() else " ".join(text.split())
    return "\n\n".join(filter(None, map(_join_paragraph, _PARAGRAPH_BREAK.split(text))))


def _join_paragraph(paragraph: str) -> str:
    lines = [" ".join(line.split()) for line in paragraph.strip().split("\n")]
    # Wrapping can put a dash or a "2)" first on a line. A list has several, and follows the end of a clause.
    items = {place: item for place, line in enumerate(lines) if (item := _LIST_ITEM.match(line))}
    first = min(items, default=0)
    if len(items) < 2 or (first and not lines[first - 1].endswith((":", ".", ",", ";"))):
        items = {}
    parts = []
    for place, line in enumerate(lines):
        if item := items.get(place):
            parts.append("\n• " + line[item.end() :] if item[1] else "\n" + line)
        else:
            parts.append(" " + line)
    return "".join(parts).strip()

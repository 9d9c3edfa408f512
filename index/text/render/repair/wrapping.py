"""Joins hard-wrapped lines, and keeps the breaks between paragraphs and list items."""

import re

from index.text.render.repair.broken_words import mend_broken_words

_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
_LIST_ITEM = re.compile(r"(?P<bullet>[-*•])\s|\(?\d{1,2}[.)]\s")
_CLAUSE_ENDS = (":", ".", ",", ";")


def unwrap(text: str) -> str:
    if "- " in text or "-\n" in text:
        text = mend_broken_words(text)
    if "\n" not in text:
        return single_spaced(text)
    paragraphs = map(_unwrap_paragraph, _PARAGRAPH_BREAK.split(text))
    return "\n\n".join(filter(None, paragraphs))


def single_spaced(text: str) -> str:
    # The only white space in printable text is the plain space, so splitting can be spared.
    if "  " not in text and text.isprintable():
        return text.strip()
    return " ".join(text.split())


def _unwrap_paragraph(paragraph: str) -> str:
    lines = [single_spaced(line) for line in paragraph.strip().split("\n")]
    if not _holds_list(lines):
        return " ".join(lines)
    parts = []
    for line in lines:
        item = _LIST_ITEM.match(line)
        if not item:
            parts.append(" " + line)
        elif item["bullet"]:
            parts.append("\n• " + line[item.end() :])
        else:
            parts.append("\n" + line)
    return "".join(parts).strip()


def _holds_list(lines: list[str]) -> bool:
    """Wrapping can put one dash or "2)" first on a line. A list has several, after a clause."""
    item_places = [place for place, line in enumerate(lines) if _LIST_ITEM.match(line)]
    if len(item_places) < 2:
        return False
    first = item_places[0]
    return first == 0 or lines[first - 1].endswith(_CLAUSE_ENDS)

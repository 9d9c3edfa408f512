"""Takes the style markers out of a text, and gives the spans that they enclosed."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field

from index.model import Span, Style
from index.text.render.markers import CLOSE, OPEN, unprotect

_OPENED_BY = {marker: style for style, marker in OPEN.items()}
_CLOSED_BY = {marker: style for style, marker in CLOSE.items()}
_MARKER = re.compile("([\x01-\x08])")
_BLANK_LINES = re.compile(r"\n{3,}")

# Normalising a pile of accents takes quadratic time, so a long text's piles are cut to Unicode's
# own limit for "stream-safe" text.
_MOST_ACCENTS = 30
_LONG_TEXT = 2000


@dataclass(slots=True)
class _PlainText:
    """The pieces between markers, joined so that no seam shows and `length` stays exact."""

    pieces: list[str] = field(default_factory=list)
    length: int = 0

    def add(self, piece: str) -> None:
        piece = _without_extra_space(piece)
        if not self.pieces:
            piece = piece.lstrip()
        elif self.pieces[-1][-1].isspace():
            piece = piece.lstrip(" ")
        if not piece:
            return
        # An accent combines with the letter before the marker. A line break swallows a space.
        may_change_last = piece[0] == "\n" or not piece[0].isascii()
        if self.pieces and may_change_last:
            piece = self._take_back_last() + piece
            if piece.startswith(" \n"):
                piece = piece[1:]
        piece = to_nfc(piece)
        self.pieces.append(piece)
        self.length += len(piece)

    def _take_back_last(self) -> str:
        piece = self.pieces.pop()
        self.pieces.append(piece[:-1])
        self.length -= 1
        return piece[-1]


def read_spans(marked: str) -> tuple[str, tuple[Span, ...]]:
    """The plain text and its spans. A style that is never closed styles nothing."""
    plain = _PlainText()
    spans = []
    starts: dict[Style, int] = {}
    depth: Counter[Style] = Counter()
    for piece in _MARKER.split(unprotect(marked)):
        if piece in _OPENED_BY:
            style = _OPENED_BY[piece]
            starts.setdefault(style, plain.length)
            depth[style] += 1
        elif piece in _CLOSED_BY:
            style = _CLOSED_BY[piece]
            if depth[style] == 1:
                spans.append(Span(starts.pop(style), plain.length, style))
            depth[style] = max(depth[style] - 1, 0)
        else:
            plain.add(piece)
    text = to_nfc("".join(plain.pieces)).strip()
    return text, _trimmed(spans, text)


def to_nfc(text: str) -> str:
    if text.isascii():
        return text
    if len(text) > _LONG_TEXT:
        text = _without_piled_accents(text)
    return unicodedata.normalize("NFC", text)


def _without_piled_accents(text: str) -> str:
    accents = [char for char in set(text) if unicodedata.category(char).startswith("M")]
    if not accents:
        return text
    accent = f"[{''.join(accents)}]"
    return re.sub(f"(?P<kept>{accent}{{{_MOST_ACCENTS}}}){accent}+", r"\g<kept>", text)


def _without_extra_space(piece: str) -> str:
    while "  " in piece:
        piece = piece.replace("  ", " ")
    if "\n" not in piece:
        return piece
    piece = piece.replace(" \n", "\n").replace("\n ", "\n")
    return _BLANK_LINES.sub("\n\n", piece)


def _trimmed(spans: list[Span], text: str) -> tuple[Span, ...]:
    """The spans in order, without the space at their edges and without the empty ones."""
    trimmed = []
    for span in spans:
        inside = text[span.start : span.end]
        if words := inside.strip():
            start = span.start + inside.index(words)
            trimmed.append(Span(start, start + len(words), span.style))
    return tuple(sorted(trimmed))

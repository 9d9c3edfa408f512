"""The lines that a web page shows, as copying it would give them."""

from html.parser import HTMLParser
from typing import NamedTuple

_UNSEEN = frozenset("script style noscript template svg nav footer select button".split())
_BLOCKS = frozenset("title p li tr dt h1 h2 h3 h4 h5 h6 ul ol table section article hr".split())
_LINES = frozenset("br div td th dd summary details".split())
_STRONG = ("strong", "b")


class ShownLine(NamedTuple):
    number: int
    text: str  # empty between two blocks
    link: str | None = None


def lines_of(html: str) -> list[ShownLine]:
    page = _Page()
    page.feed(html)
    page.close()
    page.end_line()
    return page.lines


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[ShownLine] = []
        self._text = ""
        self._link: str | None = None
        self._unseen_depth = 0
        self._opens_in_bold = False

    def handle_starttag(self, tag: str, attributes: list[tuple[str, str | None]]) -> None:
        self._unseen_depth += tag in _UNSEEN
        self._break_at(tag)
        if tag in _STRONG:
            self._opens_in_bold = not self._text.strip()
        if tag == "a" and not self._unseen_depth:
            self._link = self._link or dict(attributes).get("href")

    def handle_endtag(self, tag: str) -> None:
        self._unseen_depth -= tag in _UNSEEN and self._unseen_depth > 0
        self._break_at(tag)
        if tag in _STRONG and self._opens_in_bold:  # A title, whose authors may follow at once.
            self.end_line()

    def handle_data(self, data: str) -> None:
        if not self._unseen_depth:
            self._text += data

    def end_line(self) -> None:
        if text := " ".join(self._text.split()):
            self.lines.append(ShownLine(self.getpos()[0], text, self._link))
        self._text = ""
        self._link = None

    def _break_at(self, tag: str) -> None:
        if tag in _LINES or tag in _BLOCKS:
            self.end_line()
        if tag in _BLOCKS:
            self.lines.append(ShownLine(self.getpos()[0], ""))

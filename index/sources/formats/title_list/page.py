"""The lines that a web page shows, as copying it would give them."""

from html.parser import HTMLParser
from typing import NamedTuple

from index.sources.formats.title_list.author_lines import POSSIBLY_AUTHORS, likeness_to_authors

_UNSEEN = frozenset("script style noscript template svg nav footer select button".split())
_BLOCKS = frozenset("title p li tr dt h1 h2 h3 h4 h5 h6 ul ol table section article hr".split())
_LINES = frozenset("br div td th dd summary details".split())
_STRONG = ("strong", "b")
_RUNS = ("a", "i", "em", "span")
_BETWEEN_PARTS = " ,.;:-–—"
_ONE_NAME = 0.6  # A plain name by itself looks at least this much like authors.
_MOST_WORDS_IN_NAME = 3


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
        self._run_edges: list[int] = []  # places in the text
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
        for part in _title_and_authors(self._text, self._run_edges) or [self._text]:
            if text := " ".join(part.split()):
                self.lines.append(ShownLine(self.getpos()[0], text, self._link))
        self._run_edges = []
        self._text = ""
        self._link = None

    def _break_at(self, tag: str) -> None:
        if tag in _RUNS:
            self._run_edges.append(len(self._text))
        if tag in _LINES or tag in _BLOCKS:
            self.end_line()
        if tag in _BLOCKS:
            self.lines.append(ShownLine(self.getpos()[0], ""))


def _title_and_authors(text: str, run_edges: list[int]) -> list[str] | None:
    """Both may be on one line, where a link or italics that open or close it set one apart."""
    inner = [edge for edge in run_edges if text[:edge].strip() and text[edge:].strip(" .\n")]
    outer = set(run_edges).difference(inner)
    cuts = inner[:1] * (min(run_edges, default=0) in outer)
    cuts += inner[-1:] * (max(run_edges, default=0) in outer)
    for cut in cuts:
        parts = [" ".join(part.split()).strip(_BETWEEN_PARTS) for part in (text[:cut], text[cut:])]
        title, authors = sorted(parts, key=likeness_to_authors)
        is_at_comma = "," in text[:cut].rstrip()[-1:] + text[cut:].lstrip()[:1]
        is_title = len(title.split()) > (_MOST_WORDS_IN_NAME if is_at_comma else 1)
        is_title &= likeness_to_authors(title) < (POSSIBLY_AUTHORS if is_at_comma else _ONE_NAME)
        if is_title and likeness_to_authors(authors) >= POSSIBLY_AUTHORS:
            return parts
    return None

"""A web page, read as the lines that it shows, with its links and emphasis as in Markdown."""

from collections.abc import Iterator
from html.parser import HTMLParser
from urllib.parse import quote

from index.sources.entry import Entry
from index.sources.formats.lists.headings import NumberedLine
from index.sources.formats.lists.reading_list import entries_in
from index.sources.textfile import TextFile

_UNSEEN = frozenset("script style noscript template svg nav footer select button sup".split())
_HEADINGS = {f"h{depth}": "#" * depth for depth in range(1, 7)} | {"title": "#"}
_BLOCKS = frozenset("p div li tr dt ul ol table section article hr".split()).union(_HEADINGS)
_LINES = frozenset("br td th dd summary details".split())
_EMPHASIS = {"strong": "**", "b": "**", "i": "*", "em": "*"}


def entries(file: TextFile) -> Iterator[Entry]:
    page = _Page()
    page.feed(file.whole())
    page.close()
    page.end_line()
    refusal = "a web page, not a list of papers; look on it for BibTeX or CSV to download"
    return entries_in(page.lines, "", refusal)


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[NumberedLine] = []  # An empty one stands between two blocks.
        self._text = ""
        self._address = ""  # of the link that is open
        self._unseen_depth = 0

    def handle_starttag(self, tag: str, attributes: list[tuple[str, str | None]]) -> None:
        self._unseen_depth += tag in _UNSEEN
        self._mark(tag)
        if tag in _HEADINGS:
            self.handle_data(f"{_HEADINGS[tag]} ")
        elif tag == "span" and self._text.strip()[-1:].isalnum():
            self.handle_data("\t")
        elif tag == "a" and (address := dict(attributes).get("href")):
            self.handle_data("[")
            self._address = quote(address, safe="%/:?#@!$&+,;=~")

    def handle_endtag(self, tag: str) -> None:
        if tag == "a":
            self._close_link()
        self._mark(tag)
        self._unseen_depth -= tag in _UNSEEN and self._unseen_depth > 0

    def handle_data(self, data: str) -> None:
        if not self._unseen_depth:
            self._text += data.replace("\t", " ") if len(data) > 1 else data

    def end_line(self) -> None:
        self._close_link()
        if any(map(str.isalnum, self._text)):
            words = self._text.replace("\n", " ").replace("\xa0", " ").split(" ")
            self.lines.append(NumberedLine(self.getpos()[0], " ".join(filter(None, words))))
        self._text = ""

    def _close_link(self) -> None:
        if self._address:
            self.handle_data(f"]({self._address})")
        self._address = ""

    def _mark(self, tag: str) -> None:
        self.handle_data(_EMPHASIS.get(tag, ""))
        if tag in _LINES or tag in _BLOCKS:
            self.end_line()
        if tag in _BLOCKS:
            self.lines.append(NumberedLine(self.getpos()[0], ""))

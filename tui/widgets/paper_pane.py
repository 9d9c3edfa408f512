"""The abstract, at a readable measure, with its authors, links and the user's own marks."""

from typing import TYPE_CHECKING, NamedTuple

from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from index.model import Marks, Paper
from index.text.safe import safe_line, safe_text
from tui.labels import DECISION_NAMES, DECISION_SIGNS
from tui.widgets.canvas import Ink, Line, clipped
from tui.widgets.pane import Pane

if TYPE_CHECKING:
    from index.search.highlight import Highlights

MEASURE = 88
MOST_AUTHORS = 12
NOTE_OPENING = 140

_STYLES = {
    "bold": Style(bold=True),
    "italic": Style(italic=True),
    "code": Style(italic=True),
    "link": Style(underline=True),
}


class Shown(NamedTuple):
    paper: Paper
    marks: Marks
    highlights: "Highlights"
    raw: bool = False
    reasons: str = ""  # why a suggestion or a similar paper is here


def links_of(paper: Paper) -> list[str]:
    return list(dict.fromkeys(filter(None, (paper.url, *paper.links))))


def _blocks(shown: Shown, ink: Ink) -> list[list[Text]]:
    """Groups of paragraphs, with a blank line between groups."""
    paper, marks = shown.paper, shown.marks

    def matched(text: str, style: Style) -> Text:
        marked = Text(text, style)
        for start, end in shown.highlights.spans(text):
            marked.stylize(ink.match, start, end)
        return marked

    authors = ", ".join(paper.authors[:MOST_AUTHORS])
    if len(paper.authors) > MOST_AUTHORS:
        authors += f" and {len(paper.authors) - MOST_AUTHORS} more"
    title = safe_text(paper.raw_title or "") if shown.raw else paper.title or ""
    abstract = matched(safe_text(paper.raw).expandtabs() if shown.raw else paper.text, ink.plain)
    for start, end, style in () if shown.raw else paper.spans:
        abstract.stylize_before(_STYLES[style], start, end)
    # The user's own words come first, where a short pane shows them; a long note is given whole at the end.
    note, pencil = safe_text(marks.note).expandtabs(), ("✎ ", ink.accent)
    opening = clipped(safe_line(note), NOTE_OPENING)
    remarks = Text.assemble(*((f"#{tag} ", ink.accent) for tag in marks.tags), style=ink.plain)
    if note:
        remarks.append_tokens([pencil, (opening, None)])
    return [
        [
            matched(title, ink.bold),
            matched(authors, ink.dim),
            Text(shown.reasons, ink.accent),
            remarks,
        ],
        [abstract or Text("This paper came without an abstract.", ink.dim)],
        [
            matched(" · ".join(paper.keywords), ink.dim),
            *(Text(link, ink.dim) for link in links_of(paper) if link not in paper.text),
        ],
        [Text.assemble(pencil, note, style=ink.plain)] if opening != note.strip() else [],
    ]


class PaperPane(Pane):
    shown: Shown | None = None
    position = ""
    _laid_out: tuple[tuple[Shown, int, Ink], list[Line]] | None = None

    def show(self, shown: Shown | None, position: str = "") -> None:
        if not (
            shown
            and self.shown
            and (shown.paper.id, shown.raw) == (self.shown.paper.id, self.shown.raw)
        ):
            self.top = 0
        self.shown, self.position = shown, position
        self.repaint()

    def _lines(self) -> list[Line]:
        if self.shown is None:
            return []
        key = (self.shown, self.size.width, self.ink)
        if self._laid_out is None or self._laid_out[0] != key:
            self._laid_out = key, self._lay_out(self.shown, self.size.width - 2)
        return self._laid_out[1]

    def _lay_out(self, shown: Shown, width: int) -> list[Line]:
        measure = max(min(width - 2, MEASURE), 2)
        margin = Segment(" " * max((width - measure) // 2, 1), self.ink.plain)
        console = self.app.console
        lines: list[Line] = []
        for block in _blocks(shown, self.ink):
            wrapped = [line for text in block if text for line in text.wrap(console, measure)]
            lines += [[]] * bool(lines and wrapped)
            for line in wrapped:
                line.rstrip()
                # Rich drops a text's own style where it has no spans.
                base = line.style if isinstance(line.style, Style) else self.ink.plain
                lines.append(
                    [
                        margin,
                        *(Segment(text, base + style) for text, style, _ in line.render(console)),
                    ]
                )
        return lines

    @property
    def length(self) -> int:
        return len(self._lines())

    def rows(self, span: range, width: int) -> list[Line]:
        return self._lines()[span.start : span.stop]

    def captions(self) -> tuple[str, str]:
        if self.shown is None:
            return "Abstract", ""
        paper, marks = self.shown.paper, self.shown.marks
        parts = (
            marks.decision and f"{DECISION_SIGNS[marks.decision]} {DECISION_NAMES[marks.decision]}",
            self.shown.raw and "raw",
            not paper.title and paper.name,
            *paper.byline,
            marks.note and "✎",
        )
        return " · ".join(part for part in parts if isinstance(part, str) and part), self.position

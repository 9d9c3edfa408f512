"""The pane that shows one paper at a readable measure, with the user's marks."""

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from rich.segment import Segment
from rich.style import Style

from index.model import DECISION_NAMES, DECISION_SIGNS, Marks, Paper, ScoreRank
from index.text.safe import safe_line, safe_text
from tui.labels import MEASURE, background, facts
from tui.widgets.canvas import Ink
from tui.widgets.cells import Emphasis, Line, StyledText, cell_len, clipped
from tui.widgets.pane import Captions, Pane

if TYPE_CHECKING:
    from index.library import Library, Listing

AROUND_CAPTIONS = 8  # cells of the top edge: its corners, spaces and least dashes
SHORT = 14  # rows; with fewer, the abstract needs them more than the authors do
MOST_AUTHORS = 12
MOST_AFFILIATIONS = 4
MOST_EMPHASISED = 0.5  # of an abstract; more would not stand out
NOTE_OPENING = 140  # characters

_STYLES = {
    "bold": Style(bold=True),
    "italic": Style(italic=True),
    "code": Style(italic=True),
    "link": Style(underline=True),
}


class Shown(NamedTuple):
    paper: Paper
    marks: Marks
    listing: "Listing"  # whose matches are highlighted
    reasons: str  # why a suggestion or a similar paper is here
    rank: ScoreRank | None
    main_sentence: tuple[int, int] | None


class PaperPane(Pane):
    shown: Shown | None = None
    is_raw = False
    is_zoomed = False  # It then has the screen to itself, and leaves nothing out.
    _position = ""
    _typesetter: "_Typesetter | None" = None  # that made `_lines`

    def __init__(self, library: "Library") -> None:
        super().__init__()
        self._library = library
        self._lines: list[Line] = []

    def show(self, paper: Paper, listing: "Listing", reasons: str, position: str) -> None:
        if self.shown is None or self.shown.paper.id != paper.id:
            self.top = 0
        library = self._library
        marks = library.marks.of(paper)
        rank = library.score_rank(paper)
        self.shown = Shown(paper, marks, listing, reasons, rank, library.main_sentence(paper))
        self._position = position
        self.repaint()

    def clear(self) -> None:
        self.shown = None
        self.repaint()

    def toggle_raw(self) -> None:
        self.is_raw = not self.is_raw
        self.top = 0
        self.repaint()

    def page_on(self, pages: int = 1) -> bool:
        """Keeps one line in sight. Returns whether there was more to show."""
        before = self.top
        self.scroll_lines(pages * max(self.page - 1, 1))
        return self.top != before

    def captions(self) -> Captions:
        if self.shown is None:
            return Captions("Abstract")
        paper = self.shown.paper
        marks = self.shown.marks
        parts = []
        if marks.decision:
            parts.append(f"{DECISION_SIGNS[marks.decision]} {DECISION_NAMES[marks.decision]}")
        if self.is_raw:
            parts.append("raw")
        parts += paper.byline
        if marks.note:
            parts.append("✎")
        title = " · ".join(parts)
        links = [name for name, link in (("pdf", paper.pdf), ("code", paper.code)) if link]
        room = self.size.width - len(self._position) - AROUND_CAPTIONS
        for fact in [*facts(paper, self.shown.rank), *links]:
            if cell_len(longer := f"{title} · {fact}") <= room:  # Half a fact would mislead.
                title = longer
        return Captions(title, self._position)

    def lines(self) -> list[Line]:
        if self.shown is None:
            return []
        width = self.size.width - 2
        is_short = self.page < SHORT
        typesetter = _Typesetter(self.shown, self.ink, width, is_short, self.is_raw, self.is_zoomed)
        if typesetter != self._typesetter:
            self._lines = typesetter.lines()
            self._typesetter = typesetter
        return self._lines


class _Typesetter(NamedTuple):
    """All that a paper's lines depend on."""

    shown: Shown
    ink: Ink
    width: int
    is_short: bool
    is_raw: bool
    is_zoomed: bool

    @property
    def measure(self) -> int:
        return max(min(self.width - 2, MEASURE), 2)

    def lines(self) -> list[Line]:
        margin = Segment(" " * max((self.width - self.measure) // 2, 1), self.ink.plain)
        lines: list[Line] = []
        for block in self._blocks():
            paragraphs = [paragraph for paragraph in block if paragraph.text]
            if lines and paragraphs:
                lines.append([])
            for paragraph in paragraphs:
                lines += [[margin, *line] for line in paragraph.wrapped(self.measure)]
        return lines

    def _blocks(self) -> list[list[StyledText]]:
        """Groups of paragraphs, any of which may be empty.

        The user's own words come first, where a short pane shows them. A long note is cut there,
        and given whole at the end.
        """
        paper, marks, ink = self.shown.paper, self.shown.marks, self.ink
        is_to_come = any(session.local_end.date() >= date.today() for session in paper.sessions)
        sessions = [StyledText(session.label, ink.dim) for session in paper.sessions]
        head = [
            self._heading(),
            self._highlighted(self._authors(), ink.dim),
            *(sessions if is_to_come else ()),
            StyledText(self.shown.reasons, ink.accent),
            _tags_and_note(marks, ink),
        ]
        places = background(paper, None if self.is_zoomed else MOST_AFFILIATIONS)
        links = [link for link in paper.all_links if link not in paper.text]
        foot = [self._highlighted(" · ".join(paper.keywords), ink.dim)]
        foot += [] if is_to_come else sessions
        foot += [StyledText(line, ink.dim) for line in places + links]
        return [head, [self._abstract()], foot, [_long_note(marks, ink)]]

    def _highlighted(self, text: str, style: Style, beneath: Sequence[Emphasis] = ()) -> StyledText:
        spans = self.shown.listing.highlights.spans(text)
        matches = [Emphasis(start, end, self.ink.match) for start, end in spans]
        return StyledText(text, style, [*beneath, *matches])

    def _heading(self) -> StyledText:
        paper = self.shown.paper
        if self.is_raw:
            return self._highlighted(safe_text(paper.raw_title or ""), self.ink.bold)
        if paper.title:
            return self._highlighted(paper.title, self.ink.bold)
        if paper.text.startswith(paper.headline.rstrip("…")):  # It is about to be read anyway.
            return StyledText("", self.ink.plain)
        return self._highlighted(listed_headline(paper), self.ink.accent)

    def _authors(self) -> str:
        """In a short pane they keep to one line if they can."""
        paper = self.shown.paper
        usual = paper.author_line(None if self.is_zoomed else MOST_AUTHORS)
        if self.is_zoomed or not self.is_short or self.shown.listing.highlights.spans(usual):
            return usual
        shorter = map(paper.author_line, range(MOST_AUTHORS, 0, -1))
        return next((line for line in shorter if cell_len(line) <= self.measure), usual)

    def _abstract(self) -> StyledText:
        paper = self.shown.paper
        text = safe_text(paper.raw).expandtabs() if self.is_raw else paper.text
        if not text:
            return StyledText("This paper came without an abstract.", self.ink.dim)
        if self.is_raw:
            return self._highlighted(text, self.ink.plain)
        own_styles = [Emphasis(start, end, _STYLES[style]) for start, end, style in paper.spans]
        if self.shown.main_sentence:
            start, end = self.shown.main_sentence
            if end - start < MOST_EMPHASISED * len(text):
                own_styles.append(Emphasis(start, end, _STYLES["bold"]))
        return self._highlighted(text, self.ink.plain, own_styles)


def listed_headline(paper: Paper) -> str:
    """With its colon, a derived headline would pass for a title."""
    if paper.name and not paper.title and paper.headline.startswith(f"{paper.name}: "):
        return paper.headline.replace(f"{paper.name}: ", f"{paper.name}  ", 1)
    return paper.headline


def _tags_and_note(marks: Marks, ink: Ink) -> StyledText:
    elsewhere = f"★ kept in {', '.join(marks.kept_in)} " if marks.kept_in else ""
    lead = elsewhere + "".join(f"#{tag} " for tag in marks.tags) + ("✎ " if marks.note else "")
    emphases = [
        Emphasis(0, len(elsewhere), ink.dim),
        Emphasis(len(elsewhere), len(lead), ink.accent),
    ]
    return StyledText(lead + _opening(marks.note), ink.plain, emphases)


def _long_note(marks: Marks, ink: Ink) -> StyledText:
    note = safe_text(marks.note).expandtabs()
    if note.strip() == _opening(note):
        return StyledText("", ink.plain)
    return StyledText(f"✎ {note}", ink.plain, [Emphasis(0, 1, ink.accent)])


def _opening(note: str) -> str:
    return clipped(safe_line(note), NOTE_OPENING)

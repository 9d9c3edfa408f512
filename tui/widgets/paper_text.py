"""A paper as styled paragraphs: its title, authors, abstract and links, and the user's marks."""

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from rich.style import Style

from index.model import Marks, Paper, ScoreRank
from index.text.safe import safe_line, safe_text
from tui.labels import background
from tui.widgets.canvas import Ink, clipped
from tui.widgets.cells import cell_len
from tui.widgets.styled_text import Emphasis, StyledText

if TYPE_CHECKING:
    from index.library import Library, Listing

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


def as_shown(library: "Library", paper: Paper, listing: "Listing", reasons: str) -> Shown:
    marks = library.marks.of(paper)
    rank = library.score_rank(paper)
    return Shown(paper, marks, listing, reasons, rank, library.main_sentence(paper))


def listed_headline(paper: Paper) -> str:
    """With its colon, a derived headline would pass for a title."""
    if paper.name and not paper.title and paper.headline.startswith(f"{paper.name}: "):
        return paper.headline.replace(f"{paper.name}: ", f"{paper.name}  ", 1)
    return paper.headline


def blocks(
    shown: Shown, ink: Ink, *, is_raw: bool, is_zoomed: bool, byline_width: int | None
) -> list[list[StyledText]]:
    """Groups of paragraphs, any of which may be empty.

    The user's own words come first, where a short pane shows them. A long note is cut there, and
    given whole at the end. With a `byline_width`, the authors keep to one line if they can.
    """
    paper = shown.paper
    is_to_come = any(session.local_end.date() >= date.today() for session in paper.sessions)
    sessions = [StyledText(session.label, ink.dim) for session in paper.sessions]
    head = [
        _heading(shown, ink, is_raw),
        _highlighted(_authors(shown, is_zoomed, byline_width), ink.dim, shown, ink),
        *(sessions if is_to_come else ()),
        StyledText(shown.reasons, ink.accent),
        _tags_and_note(shown.marks, ink),
    ]
    facts = background(paper, None if is_zoomed else MOST_AFFILIATIONS)
    links = [link for link in paper.all_links if link not in paper.text]
    foot = [_highlighted(" · ".join(paper.keywords), ink.dim, shown, ink)]
    foot += [] if is_to_come else sessions
    foot += [StyledText(line, ink.dim) for line in facts + links]
    return [head, [_abstract(shown, ink, is_raw)], foot, [_long_note(shown.marks, ink)]]


def _highlighted(
    words: str, style: Style, shown: Shown, ink: Ink, beneath: Sequence[Emphasis] = ()
) -> StyledText:
    matches = [Emphasis(*span, ink.match) for span in shown.listing.highlights.spans(words)]
    return StyledText(words, style, [*beneath, *matches])


def _heading(shown: Shown, ink: Ink, is_raw: bool) -> StyledText:
    paper = shown.paper
    if is_raw:
        return _highlighted(safe_text(paper.raw_title or ""), ink.bold, shown, ink)
    if paper.title:
        return _highlighted(paper.title, ink.bold, shown, ink)
    if paper.text.startswith(paper.headline.rstrip("…")):  # It is about to be read anyway.
        return StyledText("", ink.plain)
    return _highlighted(listed_headline(paper), ink.accent, shown, ink)


def _authors(shown: Shown, is_zoomed: bool, width: int | None) -> str:
    usual = shown.paper.author_line(None if is_zoomed else MOST_AUTHORS)
    if is_zoomed or width is None or shown.listing.highlights.spans(usual):
        return usual
    shorter = map(shown.paper.author_line, range(MOST_AUTHORS, 0, -1))
    return next((line for line in shorter if cell_len(line) <= width), usual)


def _abstract(shown: Shown, ink: Ink, is_raw: bool) -> StyledText:
    paper = shown.paper
    words = safe_text(paper.raw).expandtabs() if is_raw else paper.text
    if not words:
        return StyledText("This paper came without an abstract.", ink.dim)
    if is_raw:
        return _highlighted(words, ink.plain, shown, ink)
    own_styles = [Emphasis(start, end, _STYLES[style]) for start, end, style in paper.spans]
    if shown.main_sentence:
        start, end = shown.main_sentence
        if end - start < MOST_EMPHASISED * len(words):
            own_styles.append(Emphasis(start, end, _STYLES["bold"]))
    return _highlighted(words, ink.plain, shown, ink, own_styles)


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

"""A paper as styled paragraphs: its title, authors, abstract and links, and the user's marks."""

from typing import TYPE_CHECKING, NamedTuple

from rich.style import Style
from rich.text import Text

from index.model import Marks, Paper, ScoreRank
from index.text.safe import safe_line, safe_text
from tui.labels import background, shortened
from tui.widgets.canvas import Ink, clipped

if TYPE_CHECKING:
    from index.library import Listing

MOST_AUTHORS = 12
MOST_AFFILIATIONS = 4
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
    reasons: str = ""  # why a suggestion or a similar paper is here
    rank: ScoreRank | None = None


def blocks(shown: Shown, ink: Ink, *, is_raw: bool, is_zoomed: bool) -> list[list[Text]]:
    """Groups of paragraphs, any of which may be empty.

    The user's own words come first, where a short pane shows them. A long note is cut there, and
    given whole at the end.
    """
    paper = shown.paper
    title = safe_text(paper.raw_title or "") if is_raw else paper.title
    head = [
        _highlighted(title or "", ink.bold, shown, ink),
        _highlighted(_authors(paper, is_zoomed), ink.dim, shown, ink),
        Text(shown.reasons, ink.accent),
        _tags_and_note(shown.marks, ink),
    ]
    foot = [_highlighted(" · ".join(paper.keywords), ink.dim, shown, ink)]
    foot += [
        Text(line, ink.dim) for line in background(paper, None if is_zoomed else MOST_AFFILIATIONS)
    ]
    foot += [Text(link, ink.dim) for link in paper.all_links if link not in paper.text]
    return [head, [_abstract(shown, ink, is_raw)], foot, [_long_note(shown.marks, ink)]]


def _highlighted(words: str, style: Style, shown: Shown, ink: Ink) -> Text:
    text = Text(words, style)
    for start, end in shown.listing.highlights.spans(words):
        text.stylize(ink.match, start, end)
    return text


def _authors(paper: Paper, is_zoomed: bool) -> str:
    has_commas = any("," in author for author in paper.authors)
    return shortened(
        paper.authors, None if is_zoomed else MOST_AUTHORS, "; " if has_commas else ", "
    )


def _abstract(shown: Shown, ink: Ink, is_raw: bool) -> Text:
    paper = shown.paper
    words = safe_text(paper.raw).expandtabs() if is_raw else paper.text
    if not words:
        return Text("This paper came without an abstract.", ink.dim)
    text = _highlighted(words, ink.plain, shown, ink)
    if not is_raw:
        for span in paper.spans:
            text.stylize_before(_STYLES[span.style], span.start, span.end)
    return text


def _tags_and_note(marks: Marks, ink: Ink) -> Text:
    text = Text(style=ink.plain)
    if marks.kept_in:
        text.append(f"★ kept in {', '.join(marks.kept_in)} ", ink.dim)
    for tag in marks.tags:
        text.append(f"#{tag} ", ink.accent)
    if marks.note:
        text.append("✎ ", ink.accent)
        text.append(_opening(marks.note))
    return text


def _long_note(marks: Marks, ink: Ink) -> Text:
    note = safe_text(marks.note).expandtabs()
    if note.strip() == _opening(note):
        return Text()
    return Text.assemble(("✎ ", ink.accent), note, style=ink.plain)


def _opening(note: str) -> str:
    return clipped(safe_line(note), NOTE_OPENING)

"""Cuts a text into a list's lines, with wrapped ones joined and a table's cells each on its own.

Lines are matched, not parsed into a tree: the lists are half HTML, and abstracts must keep their
source.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from index.sources.entry import VenueHint
from index.sources.formats.paper_list import tables
from index.sources.formats.paper_list.inline import plain
from index.sources.formats.paper_list.labels import label_and_value
from index.sources.formats.paper_list.line import Level, Line
from index.sources.formats.venue_list.headings import heading_of
from index.sources.formats.venue_list.wrapping import ends_sentence, is_gap, unwrap
from index.sources.normalize.fields import TITLE_NAMES
from index.sources.normalize.known_venues import VENUES
from index.sources.normalize.tracks import track_in
from index.sources.textfile import BYTE_ORDER_MARK

_HIDDEN = re.compile(
    r"""
      <!-- .*? (?: --> | \Z )                                # A comment.
    | \[//\]: [ ]* \# [^\n]*                                # Markdown's own.
    | (?m:^) [ ]* ``` [^`\n]* \n .*? (?: \n[ ]*``` | \Z )    # Code.
    | \A --- \n \w+: .{0,2000}? \n --- (?=\n)                # Front matter.
    """,
    re.DOTALL | re.VERBOSE,
)
_UNDERLINED = re.compile(r"(?:\A|(?<=\n\n))(?P<text>\w.{0,200})\n(?:(?P<top>===+)|---+) *$", re.M)
_OPENER = re.compile(
    r"""
    \s*
    (?: (?P<hashes> \#{1,6} ) \s+ | <h (?P<depth> [1-6] ) [^<>]* >
      | (?P<item> [-*+•] \s+ (?: \[ [ xX] \] [ ]+ )?
                | (?: <details[^<>]*> \s* )? <summary[^<>]*> (?= .{25,400}? </summary> ) ) )?
    (?P<bold> \*\* (?=\d) )?
    (?P<number> (?: \#?\d{1,5} \\? [.)] | \[\d{1,5}\] | \(\d{1,5}\) | \#\d{1,5} ) \s+
              | \d{1,5} (?: \t | :[ ] ) )?
    """,
    re.VERBOSE,
)
_ARXIV_ENTRY = re.compile(r"(?:\[\d+\]\s+)?arXiv:(?P<id>\d{4}\.\d{4,5})\b[^:]*\[pdf[^:]*")
_BREAKS_OFF = re.compile(r"(?:[,;]| (?:and|of|for|with|the|in|to|via|from|on))$")
_YEAR = re.compile(r"(?:19|20)\d\d")
_SESSION = re.compile(r"(?:oral|spotlight|poster)s? (?:session|pres|\d)", re.IGNORECASE)
_LONGEST_ENDING = 6
_LINES_JUDGED = 2


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Comments, code and front matter are blanked, and underlined headings get their `#`."""
    text = _HIDDEN.sub(lambda hidden: "\n" * hidden[0].count("\n"), text)
    text = _UNDERLINED.sub(_as_heading, text.replace(BYTE_ORDER_MARK, ""))
    return enumerate(text.split("\n"), 1)


def _as_heading(found: re.Match[str]) -> str:
    if found["text"].rstrip().endswith("."):
        return found[0]
    return f"{'#' if found['top'] else '##'} {found['text']}\n"


def lines_of(numbered: Iterable[tuple[int, str]]) -> Iterator[Line]:
    run: list[Line] = []
    for line in _single_lines(numbered):
        if run and not _runs_on(run, line):
            yield _joined(run)
            run = []
        run.append(line)
    if run:
        yield _joined(run)


def _single_lines(numbered: Iterable[tuple[int, str]]) -> Iterator[Line]:
    paragraph = 0
    columns: list[str] = []
    is_first = True
    follows_rule = False
    for (number, text), (_, following) in pairwise([*numbered, (0, "")]):
        if columns and "|" in text:
            paragraph += 1
            yield from tables.row_lines(Line(number, text, paragraph), columns)
        elif (columns := tables.columns_of(text, following)) or is_gap(text):
            paragraph += 1
            follows_rule |= bool(text.strip())
        else:
            yield _line(Line(number, text, paragraph, follows_rule=follows_rule), is_first=is_first)
            is_first = follows_rule = False


def _line(written: Line, *, is_first: bool) -> Line:
    text = written.source
    if entry := _ARXIV_ENTRY.fullmatch(text.strip()):
        return replace(written, source=f"https://arxiv.org/abs/{entry['id']}", level=Level.ITEM)
    if labelled := label_and_value(text):
        label, value = labelled
        written = replace(written, source=value, marker=text.rstrip().removesuffix(value))
        if label in TITLE_NAMES and label != "paper":  # `Paper:` is followed by a link.
            return replace(written, level=Level.ITEM, label="title")
        return replace(written, label=label)

    opener = _OPENER.match(text)
    assert opener is not None
    source = (opener["bold"] or "") + text[opener.end() :].rstrip()
    line = replace(written, source=source, marker=opener[0].expandtabs(4))
    if depth := len(opener["hashes"] or "") or int(opener["depth"] or 0):
        line.level = depth
        line.source = source.removesuffix(f" {opener['hashes']}")
        line.edition = _edition_in(plain(line.marked.text), is_first=is_first)
    elif opener["item"] or opener["number"]:
        line.level = Level.ITEM
    elif edition := heading_of(text, opening=is_first):
        line.level = 1 if edition.venue or is_first else 2
        line.edition = edition
    return line


def _edition_in(heading: str, *, is_first: bool) -> VenueHint | None:
    if edition := heading_of(heading, opening=is_first):
        # "Daily Papers" and "Awesome Graph Papers" name a list, not a venue.
        is_venue = edition.year or edition.venue in VENUES
        return edition if is_venue else VenueHint(track=edition.track)
    if _YEAR.fullmatch(heading):
        return VenueHint(year=int(heading))
    return VenueHint(track=track_in(heading)) if _SESSION.match(heading) else None


def _runs_on(run: list[Line], line: Line) -> bool:
    """What a run of lines is, its first few tell."""
    last = run[-1]
    if line.paragraph != last.paragraph or line.level != Level.PLAIN:
        return False
    if last.is_heading or not line.source or ends_sentence(last.source):
        return False
    first = _joined(run[:_LINES_JUDGED])
    if line.label:  # Wrapping can bring a word such as `code:` to the start of a line.
        return line.marker[:1].islower() and (first.label == "abstract" or first.is_prose)
    if _BREAKS_OFF.search(last.source[-_LONGEST_ENDING:]) or _is_link_open(first.source):
        return True
    if first.label == "abstract" or (first.is_prose and (len(run) > 1 or not line.is_byline)):
        return True
    is_in_a_phrase = not first.label and first.kinds and not first.shows_a_paper
    return bool(is_in_a_phrase) and line.source[0].islower() and not line.is_byline


def _is_link_open(source: str) -> bool:
    return source.rfind("[") > source.rfind("]")


def _joined(run: list[Line]) -> Line:
    if len(run) == 1:
        return run[0]
    rest = [(line.marker + line.source).lstrip("> ") for line in run[1:]]
    return replace(run[0], source=unwrap([run[0].source, *rest]))

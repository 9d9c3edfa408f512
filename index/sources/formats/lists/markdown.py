"""Cuts a text into a list's lines, with wrapped ones joined and a table's cells each on its own.

Lines are matched, not parsed into a tree: the lists are half HTML, and abstracts must keep their
source.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from index.sources.entry import VenueHint
from index.sources.formats.lists.headings import NumberedLine, heading_of
from index.sources.formats.lists.line import Level, Line, marked, plain
from index.sources.formats.lists.tagger import LineKind, parts_of
from index.sources.formats.lists.wrapping import ends_sentence, is_gap, unwrap
from index.sources.normalize.fields import KNOWN_NAMES, TITLE_NAMES, plain_name
from index.sources.normalize.known_venues import VENUES
from index.sources.normalize.tracks import track_in
from index.sources.textfile import BYTE_ORDER_MARK
from index.text.identifiers import arxiv_page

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

_LABELLED = re.compile(
    r"""
    [\s>]* (?: [-*+][ ]+ | \#+[ ]+ | \d+[.)][ ]+ )?    # A quotation, list item or heading.
    [^\w\s\[<*]{0,2} [ ]?                              # An emoji.
    [*_]{0,3} (?P<label> [A-Za-z] [\w ;/()-]{1,24}? )
    (?:
        # A colon, inside or outside the emphasis, that is not a link's.
        [*_]{0,3} [ ]? [:：] (?!//) (?: [*_]{1,3} (?=\s|$) | \*\* )?
        # The end of bold type, then a stop, a dash or nothing.
      | \.? [*_]{2,3} (?: \. | \s+ [-–—] (?=\s) | (?=\s*$) )
        # The label alone.
      | \s*$
    )
    \s* (?P<value> .* )
    """,
    re.VERBOSE,
)
_BOLD_TAG = re.compile(r"</?(?:b|strong)>")
_SUMMARY_END = re.compile(r"\s*</summary>")
_SUMMARY_BEFORE_LABEL = re.compile(
    r"^[\s*]*(?:<details[^<>]*>\s*)?<summary[^<>]*>\s*(?=[^:]{0,30}:)"
)
_LONGEST_LABEL_MARKUP = 80
_ABSTRACT_BUTTONS = ("showabstract", "fullabstract", "viewabstract")
_LABELS_WITHOUT_COLON = ("abstract", "authors")
_MAY_READ_LIKE_TITLES = ("abstract", "authors", "keywords", "tldr")
# The others are known so that their lines are not taken for part of an abstract.
_LABELS = KNOWN_NAMES.union(
    "project tldr details comment comments note notes remark bibtex video id".split(),
    ("subjects", "journalref"),
)

OTHER_COLUMN = "other"

_TABLE_RULE = re.compile(r" {0,3}\|?(?: *:?-+:? *\|)+(?: *:?-+:? *)?\s*$")
_LONGEST_RULE = 2000
_UNESCAPED_BAR = re.compile(r"(?<!\\)\|")
_FOLDED_TEXT_OR_MATHS = re.compile(r"<details.{0,20000}?</details>|\$[^$]{1,200}\$")


def numbered_lines(text: str) -> Iterator[NumberedLine]:
    """Comments, code and front matter are blanked, and underlined headings get their `#`."""
    text = _HIDDEN.sub(lambda hidden: "\n" * hidden[0].count("\n"), text)
    text = _UNDERLINED.sub(_as_heading, text.replace(BYTE_ORDER_MARK, ""))
    return map(NumberedLine._make, enumerate(text.split("\n"), 1))


def _as_heading(found: re.Match[str]) -> str:
    if found["text"].rstrip().endswith("."):
        return found[0]
    return f"{'#' if found['top'] else '##'} {found['text']}\n"


def lines_of(numbered: Iterable[NumberedLine]) -> Iterator[Line]:
    run: list[Line] = []
    for line in _single_lines(numbered):
        if run and not _runs_on(run, line):
            yield _joined(run)
            run = []
        run.append(line)
    if run:
        yield _joined(run)


def _single_lines(numbered: Iterable[NumberedLine]) -> Iterator[Line]:
    paragraph = 0
    columns: list[str] = []
    is_first = True
    follows_rule = False
    composed = [(number, unicodedata.normalize("NFC", text)) for number, text in numbered]
    for (number, text), (_, following) in pairwise([*composed, (0, "")]):
        if columns and "|" in text:
            paragraph += 1
            yield from _row_lines(Line(number, text, paragraph), columns)
        elif (columns := _columns_of(text, following)) or is_gap(text):
            paragraph += 1
            follows_rule |= bool(text.strip())
        else:
            yield _line(Line(number, text, paragraph, follows_rule=follows_rule), is_first=is_first)
            is_first = follows_rule = False


def _line(written: Line, *, is_first: bool) -> Line:
    text = written.source
    if entry := _ARXIV_ENTRY.fullmatch(text.strip()):
        return replace(written, source=arxiv_page(entry["id"]), level=Level.ITEM)
    if labelled := _label_and_value(text):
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


def _label_and_value(line: str) -> tuple[str, str] | None:
    """For a line that names its field, such as `- **Authors**: ...`. The label is a plain name."""
    if "<" in line[:_LONGEST_LABEL_MARKUP]:
        # `<details><summary><b>Abstract</b></summary>` becomes `**Abstract**:`.
        line = _SUMMARY_END.sub(":", _BOLD_TAG.sub("**", line), count=1)
        line = _SUMMARY_BEFORE_LABEL.sub("", line)
    found = _LABELLED.match(line)
    if not found:
        return None
    label = plain_name(found["label"])
    if label in _ABSTRACT_BUTTONS:
        label = "abstract"
    if label not in _LABELS or _is_a_methods_name(found, label):
        return None
    is_word_alone = not found["value"] and ":" not in line
    if is_word_alone and label not in _LABELS_WITHOUT_COLON:
        return None
    return label, found["value"].removeprefix(":").strip()


def _is_a_methods_name(found: re.Match[str], label: str) -> bool:
    """`DATE: Dual Attentive Tree Embedding` is a title."""
    if not found["label"].isupper() or label in (*TITLE_NAMES, *_MAY_READ_LIKE_TITLES):
        return False
    parts = parts_of(found["value"])
    return found["value"].count(" ") > 1 and bool(parts) and parts[0].kind == LineKind.TITLE


def _columns_of(header: str, following: str) -> list[str]:
    """The labels of the columns, if the line is a table's header."""
    if "|" not in header or not _TABLE_RULE.match(following[:_LONGEST_RULE]):
        return []
    return [_column_label(plain(marked(cell).text)) for cell in _cells(header)]


def _column_label(heading: str) -> str:
    """`Conference/Journal` and `Title & Authors` go by their first known word."""
    names = map(plain_name, [heading, *re.split(r"[/&,]| and ", heading)])
    return next((name for name in names if name in _LABELS), OTHER_COLUMN)


def _row_lines(row: Line, columns: list[str]) -> Iterator[Line]:
    """The title's cell first, and then each other under its column's label."""
    if _TABLE_RULE.match(row.source):
        return
    texts = _cells(row.source)
    if len(texts) > len(columns):  # Then the bars inside maths and folded abstracts are only text.
        texts = _cells(_FOLDED_TEXT_OR_MATHS.sub(_with_bars_escaped, row.source))
    fault = ""
    if any(texts[len(columns) :]):
        fault = (
            f"{len(texts)} cells under {len(columns)} headings: write a bar inside a cell as \\|"
        )
    cells = [
        replace(row, source=text, label=label) for label, text in zip(columns, texts, strict=False)
    ]
    title = _title_cell(cells)
    if title or "abstract" in columns:
        source = title.source if title else ""
        yield replace(row, source=source, level=Level.ITEM, label="title", fault=fault)
        yield from (cell for cell in cells if cell is not title and cell.source)


def _title_cell(cells: list[Line]) -> Line | None:
    """A column called `Paper` or `Name` may hold only links or short names."""
    if stated := next((cell for cell in cells if "title" in cell.label), None):
        return stated
    named = [cell for cell in cells if cell.label in TITLE_NAMES]
    others = [cell for cell in cells if cell.label in (OTHER_COLUMN, "link")]
    titles = (cell for cell in named + others if replace(cell, label="").has_title)
    return next(titles, named[0] if named else None)


def _with_bars_escaped(found: re.Match[str]) -> str:
    return _UNESCAPED_BAR.sub(r"\\|", found[0])


def _cells(line: str) -> list[str]:
    cells = _UNESCAPED_BAR.split(line.strip().removeprefix("|"))
    if not cells[-1]:
        cells.pop()
    return [cell.replace("\\|", "|").strip() for cell in cells]

"""A paper's fields, from the lines of its item."""

import re
from dataclasses import replace
from itertools import groupby

from index.model import ET_AL, FIELDS, Kind
from index.sources.entry import VenueHint
from index.sources.formats.lists.items import Item
from index.sources.formats.lists.line import BESIDE_A_PAPER, Level, Line, plain
from index.sources.formats.lists.markdown import OTHER_COLUMN
from index.sources.formats.lists.tagger import SENTENCES, LineKind, kind_of
from index.sources.formats.lists.wrapping import unwrap
from index.sources.normalize.authors import names_in
from index.sources.normalize.fields import KNOWN_NAMES, TITLE_NAMES, fields_named
from index.sources.normalize.values import first_found
from index.sources.normalize.venues import edition_mentioned, known_venue
from index.text.identifiers import arxiv_id_in, arxiv_year

_FOLDING = re.compile(
    r"<summary[^<>]*>[^<>]{0,40}</summary>|</?(?:details|summary|p|div|br|blockquote)\b[^<>]*>",
    re.IGNORECASE,
)
_QUOTATION_MARKS = re.compile(r"^\s*(?:> ?)+")
_AROUND_NAMES = re.compile(r"\\?\*|^_+|(?<!\b[A-Z])[_.,]+$")
_PDF = re.compile(r"\.pdf$|/pdf[/?]")
_CODE = re.compile(r"^\W*(?:\w+ )?code\W* |//git(?:hub|lab)\.com/[^/]+/(?!.*\.pdf$)", re.IGNORECASE)
_PAPER_BUTTON = re.compile(r"\W*(?:paper|pdf|abs|link|html|)\W*", re.IGNORECASE)
_LONGEST_REMARK = 400

_BADGE = re.compile(r"/badge/([^/()]+)-\w+")
_YEAR_IN_BRACKETS = re.compile(r"(?<=\W )\(\d{4}\)")
_VENUE_NAME = re.compile(
    r"""
    (?: (?:[Ii]n|Accepted[ ]\w\w) :? [ *]+ )? (?: Proc(?:eedings|\.)[ ] (?:of[ ])? (?:the[ ])? )?
    (?P<name> .+? )
    (?: [ ,.:(*'’-]* (?: (?<=\D\D)\d+(?![\dsnrt]) | \b(?:pp|pages|vol|volume)\b | \* ) .* )?
    """,
    re.VERBOSE,
)

_REMARK = re.compile(
    r"\([^()]*\)|\\?[*†‡§]|(?<!\w)_|_(?!\w)|(?<=[^\W\d_])\d+(?:,\d+)*(?!\w)|[()\[\]]|^by "
)
_OTHERS = re.compile(r",? (?:et\.? al|and others)\b.*")
_BETWEEN_NAMES = re.compile(r"[;·•⋅，、|](?: *(?:and|&) )?")
_LAST_INITIAL = re.compile(r"[,.][ -]?[A-Z]$")


def fields_of(item: Item, above: VenueHint) -> dict[str, object]:
    """What a label states goes before what the tagger finds."""
    stated = {
        label: value
        for label, lines in item.fields.items()
        if label in KNOWN_NAMES and label not in TITLE_NAMES and label != "abstract"
        if (value := _stated_value(label, lines[-1] if not lines[0].source else lines[0]))
    }
    title_line = _title_line(item)
    title = _title(item, title_line)
    abstract_lines = _abstract_lines(item)
    taken = set(abstract_lines)
    lines = [title_line, *(line for line in item.others if line not in taken)]
    lines += [line for label in (OTHER_COLUMN, "paper") for line in item.fields.get(label, [])]
    lines = [line for line in lines if line is title_line or not line.is_prose]
    addresses = _addresses(title, lines + list(filter(_is_only_links, abstract_lines)))
    bylines = [
        line.texts(LineKind.AUTHORS) for line in lines if not line.label or line is title_line
    ]
    names = [name for parts in bylines for name in split_names("; ".join(parts))]
    found = {"authors": names, **addresses, **_published_in(lines, addresses["links"], above)}
    named = {name for label in stated for name in fields_named(label)}
    abstract = abstract_of(item) or stated.get("summary") or stated.get("description")
    unstated = {name: value for name, value in found.items() if name not in named}
    return unstated | stated | {"title": title, "abstract": abstract}


def _title_line(item: Item) -> Line:
    """Read again where the tagger found no title in it, or authors that stand elsewhere."""
    line = item.title or Line(item.opener.number, "", 0)
    has_byline = any(other.is_byline for other in item.lines)
    if line.has_title and not (has_byline and LineKind.AUTHORS in line.kinds):
        return line
    authors = () if has_byline else (LineKind.AUTHORS,)
    allowed = (LineKind.TITLE, *authors, *BESIDE_A_PAPER)
    again = replace(line, allowed=allowed, expected=(LineKind.TITLE,))
    return again if again.has_title else replace(line, allowed=(LineKind.TITLE,))


def _title(item: Item, line: Line) -> str:
    """Above a labelled abstract a heading is all title, unless it has a venue or buttons."""
    whole = plain(line.marked.text)
    has_buttons = any(link.text != whole for link in line.marked.links)
    is_all_title = line.is_heading and line.kinds == {LineKind.TITLE} and not has_buttons
    if is_all_title and "abstract" in item.fields:
        return whole
    titles = line.texts(LineKind.TITLE)
    linked = [link.text for link in line.marked.links if link.text in titles and " " in link.text]
    return max(linked[:1] or titles, key=len, default="")


def _stated_value(label: str, line: Line) -> object:
    kinds = {FIELDS[name].kind for name in fields_named(label)}
    links = sorted(line.marked.links, key=lambda link: not link.is_to_paper)
    if Kind.ADDRESS in kinds and links:
        return links[0].address
    if kinds == {Kind.ADDRESS}:  # A url goes before the link in the title, so it has to be one.
        return None
    text = plain(line.marked.text)
    return _AROUND_NAMES.sub("", text) if Kind.PEOPLE in kinds else text


def _addresses(title: str, lines: list[Line]) -> dict[str, str | None]:
    links = [link for line in lines for link in line.marked.links if "//" in link.address]
    code = [link for link in links if _CODE.search(f"{link.text} {link.address}")]
    in_title = [link for link in links if title and title[: len(title) // 2] in link.text]
    to_paper = [link for link in in_title + links if link.is_to_paper and link not in code]
    buttons = [link for link in links if _PAPER_BUTTON.fullmatch(link.text) and link not in code]
    pdfs = [link for link in to_paper if _PDF.search(link.address)]
    chosen = {"links": to_paper + in_title + buttons, "pdf": pdfs, "code": code}
    return {name: found[0].address if found else None for name, found in chosen.items()}


def abstract_of(item: Item) -> str:
    worded = [line for line in _abstract_lines(item) if not _is_only_links(line)]
    runs = groupby(worded, key=lambda line: line.paragraph)
    paragraphs = list(filter(None, (unwrap(list(map(_as_written, run))) for _, run in runs)))
    if "abstract" in item.fields:
        return "\n\n".join(paragraphs)
    # With no line of authors to set the abstract off, empty lines do not part the text.
    has_byline = any(line.is_byline for line in item.others)
    text = ("\n\n" if has_byline else " ").join(paragraphs).removeprefix("- ")
    may_be_remark = not item.opener.is_heading and len(text) < _LONGEST_REMARK
    return "" if may_be_remark and kind_of(text) != LineKind.ABSTRACT else text


def _abstract_lines(item: Item) -> list[Line]:
    """Those under its label, or else from the first line of prose to the last."""
    if "abstract" in item.fields:
        return item.fields["abstract"]
    places = [place for place, line in enumerate(item.others) if _is_sentence(line)]
    if not places:
        return []
    # A first line that is full of capitals may pass for a title.
    above = item.others[: places[0]]
    start = places[0] - (bool(above) and above[-1].kinds == {LineKind.TITLE})
    return item.others[start : places[-1] + 1]


def left_over(item: Item) -> list[Line]:
    """The lines of words that are no part of the paper."""
    taken = set(_abstract_lines(item) if item.others and abstract_of(item) else ())
    takes_remarks = item.opener.level < Level.PLAIN
    worded = [
        line for line in item.others if line.has_title or (line.is_prose and not takes_remarks)
    ]
    return [line for line in worded if line not in taken]


def _is_sentence(line: Line) -> bool:
    is_worded = line.kinds - set(BESIDE_A_PAPER) and not line.shows_a_paper
    return bool(is_worded and (line.kinds & SENTENCES or line.source.endswith(".")))


def _as_written(line: Line) -> str:
    text = line.source if line.label else line.marker + line.source
    return _QUOTATION_MARKS.sub("", _FOLDING.sub(" ", text))


def _is_only_links(line: Line) -> bool:
    return not line.label and "](" in line.source and not line.kinds


def _published_in(lines: list[Line], address: str | None, above: VenueHint) -> dict[str, object]:
    """A year beside a venue is the venue's. Any other is a date, and yields to a heading's."""
    venues = [text for line in lines for text in line.texts(LineKind.VENUE)]
    badges = [badge for line in lines for badge in _BADGE.findall(line.source)]
    venues += filter(known_venue, badges)
    dates = [text for line in lines for text in line.texts(LineKind.DATE)]
    dates += [found[0] for line in lines if (found := _YEAR_IN_BRACKETS.search(line.marked.text))]
    year = _first_year(venues + dates)
    known = [text for text in venues if known_venue(text) not in ("", "arXiv")]
    preprints = [text for text in venues if known_venue(text) == "arXiv"]
    unknown = [text for text in venues if not known_venue(text)]
    if known:
        return {"venue": known[0], "year": _first_year(known[:1]) or year}
    if unknown and year:
        return {"venue": venue_name(unknown[0]), "year": year}
    arxiv_id = arxiv_id_in(" ".join([address or "", *preprints]))
    if not year and not above.year and arxiv_id:
        year = arxiv_year(arxiv_id)
    is_preprint = preprints and (_first_year(preprints) or not address)  # Else it is a button.
    return {"date": year, "eprint": arxiv_id, "venue": "arXiv" if is_preprint else None}


def venue_name(text: str) -> str:
    """Without the words that lead to it, and the volume, pages and year after it."""
    found = _VENUE_NAME.fullmatch(text)
    return found["name"] if found else text


def _first_year(texts: list[str]) -> int | None:
    return first_found(lambda text: edition_mentioned(text).year, texts)


def split_names(text: str) -> list[str]:
    """One a person, without affiliations and footnote marks."""
    written = _OTHERS.sub("", _REMARK.sub("", text))
    names = [name for part in _BETWEEN_NAMES.split(written) for name in names_in(part)]
    names = [name for name in names if any(map(str.isalpha, name))]
    names = [f"{name}." if _LAST_INITIAL.search(name) else name for name in names]
    return [*names, ET_AL] if names and _OTHERS.search(text) else names

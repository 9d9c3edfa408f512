"""The `.bbl` that BibTeX writes: a `\\bibitem` a paper, in blocks: authors, title, the rest."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from index.sources.entry import Entry, Unusable, bad
from index.sources.formats.bibtex.texvalues import plain, plain_address, without_protection
from index.sources.formats.lists.contents import split_names, venue_name
from index.sources.normalize.venues import known_venue
from index.sources.textfile import TextFile
from index.text.identifiers import arxiv_id_in, doi_in

_COMMENT = re.compile(r"(?<!\\)%(?![\dA-F]{2}).*\n")  # Not the %20 of an address.
_ITEM = re.compile(r"(?:\[.{0,2000}?\])? ?\{(?P<key>[^{}]*)\}(?P<text>.*)")
_QUOTED_TITLE = re.compile(r"(?P<authors>[^`]*)``(?P<title>.*?),?'{2}(?P<rest>.*)")
_UNPRINTED = re.compile(r"\\natexlab\{\w\}|\\penalty0 ?|\\BIB\w+")
_IEEE_PUBLISHER = re.compile(r"\\hskip[^\\]*\\relax\D*(?= \d)")  # after a wide space
_LINK = re.compile(r"\\href ?\{[^{}]*\} ?(?=\{)")
_ADDRESS = re.compile(r"(?:URL )?\\(?:url|href|doi) ?\{(?P<address>[^{}]*)\}")
_ITALICS = re.compile(r"^(?:\\emph\{|\{\\em )(.*)\}$")
_LAST_YEAR = re.compile(r"[,.]? \(?(?:19|20)\d\d[a-z]?\)?\W*$")
_DATE_AFTER_TITLE = re.compile(r", (?:\w+ )?(?:19|20)\d\d[a-z{}]*$")
_YEAR = re.compile(r"(?<![\d.:–-])(?:19|20)\d\d(?![\d–-]|\.\d)")
_EDITORS = re.compile(r"^In .*?(?:\(eds?\.\)|, editors?),")


class _Blocks(NamedTuple):
    key: str
    authors: str
    title: str
    rest: str


def entries(file: TextFile) -> Iterator[Entry]:
    text = _COMMENT.sub("", file.whole()).partition("\\end{thebibliography}")[0]
    items = [_blocks(" ".join(item.split())) for item in text.split("\\bibitem")[1:]]
    if 2 * sum(map(bool, items)) <= len(items):
        raise Unusable("a .bbl in a style that cannot be read; add the .bib that it was made from")
    for number, blocks in enumerate(items, 1):
        where = f"entry {number}"
        yield Entry(where, _fields(blocks)) if blocks else bad(where, "its title is not marked")


def _blocks(text: str) -> _Blocks | None:
    """Styles that wrap each field in a macro have no such blocks."""
    item = _ITEM.fullmatch(_UNPRINTED.sub("", text))
    if not item or "\\bibinfo" in text:
        return None
    authors, *others = item["text"].split("\\newblock")
    if quoted := _QUOTED_TITLE.match(authors):
        return _Blocks(item["key"], *quoted.groups())
    return _Blocks(item["key"], authors, others[0], " ".join(others[1:])) if others else None


def _fields(blocks: _Blocks) -> dict[str, object]:
    """The year follows the authors, or ends the rest, or follows the title if nothing else does."""
    addresses = list(map(plain_address, _ADDRESS.findall(blocks.title + blocks.rest)))
    rest = _IEEE_PUBLISHER.sub("", _ADDRESS.sub("", blocks.rest))
    published = _EDITORS.sub("", plain(rest)).strip(" ,.")
    authors = plain(blocks.authors)
    title = _LINK.sub("", blocks.title).strip(" .")
    years = _YEAR.findall(authors) or _YEAR.findall(published)
    if not years and (date := _DATE_AFTER_TITLE.search(title)):
        years = _YEAR.findall(date[0])
        title = title[: date.start()]
    venue = known_venue(venue_name(published)) or known_venue(published) or venue_name(published)
    return {
        "citation-key": blocks.key,
        "title": without_protection(_ITALICS.sub(r"\1", title)),
        "authors": split_names(_LAST_YEAR.sub("", authors).strip(" ,.:")),
        "venue": venue if venue[:1].isalpha() else None,
        "year": years[-1] if years else None,
        "url": addresses[0] if addresses else None,
        "doi": doi_in(" ".join(addresses)),
        "eprint": arxiv_id_in(published),
    }

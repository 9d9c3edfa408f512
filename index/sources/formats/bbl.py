"""The `.bbl` that BibTeX writes: a `\\bibitem` a paper, in blocks: authors, title, the rest."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from index.sources.entry import Entry, Unusable, bad
from index.sources.formats.bibtex.texvalues import plain, plain_address, without_protection
from index.sources.formats.lists.contents import split_names, venue_name
from index.sources.normalize.venues import known_venue
from index.sources.textfile import TextFile
from index.text.identifiers import arxiv_id_in, doi_in
from index.text.safe import single_spaced

_COMMENT = re.compile(r"(?<!\\)%(?![\dA-F]{2}).*\n")  # Not the %20 of an address.
_ITEM = re.compile(r"(?:\[.{0,2000}?\])? ?\{(?P<key>[^{}]*)\}(?P<text>.*)")
_QUOTED_TITLE = re.compile(r"(?P<authors>[^`]*)``(?P<title>.*?),?'{2}(?P<rest>.*)")
_IEEE_BOOK = re.compile(r"(?P<authors>[^`]*?)(?P<title>\\emph\{.*?\})(?P<rest>[.,].*\\hskip.*)")
_UNPRINTED = re.compile(r"\\natexlab\{\w\}|\\penalty0 ?|\\BIB\w+")
_IEEE_PUBLISHER = re.compile(r"\\hskip[^\\]*\\relax\D*(?= \d)")  # after a wide space
_LINK = re.compile(r"\\href ?\{[^{}]*\} ?(?=\{)")
_ADDRESS = re.compile(r"(?:URL )?\\(?:url|href|doi) ?\{(?P<address>[^{}]*)\}")
_IN_ITALICS_OR_QUOTES = re.compile(r"^(?:\\emph\{|\{\\em |\\\w*enquote\{|``)(.*?)[.,]?(?:\}|'')$")
_LAST_YEAR = re.compile(r"[,.]? \(?(?:19|20)\d\d[a-z]?\)?\W*$")
_DATE_AFTER_TITLE = re.compile(r", (?:\w+ )?(?:19|20)\d\d[a-z{}]*$")
_YEAR = re.compile(r"(?<![\d.:–-])(?:19|20)\d\d(?![\d–-]|\.\d)")
_FOREIGN_AND = re.compile(r" (?:og|und) ")
_FOREIGN_ET_AL = re.compile(r" u\.\s?a\.")
_SAME_AUTHORS = re.compile(r"\W*---\W*")
# A title may have one of these. If most do, the style puts something else in the title's place.
_UNLIKE_A_TITLE = re.compile(
    r"""
      \\ [A-Za-z]{2}                          # a macro of the style's
    | ^In:?[ ] | arXiv:                       # a venue
    | \b(?:19|20)\d\d\b | \d--\d              # a year or pages
    | ^`` | \[[A-Z]\]                         # the style's quotes, or the kind of work: [J]
    """,
    re.VERBOSE,
)
_EDITORS = re.compile(r"^In .*?(?:\(eds?\.\)|, editors?),")


class _Blocks(NamedTuple):
    key: str
    authors: str
    title: str
    rest: str


def entries(file: TextFile) -> Iterator[Entry]:
    text = _COMMENT.sub("", file.whole()).partition("\\end{thebibliography}")[0]
    items = [_blocks(single_spaced(item)) for item in text.split("\\bibitem")[1:]]
    papers = [_fields(blocks) if blocks else None for blocks in accumulate(items, _with_authors)]
    titles = [str(paper["title"]) for paper in papers if paper]
    if 2 * sum(not _UNLIKE_A_TITLE.search(title) for title in titles) <= len(papers):
        raise Unusable("a .bbl in a style that cannot be read; add the .bib that it was made from")
    for number, paper in enumerate(papers, 1):
        where = f"entry {number}"
        yield Entry(where, paper) if paper else bad(where, "its title is not marked")


def _blocks(text: str) -> _Blocks | None:
    item = _ITEM.fullmatch(_UNPRINTED.sub("", text))
    if not item:
        return None
    authors, *others = item["text"].split("\\newblock")
    if run_in := _QUOTED_TITLE.match(authors) or _IEEE_BOOK.match(authors):
        return _Blocks(item["key"], *run_in.groups())
    return _Blocks(item["key"], authors, others[0], " ".join(others[1:])) if others else None


def _with_authors(before: _Blocks | None, blocks: _Blocks | None) -> _Blocks | None:
    """A dash stands for those of the entry before."""
    if before and blocks and _SAME_AUTHORS.fullmatch(blocks.authors):
        return blocks._replace(authors=before.authors)
    return blocks


def _fields(blocks: _Blocks) -> dict[str, object]:
    """The year follows the authors, or ends the rest, or follows the title if nothing else does."""
    addresses = list(map(plain_address, _ADDRESS.findall(blocks.title + blocks.rest)))
    rest = _IEEE_PUBLISHER.sub("", _ADDRESS.sub("", blocks.rest))
    published = _EDITORS.sub("", plain(rest)).strip(" ,.")
    authors = _FOREIGN_ET_AL.sub(" et al.", _FOREIGN_AND.sub(" and ", plain(blocks.authors)))
    title = _LINK.sub("", blocks.title).strip(" .,")
    years = _YEAR.findall(authors) or _YEAR.findall(published)
    if not years and (date := _DATE_AFTER_TITLE.search(title)):
        years = _YEAR.findall(date[0])
        title = title[: date.start()]
    venue = known_venue(venue_name(published)) or known_venue(published) or venue_name(published)
    return {
        "citation-key": blocks.key,
        "title": without_protection(_IN_ITALICS_OR_QUOTES.sub(r"\1", title)),
        "authors": split_names(_LAST_YEAR.sub("", authors).strip(" ,.:")),
        "venue": venue if venue[:1].isalpha() else None,
        "year": years[-1] if years else None,
        "url": addresses[0] if addresses else None,
        "doi": doi_in(" ".join(addresses)),
        "eprint": arxiv_id_in(published),
    }

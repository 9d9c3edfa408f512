"""What the words after `fetch` ask for."""

import re
from typing import NamedTuple

from index.errors import Problem
from index.fetch.catalogue import CLASSICS, Conference, whole_field
from index.fetch.names import slug_of
from index.sources.normalize.tracks import track_in
from index.text.identifiers import arxiv_id_in
from index.text.safe import safe_line

YEARS = range(1901, 2100)

_CONFERENCES = re.compile(
    r"(?P<venue>.+?)[\s_-]*(?P<first>[0-9]{4})(?:\s*(?:\.{2,3}|[-–])\s*(?P<last>[0-9]{4}))?"
)
_CATEGORY = re.compile(r"(?P<archive>[a-z-]+)(?:\.(?P<subject>[a-z-]+))?", re.IGNORECASE)
_ADVICE = (
    "give a venue and a year, such as `iclr 2026` or `iclr 2020..2026`; `all`; "
    "`arxiv cs.LG`; an arXiv id; or a web address"
)


class OneConference(NamedTuple):
    conference: Conference


class Years(NamedTuple):
    conferences: list[Conference]


class WholeField(NamedTuple):
    conferences: list[Conference]


class Address(NamedTuple):
    url: str


class ArxivCategories(NamedTuple):
    categories: list[str]  # none for those that were fetched before


class ArxivPapers(NamedTuple):
    ids: list[str]


class Refresh(NamedTuple):
    pass


SmallRequest = OneConference | Years | Address | ArxivCategories | ArxivPapers | Refresh


def parse_request(text: str, this_year: int) -> SmallRequest | WholeField:
    text = text.strip()
    words = text.split()
    if not words:
        return Refresh()
    if text.lower() == "all":
        return WholeField(list(whole_field(this_year)))
    if text.lower() == CLASSICS:
        return OneConference(Conference(CLASSICS, None))
    after_arxiv = words[1:] if words[0].lower() == "arxiv" else words
    ids = list(map(_arxiv_id, after_arxiv))
    if ids and all(ids):
        return ArxivPapers(list(dict.fromkeys(ids)))
    if words[0].lower() == "arxiv":
        return ArxivCategories(_categories(after_arxiv))
    if "://" in text:
        if len(words) > 1 and words[-1].isdecimal():
            raise Problem("a web address takes no year")
        return Address(text)
    return _conferences(text)


def _arxiv_id(word: str) -> str:
    """Empty unless the word is one, or its page at arXiv."""
    is_elsewhere = "://" in word and not re.match(r"https?://(?:www\.)?arxiv\.org/", word)
    return "" if is_elsewhere else arxiv_id_in(word) or ""


def _categories(words: list[str]) -> list[str]:
    """As arXiv spells them, which it insists on: `cs.LG`, but `cond-mat.soft`."""
    if not words:
        return []
    categories = []
    for word in re.split(r"[\s+,]+", " ".join(words).strip(",+")):
        found = _CATEGORY.fullmatch(word)
        if not found:
            raise Problem(
                safe_line(f"'{word}' is no category of arXiv's, such as cs.LG or stat.ML")
            )
        subject = found["subject"] or ""
        subject = subject.upper() if len(subject) == 2 else subject.lower()
        categories.append(f"{found['archive'].lower()}.{subject}".rstrip("."))
    return list(dict.fromkeys(categories))


def _conferences(text: str) -> OneConference | Years:
    found = _CONFERENCES.fullmatch(text)
    if not found:
        raise Problem(safe_line(f"{text}: {_ADVICE}"))
    slug = slug_of(found["venue"])
    if track_in(found["venue"]) == "Workshop":
        slug += "w"  # as ML Anthology calls them
    first, last = sorted(int(year or found["first"]) for year in (found["first"], found["last"]))
    for year in (first, last):
        if year not in YEARS:
            raise Problem(f"{year} is not a year, such as 2026")
    if not found["last"]:
        return OneConference(Conference(slug, first))
    return Years([Conference(slug, year) for year in range(last, first - 1, -1)])

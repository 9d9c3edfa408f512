"""Finds a DOI or an arXiv id in a text: bare, after its label, or inside an address."""

import re
from urllib.parse import unquote

from index.text.patterns import lazy_pattern

_DOI = lazy_pattern(r"(?<![\w.])10\.\d{4,9}/(?:(?!&\w+=)[^\s\"{}?#])+")  # up to a next parameter
_CLOSING_PUNCTUATION = ".,;:'’”>]/"
_ARXIV_ID = r"""
    (?P<id> \d\d (?: 0[1-9] | 1[0-2] ) \. \d{4,5}     # 2401.00001
          | [a-z-]+ (?: \.[a-z]{2} )? / \d{7}         # math.ST/0601001
    ) (?: v\d+ )? (?!\d)
"""
_BARE_ARXIV_ID = lazy_pattern(_ARXIV_ID, re.VERBOSE | re.IGNORECASE)
_LABELLED_ARXIV_ID = lazy_pattern(
    rf"""
    (?: arxiv [:.] [ ]?                                    # arXiv:, and the DOI 10.48550/arXiv.
      | \b abs/                                            # as DBLP writes it
      | (?: arxiv\.org | huggingface\.co ) / [a-z-]+ /     # pdf/, html/, papers/
    ) {_ARXIV_ID}
    """,
    re.VERBOSE | re.IGNORECASE,
)
_FIRST_LONG_ID = "1501.00001"  # Before it, four digits follow the point.
_SUBJECT_CLASS = lazy_pattern(r"\.[a-z]{2}(?=/)")


def doi_in(text: str) -> str | None:
    found = _DOI.search(unquote(text))
    if not found:
        return None
    doi = found[0].rstrip(_CLOSING_PUNCTUATION)
    # A DOI may hold brackets, so only one that closes nothing is the sentence's.
    if doi.endswith(")") and doi.count(")") > doi.count("("):
        doi = doi[:-1]
    return doi


def is_arxiv_id(text: str) -> bool:
    return _BARE_ARXIV_ID.fullmatch(text) is not None


def arxiv_page(id: str) -> str:
    return f"https://arxiv.org/abs/{id}"


def arxiv_year(id: str) -> int:
    """That of its first version."""
    year = int(id.rpartition("/")[2][:2])  # 2401.00001, or math/0601001
    return year + (1900 if year > 90 else 2000)


def arxiv_id_in(text: str) -> str | None:
    """Without its version, so that every version of a paper has the same one."""
    found = _BARE_ARXIV_ID.fullmatch(text) or _LABELLED_ARXIV_ID.search(text)
    if not found:
        return None
    id = _SUBJECT_CLASS.sub("", found["id"].lower())
    # A spreadsheet takes an id for a number, and drops its last zero.
    is_long = id[0].isdigit() and id >= _FIRST_LONG_ID[:4]
    return id.ljust(len(_FIRST_LONG_ID), "0") if is_long else id

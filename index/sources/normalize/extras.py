"""The fields that lists write in ways of their own: code, PDF, score and affiliations."""

import re
from collections.abc import Mapping

from index.sources.normalize import values
from index.sources.normalize.fields import FieldLayout, first_parsed

_ADDRESS_IN_MARKDOWN = re.compile(r"\]\((https?://[^\s()]+)\)")
_NOT_THE_AUTHORS_CODE = re.compile(r"paperswithcode\.com|catalyzex\.com|shields\.io")
_OPENREVIEW_FILE = re.compile(r"/pdf[/?]\S+")
_BETWEEN_AFFILIATIONS = re.compile(r";|(?<=\w)\+(?=\w)")  # A plus joins those of one author.


def code_address(value: object) -> str | None:
    """Paper Copilot gives some as Markdown badges, beside one for other people's code."""
    text = values.text_of(value)
    for candidate in _ADDRESS_IN_MARKDOWN.findall(text) or [text]:
        address = values.address_of(candidate)
        if address and not _NOT_THE_AUTHORS_CODE.search(address):
            return address
    return None


def pdf_address(value: object) -> str | None:
    """OpenReview gives only the path."""
    text = values.text_of(value)
    if _OPENREVIEW_FILE.fullmatch(text):
        text = f"https://openreview.net{text}"
    return values.address_of(text)


def score(fields: Mapping[str, object], layout: FieldLayout) -> float | None:
    if "is-referenced-by-count" in fields:  # Crossref's `score` is how well it fitted a search.
        return None
    marks = first_parsed(fields, layout.details["score"], values.score_of)
    return marks or first_parsed(fields, layout.mean_score, _stated_mean)


def _stated_mean(value: object) -> float | None:
    return values.score_of(value[:1] if isinstance(value, list) else value)


def affiliations_of(value: object) -> tuple[str, ...]:
    """Each once. A comma is part of one."""
    items = value if isinstance(value, list) else _BETWEEN_AFFILIATIONS.split(values.text_of(value))
    return tuple(dict.fromkeys(filter(None, map(values.line_of, items))))


def authors_affiliations(authors: object) -> tuple[str, ...]:
    """Where each author is an object that names its own."""
    if not isinstance(authors, list):
        return ()
    found: list[object] = []
    for author in authors:
        if isinstance(author, dict):
            own = (
                author.get("institution") or author.get("institutions") or author.get("affiliation")
            )
            found += own if isinstance(own, list) else [own]
    return affiliations_of(found)

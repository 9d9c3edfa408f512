"""The addresses of a paper's page, PDF and code. Some sites give only an id or a path."""

import re
from collections.abc import Mapping

from index.sources.normalize.known_venues import facts_of
from index.sources.normalize.values import address_of, text_of
from index.text.identifiers import arxiv_page, is_arxiv_id

_FORUM_ID = re.compile(r"[\w-]+")
_PLACEHOLDER = re.compile(r"forum\?id=\d{4}-\w+--")  # ICLR's site gives one to each talk.
_ADDRESS_IN_MARKDOWN = re.compile(r"\]\((https?://[^\s()]+)\)")
_NOT_THE_AUTHORS_CODE = re.compile(r"paperswithcode\.com|catalyzex\.com|shields\.io")
_OPENREVIEW_FILE = re.compile(r"/pdf[/?]\S+")


def page_address(fields: Mapping[str, object], stated_url: str | None, venue: str) -> str | None:
    if "forum" in fields:
        forum = text_of(fields["forum"])
        if _FORUM_ID.fullmatch(forum):
            return f"https://openreview.net/forum?id={forum}"
    # The only address in arXiv's metadata is the DOI of a later journal version.
    if is_arxiv_metadata(fields):
        return arxiv_page(text_of(fields["id"]))
    if stated_url and not _PLACEHOLDER.search(stated_url):
        return stated_url

    path = text_of(fields.get("virtualsite_url"))
    if path.startswith("/") and (site := facts_of(venue).site):
        return address_of(site + path)
    if "://" in path:
        return address_of(path)
    eprint = text_of(fields.get("eprint") or fields.get("arxiv_id"))
    if is_arxiv_id(eprint):
        return arxiv_page(eprint)
    pmid = text_of(fields.get("pmid") or fields.get("PMID"))
    if pmid.isdecimal():
        return f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/"
    return address_of(fields.get("forum")) or address_of(fields.get("id"))


def is_arxiv_metadata(fields: Mapping[str, object]) -> bool:
    return "categories" in fields and is_arxiv_id(text_of(fields.get("id")))


def pdf_address(value: object) -> str | None:
    """OpenReview gives only the path."""
    text = text_of(value)
    if _OPENREVIEW_FILE.fullmatch(text):
        text = f"https://openreview.net{text}"
    return address_of(text)


def code_address(value: object) -> str | None:
    """Paper Copilot gives some as Markdown badges, beside one for other people's code."""
    text = text_of(value)
    for candidate in _ADDRESS_IN_MARKDOWN.findall(text) or [text]:
        address = address_of(candidate)
        if address and not _NOT_THE_AUTHORS_CODE.search(address):
            return address
    return None

"""The address of a paper's own page. Some sites give only an id or a path that it follows from."""

import re
from collections.abc import Mapping

from index.sources.normalize.values import address_of, text_of
from index.text.identifiers import is_arxiv_id

_FORUM_ID = re.compile(r"[\w-]+")
_PLACEHOLDER = re.compile(r"forum\?id=\d{4}-\w+--")  # ICLR's site gives one to each talk.
_CONFERENCE_SITES = {
    "ICML": "https://icml.cc",
    "ICLR": "https://iclr.cc",
    "NeurIPS": "https://neurips.cc",
    "CVPR": "https://cvpr.thecvf.com",
    "ECCV": "https://eccv.ecva.net",
}


def page_address(fields: Mapping[str, object], stated_url: str | None, venue: str) -> str | None:
    if "forum" in fields:
        forum = text_of(fields["forum"])
        if _FORUM_ID.fullmatch(forum):
            return f"https://openreview.net/forum?id={forum}"
    # The only address in arXiv's metadata is the DOI of a later journal version.
    if is_arxiv_metadata(fields):
        return _arxiv_page(text_of(fields["id"]))
    if stated_url and not _PLACEHOLDER.search(stated_url):
        return stated_url

    path = text_of(fields.get("virtualsite_url"))
    if path.startswith("/") and venue in _CONFERENCE_SITES:
        return address_of(_CONFERENCE_SITES[venue] + path)
    if "://" in path:
        return address_of(path)
    eprint = text_of(fields.get("eprint") or fields.get("arxiv_id"))
    if is_arxiv_id(eprint):
        return _arxiv_page(eprint)
    pmid = text_of(fields.get("pmid") or fields.get("PMID"))
    if pmid.isdecimal():
        return f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/"
    return address_of(fields.get("forum")) or address_of(fields.get("id"))


def is_arxiv_metadata(fields: Mapping[str, object]) -> bool:
    if "categories" not in fields:
        return False
    return is_arxiv_id(text_of(fields.get("id")))


def _arxiv_page(arxiv_id: str) -> str:
    return f"https://arxiv.org/abs/{arxiv_id}"

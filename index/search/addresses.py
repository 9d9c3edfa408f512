"""Index terms for where a paper lives. Its page, its PDF and its DOI all give one term."""

import re
from urllib.parse import unquote

from index.model import Paper
from index.model.ids import short_hash
from index.text.identifiers import arxiv_id_in, doi_in

# Each finds what one site calls a paper, in any address that the site has for it. They are given
# an address in lower case, and their groups together are the name.
_NAME_AT_SITE = {
    "openreview": r"openreview\.net/\w+\?(?:\S*&)?id=([\w-]+)",
    "acl": r"(?:aclanthology\.org|aclweb\.org/anthology|10\.18653/v1|10\.3115/v1)/"
    r"(?:\S+/)?([a-z]\d\d-\d{4}|\d{4}\.[\w-]+\.\d+)",
    "pmlr": r"(?:mlr\.press|mlresearch)/(v\d+)/(?:main/assets/)?([\w-]+)",
    "neurips": r"(?:nips|neurips)\.cc/\S*?(\d{4})/(?:hash|file)/([0-9a-f]{32})",
    "cvf": r"thecvf\.com/\S+/([^/]+?)_paper\b",
    "poster": r"(?:neur|n)?(ips|icml|iclr)\.cc/virtual/(\d{4})/\w+/(\d+)",
}
_SITES = {site: re.compile(pattern) for site, pattern in _NAME_AT_SITE.items()}
_SITES_WITH_IDS = ("openreview", "acl")  # whose names are quoted without the address

_WEB_ADDRESS = re.compile(
    r"""(?<![\w.-]) (?: www\. )?
        (?P<host> (?: [a-z0-9-]+ \. )+ [a-z]{2,} ) (?: :\d+ )?
        (?P<path> / [^\s"{}<>\#]* )
    """,
    re.VERBOSE,
)
_TRACKING = re.compile(r"[?&]utm_[^&]*")
_FILE_TYPE = re.compile(r"(?:\.html?|\.pdf|[./](?:full|abstract|pdf))$")
_ENCLOSING_PUNCTUATION = "()[]<>{}.,;:'\"/"


def paper_address_terms(paper: Paper) -> list[str]:
    terms = []
    for address in (paper.url, paper.pdf, paper.doi, paper.arxiv):
        if address:
            terms += address_terms(address)
    return list(dict.fromkeys(terms))


def address_terms(text: str) -> list[str]:
    """None where the text is no web address, DOI or arXiv id."""
    address = unquote(text).lower().strip(_ENCLOSING_PUNCTUATION)
    for site, pattern in _SITES.items():
        if found := pattern.search(address):
            return [_term(site, *found.groups())]
    if arxiv_id := arxiv_id_in(address):
        return [_term("arxiv", arxiv_id)]
    if doi := doi_in(address):
        return [_term("doi", _FILE_TYPE.sub("", doi))]
    if found := _WEB_ADDRESS.search(address):
        path = _FILE_TYPE.sub("", _TRACKING.sub("", found["path"]).rstrip("/"))
        return [_term(found["host"], path)]
    return []


def bare_id_terms(word: str) -> list[str]:
    """What the word is indexed as if it is a site's id for a paper, as `2021.acl-long.372` is."""
    return [_term(site, word.lower()) for site in _SITES_WITH_IDS]


def _term(*parts: str) -> str:
    return short_hash(" ".join(parts))

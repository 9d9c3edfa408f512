"""Where a paper lives. Its page, PDF and DOI give one index term, and its page gives its PDF."""

import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from index.model.fields import Details
from index.model.ids import short_hash
from index.text.identifiers import arxiv_id_in, doi_in
from index.text.patterns import lazy_pattern

CACHED_ADDRESSES = 1 << 13  # An import asks twice for each in a batch.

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
_SITES = {site: lazy_pattern(pattern) for site, pattern in _NAME_AT_SITE.items()}
_EXACT_SITES = {"doi", "arxiv", *_SITES} - {"poster"}  # A talk and its poster have a page each.
_SITES_WITH_IDS = ("openreview", "acl")  # whose names are quoted without the address

_WEB_ADDRESS = lazy_pattern(
    r"""(?<![\w.-]) (?: www\. )?
        (?P<host> (?: [a-z0-9-]+ \. )+ [a-z]{2,} ) (?: :\d+ )?
        (?P<path> / [^\s"{}<>\#]* )
    """,
    re.VERBOSE,
)
_TRACKING = lazy_pattern(r"[?&]utm_[^&]*")
_FILE_TYPE = lazy_pattern(r"(?:\.html?|\.pdf|[./](?:full|abstract|pdf))$")
_ENCLOSING_PUNCTUATION = "()[]<>{}.,;:'\"/"

# A paper's page at each site, as it is written.
_OPENREVIEW = lazy_pattern(r"https?://openreview\.net/(?:forum|pdf)\?(?:\S*&)?id=(?P<id>[\w-]+)")
_ACL = lazy_pattern(r"(?P<page>https?://aclanthology\.org/(?:[A-Z]\d\d-|\d{4}\.)[\w.-]*\d)/?$")
_CVF = lazy_pattern(
    r"(?P<folder>https?://openaccess\.thecvf\.com/content[_/][a-zA-Z]+_?\d{4})/html/(?P<name>\S+)\.html$"
)
_NEURIPS = lazy_pattern(
    r"""(?P<folder> https?://\w+\.(?:neur|n)ips\.cc/ \S*? (?P<year> \d{4} ) )
        /hash/ (?P<hash> \w+ ) -Abstract (?P<suffix> -\w+ )? \.html $
    """,
    re.VERBOSE,
)
_PMLR = lazy_pattern(
    r"https?://proceedings\.mlr\.press/v(?P<volume>\d+)/(?P<name>[\w-]+)(?:\.html)?$"
)
_PMLR_WITHOUT_FOLDERS = range(28, 49)
_PMLR_WITH_FOLDERS = range(70, 248)
_PMLR_EARLY_ON_GITHUB = (235, 244)
_PMLR_ALL_ON_GITHUB = 250
_NEURIPS_WITH_SUFFIX = 2022  # It names the track, which lists often get wrong.


class PaperName(NamedTuple):
    """What one site, or the DOI system, calls a paper."""

    site: str
    name: str

    @property
    def is_exact(self) -> bool:
        """Whether the paper has no other name there, and no other paper this one."""
        return self.site in _EXACT_SITES


def names_of(paper: Details) -> list[PaperName]:
    addresses = filter(None, (paper.url, paper.pdf, paper.doi, paper.arxiv))
    return list(filter(None, map(_name_in, addresses)))


def address_terms(text: str) -> list[str]:
    """Empty where the text is no web address, DOI or arXiv id."""
    name = _name_in(text)
    return [address_term(*name)] if name else []


@lru_cache(CACHED_ADDRESSES)
def _name_in(text: str) -> PaperName | None:
    address = unquote(text).lower().strip(_ENCLOSING_PUNCTUATION)
    for site, pattern in _SITES.items():
        if found := pattern.search(address):
            return PaperName(site, " ".join(found.groups()))
    if arxiv_id := arxiv_id_in(address):
        return PaperName("arxiv", arxiv_id)
    if doi := doi_in(address):
        return PaperName("doi", _FILE_TYPE.sub("", doi))
    if found := _WEB_ADDRESS.search(address):
        path = _FILE_TYPE.sub("", _TRACKING.sub("", found["path"]).rstrip("/"))
        return PaperName(found["host"], path)
    return None


def bare_id_terms(word: str) -> list[str]:
    """What the word is indexed as if it is a site's id for a paper, as `2021.acl-long.372` is."""
    return [address_term(site, word.lower()) for site in _SITES_WITH_IDS]


def address_term(site: str, name: str) -> str:
    return short_hash(f"{site} {name}")


def derived_pdf(record: Details) -> str | None:
    """Going by the address of its page. None where that is in doubt."""
    page = record.url or ""
    if found := _OPENREVIEW.match(page):
        return f"https://openreview.net/pdf?id={found['id']}"
    if found := _PMLR.match(page):
        return _at_pmlr(int(found["volume"]), found["name"])
    found = _NEURIPS.match(page)
    if found and (found["suffix"] or int(found["year"]) < _NEURIPS_WITH_SUFFIX):
        return f"{found['folder']}/file/{found['hash']}-Paper{found['suffix'] or ''}.pdf"
    if found := _CVF.match(page):
        folder = found["folder"].replace("content_iccv_2017", "content_ICCV_2017")
        return f"{folder}/papers/{found['name']}.pdf"
    if found := _ACL.match(page):
        return f"{found['page']}.pdf"
    if page.endswith(".pdf"):
        return page
    return f"https://arxiv.org/pdf/{record.arxiv}" if record.arxiv else None


def _at_pmlr(volume: int, name: str) -> str | None:
    if volume in _PMLR_EARLY_ON_GITHUB or volume >= _PMLR_ALL_ON_GITHUB:
        folder = f"https://raw.githubusercontent.com/mlresearch/v{volume}/main/assets"
        return f"{folder}/{name}/{name}.pdf"
    if volume in _PMLR_WITHOUT_FOLDERS:
        return f"https://proceedings.mlr.press/v{volume}/{name}.pdf"
    if volume in _PMLR_WITH_FOLDERS:
        return f"https://proceedings.mlr.press/v{volume}/{name}/{name}.pdf"
    return None

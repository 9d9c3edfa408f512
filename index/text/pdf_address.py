"""Where a paper's PDF is, going by the address of its page. None where that is in doubt."""

import re

from index.model import Record

_OPENREVIEW = re.compile(r"https?://openreview\.net/(?:forum|pdf)\?(?:\S*&)?id=(?P<id>[\w-]+)")
_ACL = re.compile(r"(?P<page>https?://aclanthology\.org/(?:[A-Z]\d\d-|\d{4}\.)[\w.-]*\d)/?$")
_CVF = re.compile(
    r"(?P<folder>https?://openaccess\.thecvf\.com/content[_/][a-zA-Z]+_?\d{4})/html/(?P<name>\S+)\.html$"
)
_NEURIPS = re.compile(
    r"""(?P<folder> https?://\w+\.(?:neur|n)ips\.cc/ \S*? (?P<year> \d{4} ) )
        /hash/ (?P<hash> \w+ ) -Abstract (?P<suffix> -\w+ )? \.html $
    """,
    re.VERBOSE,
)
_PMLR = re.compile(
    r"https?://proceedings\.mlr\.press/v(?P<volume>\d+)/(?P<name>[\w-]+)(?:\.html)?$"
)
_PMLR_WITHOUT_FOLDERS = range(28, 49)
_PMLR_WITH_FOLDERS = range(70, 248)
_PMLR_EARLY_ON_GITHUB = (235, 244)
_PMLR_ALL_ON_GITHUB = 250
_NEURIPS_WITH_SUFFIX = 2022  # It names the track, which lists often get wrong.


def derived_pdf(record: Record) -> str | None:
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

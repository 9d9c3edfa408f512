"""Where a paper's PDF is, going by the address of its page."""

import re

from index.model import Record

_OPENREVIEW = re.compile(r"https?://openreview\.net/(?:forum|pdf)\?(?:\S*&)?id=(?P<id>[\w-]+)")
_ACL = re.compile(r"(?P<page>https?://aclanthology\.org/(?:[A-Z]\d\d-|\d{4}\.)[\w.-]*\d)/?$")
_CVF = re.compile(r"(?P<folder>https?://openaccess\.thecvf\.com/\S+)/html/(?P<name>\S+)\.html$")
_NEURIPS = re.compile(
    r"""(?P<folder> https?://\w+\.(?:neur|n)ips\.cc/ \S*? (?P<year> \d{4} ) )
        /hash/ (?P<hash> \w+ ) -Abstract (?P<suffix> -\w+ )? \.html $
    """,
    re.VERBOSE,
)
_PMLR = re.compile(
    r"https?://proceedings\.mlr\.press/(?P<volume>[vr]\d+)/(?P<name>[\w-]+)(?:\.html)?$"
)
_PMLR_WITHOUT_FOLDERS = {f"v{number}" for number in (*range(28, 54), 63)}
_PMLR_EARLY_ON_GITHUB = ("v235", "v244")
_PMLR_ALL_ON_GITHUB = 250
_NEURIPS_WITH_SUFFIX = 2022


def derived_pdf(record: Record) -> str | None:
    page = record.url or ""
    if found := _OPENREVIEW.match(page):
        return f"https://openreview.net/pdf?id={found['id']}"
    if found := _PMLR.match(page):
        return _at_pmlr(found["volume"], found["name"])
    if found := _NEURIPS.match(page):
        suffix = found["suffix"] or _neurips_suffix(int(found["year"]), record.track or "")
        return f"{found['folder']}/file/{found['hash']}-Paper{suffix}.pdf"
    if found := _CVF.match(page):
        folder = found["folder"].replace("content_iccv_2017", "content_ICCV_2017")
        return f"{folder}/papers/{found['name']}.pdf"
    if found := _ACL.match(page):
        return f"{found['page']}.pdf"
    if page.endswith(".pdf"):
        return page
    return f"https://arxiv.org/pdf/{record.arxiv}" if record.arxiv else None


def _at_pmlr(volume: str, name: str) -> str:
    if volume in _PMLR_EARLY_ON_GITHUB or int(volume[1:]) >= _PMLR_ALL_ON_GITHUB:
        return (
            f"https://raw.githubusercontent.com/mlresearch/{volume}/main/assets/{name}/{name}.pdf"
        )
    if volume in _PMLR_WITHOUT_FOLDERS:
        return f"https://proceedings.mlr.press/{volume}/{name}.pdf"
    return f"https://proceedings.mlr.press/{volume}/{name}/{name}.pdf"


def _neurips_suffix(year: int, track: str) -> str:
    if year < _NEURIPS_WITH_SUFFIX:
        return ""
    if not track.startswith("Datasets"):
        return "-Conference"
    return "-Datasets_and_Benchmarks" if year < 2024 else "-Datasets_and_Benchmarks_Track"

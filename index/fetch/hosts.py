"""Which hosts have a conference's list, and in what order to ask them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from index.fetch.download import OnBytes, download
from index.fetch.site import download_site_list, events_address
from index.model import Mirrors

FIRST_SITE_YEAR = 2020


class RemoteList(NamedTuple):
    url: str
    save: Callable[[Path, OnBytes], None]


def single_file(url: str) -> RemoteList:
    return RemoteList(url, partial(download, url))


def conference_lists(slug: str, year: int, mirrors: Mirrors) -> list[RemoteList]:
    """The better list first."""
    sites = {
        "icml": mirrors.icml,
        "iclr": mirrors.iclr,
        "neurips": mirrors.neurips,
    }
    paper_copilot = _paper_copilot_list(mirrors.papercopilot, slug, year)
    if not sites.get(slug):
        return [paper_copilot]
    site = _site_list(sites[slug], slug, year)
    if year < FIRST_SITE_YEAR:
        return [paper_copilot, site]
    # A conference's own list is the authority, and Paper Copilot's largest files are in Git LFS.
    return [site, paper_copilot]


def _paper_copilot_list(base: str, slug: str, year: int) -> RemoteList:
    name = "nips" if slug == "neurips" else slug
    return single_file(f"{base}/{name}/{name}{year}.json")


def _site_list(base: str, slug: str, year: int) -> RemoteList:
    url = events_address(base, slug, year)
    return RemoteList(url, partial(download_site_list, base, url))

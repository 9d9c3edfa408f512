"""Small lists in the shapes that the hosts publish, and ways to read a fetched one."""

import json

from index.fetch import lists
from index.model import Options
from index.sources.read import read
from index.sources.report import Report

EVENTS = "/iclr/static/virtual/data/iclr-2026-orals-posters.json"
ABSTRACTS = "/iclr/static/virtual/data/iclr-2026-abstracts.json"
COPILOT = "/papercopilot/iclr/iclr2026.json"
LFS_POINTER = (
    b"version https://git-lfs.github.com/spec/v1\noid sha256:" + b"0" * 64 + b"\nsize 93000000\n"
)


def abstract(number):
    return (
        f"We study naïve problem {number} and show that a simple method solves it "
        "in $O(n)$ steps on every input."
    )


def event(number, with_abstract=True):
    fields = {
        "id": number,
        "name": f"Event {number}",
        "authors": [{"fullname": "A. Author"}],
        "eventtype": "Poster",
        "virtualsite_url": f"/virtual/2026/poster/{number}",
    }
    if with_abstract:
        fields["abstract"] = abstract(number)
    return fields


def page(*events, count=None, link=None):
    return {"count": count or len(events), "next": link, "previous": None, "results": list(events)}


def entry(number, status="Poster"):
    return {
        "title": f"Paper {number}",
        "status": status,
        "author": "A. Author;B. Author",
        "abstract": abstract(number),
    }


BODY = json.dumps([entry(1), entry(2)]).encode()


def papers(path):
    return list(read(path, Options(), Report()))


def titles(path):
    return [paper.title for paper in papers(path)]


def quietly(done, total):
    pass


def fetch_url(url, folder, progress):
    return lists.fetch_url(url, folder, progress).sources[0]


def rss(day, *ids, version=1):
    """`day` is such as `Mon, 14 Dec 2026`."""
    items = "".join(
        f"<item><title>Paper {id}</title><link>https://arxiv.org/abs/{id}</link>"
        f"<description>arXiv:{id}v{version} Announce Type: new \nAbstract: "
        f"We study {id}, version {version}.</description>"
        "<dc:creator>Ada Ames (A Lab, Town), Bo Bell</dc:creator></item>"
        for id in ids
    )
    return f"<rss><channel><pubDate>{day} 00:00:00 -0500</pubDate>{items}</channel></rss>".encode()


def atom(*ids, total=None):
    entries = "".join(
        f"<entry><id>http://arxiv.org/abs/{id}v1</id><title>Paper {id}</title>"
        f"<summary>We study {id}, version 1.</summary><published>2024-03-02</published>"
        f'<link href="http://arxiv.org/abs/{id}v1"/></entry>'
        for id in ids
    )
    count = f"<opensearch:totalResults>{total or len(ids)}</opensearch:totalResults>"
    return f"<feed>{count}{entries}</feed>".encode()

"""Small lists in the shapes that the hosts publish, and ways to read a fetched one."""

import json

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

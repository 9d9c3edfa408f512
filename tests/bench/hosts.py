"""The public hosts' files, made from the shared data: as many, as large, and in their shapes.

The venues and years that the data lacks are filled with its papers, each made another work. So
are the rejected submissions in Paper Copilot's lists.
"""

import gzip
import json
from collections import defaultdict
from itertools import count, islice
from random import Random
from xml.sax.saxutils import escape

from tests.bench.common import CORPUS, read_lines
from tests.bench.scale import as_another_work
from tests.needs import SHARED_DATA

FIRST_YEARLY_FILE = {
    "neurips": 1987, "jmlr": 2000, "icml": 2013, "cvpr": 2013, "iccv": 2013, "alt": 2017,
    "corl": 2017, "iclr": 2018, "eccv": 2018, "aistats": 2019, "uai": 2019, "colt": 2019,
    "wacv": 2020, "tmlr": 2022, "aaai": 2100, "ijcai": 2100,
}  # fmt: skip
NO_YEARLY_FILE = {("cvpr", 2018), ("cvpr", 2019), ("cvpr", 2020), ("iccv", 2019)}
FIRST_AT_COPILOT = {
    "neurips": 1987, "aistats": 1995, "colt": 2011, "icml": 2013, "iclr": 2013, "cvpr": 2013,
    "iccv": 2013, "eccv": 2018, "uai": 2019, "wacv": 2020, "ijcai": 2020, "aaai": 2021,
    "corl": 2021, "acl": 2021, "emnlp": 2021, "naacl": 2021, "colm": 2024,
}  # fmt: skip
ACL_LETTERS = {"acl": "P", "emnlp": "D", "naacl": "N", "eacl": "E", "coling": "C"}
SITES = ("icml", "iclr", "neurips", "cvpr", "eccv")
# Venue, years, and papers in each.
FILLING = [
    ("aaai", range(1990, 2018), 350),
    ("aaai", range(2018, 2027), 2400),
    ("ijcai", range(1969, 2016, 2), 350),
    ("ijcai", range(2016, 2026), 850),
    ("acl", range(1979, 2017), 150),
    ("acl", range(2023, 2027), 2000),
    ("emnlp", range(2007, 2017), 200),
    ("emnlp", range(2023, 2027), 2000),
    ("naacl", [2025], 800),
    ("eacl", range(1985, 2027, 3), 200),
    ("coling", range(1990, 2025, 2), 400),
    ("cvpr", [2020], 1466),
    ("iccv", [2019], 1075),
    ("cvpr", [2026], 4000),
    ("eccv", [2026], 2800),
    ("neurips", [2026], 7000),
]
REJECTED_FOR_EACH_AT_ICLR = 2.2
REVISED_SHARE = 0.25  # of the abstracts differ between the hosts, and need the matcher.
PROFILE_CHARACTERS = 1500  # Paper Copilot's records hold so much that is not imported.


def write_hosts(folder):
    papers = [*read_lines(CORPUS), *read_lines(SHARED_DATA / "field.jsonl.gz")]
    counts = {r["title"]: r["citations"] for r in read_lines(SHARED_DATA / "citations.jsonl.gz")}
    with_abstracts = [paper for paper in papers if paper.get("abstract")]
    with_abstracts = [_by_others(paper) for paper in with_abstracts[::-1]]
    others = (as_another_work(paper, copy) for copy in count(1) for paper in with_abstracts)
    editions = defaultdict(list)
    for paper in papers:
        editions[paper["venue"].lower(), paper["year"]].append(paper)
    for venue, years, size in FILLING:
        for year in years:
            editions[venue, year] += islice(others, size)

    legacy = defaultdict(list)
    for (venue, year), own in sorted(editions.items()):
        if venue in ACL_LETTERS:
            name = f"{ACL_LETTERS[venue]}{year % 100:02}" if year < 2020 else f"{year}.{venue}"
            _write(folder / f"acl/data/xml/{name}.xml", _acl_collection(name, venue, year, own))
        elif year < FIRST_YEARLY_FILE.get(venue, 0):
            legacy[venue] += [_archived(paper, venue, year) for paper in own]
        elif venue in FIRST_YEARLY_FILE and (venue, year) not in NO_YEARLY_FILE and year < 2026:
            archive = {"papers": [_archived(paper, venue, year) for paper in own]}
            _write(folder / f"mlanthology/data/papers/{venue}-{year}.json.gz", json.dumps(archive))
        if year >= FIRST_AT_COPILOT.get(venue, 2100):
            rows = [_at_copilot(paper, "Poster", counts) for paper in own]
            rejected = islice(others, int(len(own) * REJECTED_FOR_EACH_AT_ICLR * (venue == "iclr")))
            rows += [_at_copilot(paper, "Reject", counts) for paper in rejected]
            name = "nips" if venue == "neurips" else venue
            _write(folder / f"papercopilot/{name}/{name}{year}.json", json.dumps(rows, indent=4))
        if venue in SITES and year >= 2025:
            events = [_event(paper, number, year) for number, paper in enumerate(own)]
            path = folder / f"{venue}/static/virtual/data/{venue}-{year}-orals-posters.json"
            _write(path, json.dumps({"count": len(events), "results": events}))
    for venue, rows in legacy.items():
        lines = "".join(json.dumps(row) + "\n" for row in rows)
        _write(folder / f"mlanthology/data/legacy/{venue}-legacy.jsonl.gz", lines)


def _by_others(paper):
    """Or the copy would be taken for a revision."""
    return paper | {"authors": [f"{name}er" for name in paper.get("authors", ())]}


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(text.encode(), 6) if path.suffix == ".gz" else text.encode())


def _archived(paper, venue, year):
    names = [name.rpartition(" ") for name in paper.get("authors", ())]
    return {
        "bibtex_key": f"{paper['title'].split()[0].lower()}{year}{venue}",
        "title": paper["title"],
        "authors": [{"given": given, "family": family} for given, _, family in names],
        "year": str(year),
        "venue": venue,
        "venue_type": "journal" if venue.endswith("mlr") else "conference",
        "pages": paper.get("pages", ""),
        "abstract": paper.get("abstract", ""),
        "venue_url": paper.get("url"),
    }


def _at_copilot(paper, status, counts):
    chance = Random(paper["title"])
    revision = " We have revised it." * (chance.random() < REVISED_SHARE and "abstract" in paper)
    return {
        "title": paper["title"],
        "status": paper.get("track") or status if status == "Poster" else status,
        "track": "main",
        "author": ";".join(paper.get("authors", ())),
        "abstract": paper.get("abstract", "") + revision,
        "site": paper.get("url"),
        "aff": "A University;An Institute",
        "rating": "4;6;8",
        "gs_citation": counts.get(paper["title"], -1),
        "or_profile": chance.randbytes(PROFILE_CHARACTERS // 6).hex() * 3,
    }


def _event(paper, number, year):
    day = 7 + number % 3
    return {
        "id": number,
        "name": paper["title"],
        "authors": [{"fullname": name} for name in paper.get("authors", ())],
        "abstract": paper.get("abstract", ""),
        "eventtype": "Poster",
        "virtualsite_url": f"/virtual/{year}/poster/{number}",
        "paper_url": paper.get("url"),
        "session": f"Poster Session {day - 6}",
        "starttime": f"{year}-07-0{day}T10:30:00-07:00",
        "endtime": f"{year}-07-0{day}T12:15:00-07:00",
        "room_name": "Hall A",
        "poster_position": f"#{number // 3}",
    }


def _acl_collection(name, venue, year, papers):
    elements = []
    for number, paper in enumerate(papers, 1):
        names = [escape(author).rpartition(" ") for author in paper.get("authors", ())]
        authors = [f"<author><first>{a}</first><last>{b}</last></author>" for a, _, b in names]
        texts = [
            f"<{tag}>{escape(''.join(filter(str.isprintable, paper[tag])))}</{tag}>"
            for tag in ("title", "abstract")
        ]
        elements.append(f'<paper id="{number}">{"".join(texts + authors)}</paper>\n')
    meta = f"<meta><year>{year}</year><venue>{venue}</venue></meta>"
    volume = f'<volume id="main">{meta}{"".join(elements)}</volume>'
    return f'<?xml version="1.0"?>\n<collection id="{name}">{volume}</collection>'

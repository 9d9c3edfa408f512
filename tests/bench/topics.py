"""Libraries with an answer key, and a user who decides by it."""

import json
from typing import NamedTuple

from index.library import Library
from index.model import Record
from index.model.ids import paper_id
from tests.bench.common import CORPUS, open_library, read_lines, write_lines
from tests.needs import SHARED_DATA


class Topic(NamedTuple):
    name: str
    library: Library
    ids: list[str]  # of all its library's papers
    relevant: set[str]


def conference_topics(work):
    """On abstracts alone; the authors' keywords are the answer key. Also gives the abstracts."""
    spec = json.loads((SHARED_DATA / "triage-topics.json").read_text())
    edition = spec["venue"], spec["year"]
    papers = [paper for paper in read_lines(CORPUS) if (paper["venue"], paper["year"]) == edition]
    abstracts = [paper["abstract"] for paper in papers]
    file = write_lines(work / "triage.jsonl", ({"abstract": text} for text in abstracts))
    library = open_library(work / "triage", file)
    ids = [paper_id(Record(abstract)) for abstract in abstracts]
    keywords = [" | ".join(paper.get("keywords", ())).lower() for paper in papers]
    topics = [
        Topic(
            name, library, ids, {id for id, own in zip(ids, keywords, strict=True) if name in own}
        )
        for name in spec["topics"]
    ]
    return topics, abstracts


def screening_topics(work):
    """Systematic reviews, with the labels that their own reviewers gave."""
    for path in sorted((SHARED_DATA / "screening").glob("*.jsonl.gz")):
        name = path.name.partition(".")[0]
        papers = list(read_lines(path))
        texts = [{"title": paper["title"], "abstract": paper["abstract"]} for paper in papers]
        library = open_library(work / name, write_lines(work / f"{name}.jsonl", texts))
        wanted = [Record(p["abstract"] or "", p["title"]) for p in papers if p["relevant"]]
        relevant = {library.find(paper_id(record)).id for record in wanted}
        yield Topic(name, library, [paper.id for paper in library.search("").top()], relevant)


def replay(topic, *, query="", first=(), until):
    """Through the same session as the triage screen. Whether each decision was a keep.

    `until` is given those and the turn. The marks are left as they were found.
    """
    library = topic.library
    session = library.triage(library.search(query), query)
    waiting = [library.find(id) for id in first]
    decided = {}
    try:
        while True:
            turn = None if waiting else session.next()
            if turn and (turn.paper is None or until(decided.values(), turn)):
                return list(decided.values())
            paper = waiting.pop(0) if waiting else turn.paper
            decided[paper] = paper.id in topic.relevant
            session.decide(paper, "keep" if decided[paper] else "skip")
    finally:
        library.marks.decide(list(decided), None)


def random_start(topic, chance):
    """One relevant paper and one other."""
    others = [id for id in topic.ids if id not in topic.relevant]
    return [chance.choice(sorted(topic.relevant)), chance.choice(others)]

"""The stock Whoosh searcher, with no limit, is the reference for hits and scores."""

import random
from itertools import pairwise

import numpy as np
import pytest
from whoosh import index as whoosh_index
from whoosh import query as q
from whoosh.scoring import BM25F

from index.indexing.contents.schema import EDITION, SCHEMA, TEXT, TITLE, WORD
from index.store import merge
from index.store.bulk import write_segment
from index.store.evaluator import Evaluator
from index.store.per_document import Document
from index.store.phrases import phrase_postings
from index.store.writer import writing

WORDS = "graph grasp gradient neural network noise flow fluid field kernel zebra ünï 3d".split()
WEIGHTS = [1 / rank for rank in range(1, len(WORDS) + 1)]
VENUES = ["A\t2025", "A\t2026", "B\t"]


def random_document(rng, number):
    text = " ".join(rng.choices(WORDS, WEIGHTS, k=rng.randint(0, 30)))
    title = " ".join(rng.choices(WORDS, k=rng.randint(0, 4)))
    fields = {TEXT: text, WORD: text, TITLE: title, EDITION: [rng.choice(VENUES)]}
    return Document(fields, {"id": number}, {"paper": {"number": number, "text": text}})


def random_query(rng, depth=0):
    boost = rng.choice([1.0, 1.0, 0.5, 3.0])
    field = rng.choice([TEXT, TEXT, TITLE])

    def children():
        return [random_query(rng, depth + 1) for _ in range(rng.randint(2, 3))]

    leaves = [
        lambda: q.Term(field, rng.choice([*WORDS, "absent"]), boost),
        lambda: q.Term(EDITION, rng.choice(VENUES), boost),
        lambda: q.Phrase(field, rng.choices(WORDS[:5], k=rng.randint(2, 3)), boost=boost),
        lambda: q.ConstantScoreQuery(
            q.Prefix(WORD, rng.choice(["g", "gra", "n", "fl", "x"])), 0.25
        ),
    ]
    groups = [
        lambda: q.And(children(), boost=boost),
        lambda: q.Or(children(), boost=boost),
        lambda: q.AndNot(*children()[:2]),
    ]
    if depth == 0:
        return rng.choice(groups)()
    if depth == 3:
        return rng.choice(leaves)()
    return rng.choice(leaves + groups)()


def has_exclusion(query):
    return isinstance(query, q.AndNot) or any(map(has_exclusion, query.children()))


def reference(stock, query):
    """Whoosh's AndNot skips wrongly, or crashes, so that is made from its parts."""
    if not has_exclusion(query):
        return {hit.docnum: hit.score for hit in stock.search(query, limit=None)}
    first, *others = parts = [reference(stock, child) for child in query.children()]
    if isinstance(query, q.AndNot):
        return {doc: score for doc, score in first.items() if doc not in others[0]}
    docs = (
        set(first).intersection(*others) if isinstance(query, q.And) else set(first).union(*others)
    )
    return {doc: query.boost * sum(part.get(doc, 0) for part in parts) for doc in docs}


def by_document(docs, values):
    return dict(zip(docs.tolist(), values.tolist(), strict=True))


def assert_same_as_stock(folder, snapshot, rng):
    evaluator = Evaluator(snapshot)
    with whoosh_index.open_dir(str(folder)).searcher(weighting=BM25F()) as stock:
        assert stock.doc_count() == snapshot.live.sum()
        for _ in range(40):
            query = random_query(rng)
            expected = reference(stock, query)
            hits = evaluator.search(query)
            assert by_document(hits.docs, hits.scores) == pytest.approx(expected), query
            assert np.all(np.diff(hits.docs) > 0)


def assert_postings_follow_the_texts(snapshot, live):
    """Both searchers read the same postings, so those are checked against the texts themselves."""
    texts = {doc: snapshot.stored(doc)["paper"]["text"].split() for doc in live}
    pair = ("graph", "grasp")
    counts = {doc: list(pairwise(text)).count(pair) for doc, text in texts.items()}
    found = phrase_postings(snapshot, TEXT, pair, np.array(live, np.int32))
    assert by_document(*found) == {doc: count for doc, count in counts.items() if count}
    assert snapshot.lengths(TEXT)[live].tolist() == list(map(len, texts.values()))


@pytest.mark.parametrize("seed", range(6))
def test_hits_and_scores_through_adds_deletes_and_merges(tmp_path, seed, monkeypatch):
    monkeypatch.setattr(merge, "TERMS_A_STEP", 4)
    monkeypatch.setattr("index.store.per_document.DOCUMENTS_A_READ", 16)
    rng = random.Random(seed)
    expected = {}
    with writing(tmp_path / "index", SCHEMA) as writer:
        for step in range(6):
            batch = [random_document(rng, step * 1000 + n) for n in range(rng.choice([1, 20, 150]))]
            live = np.flatnonzero(writer.snapshot.live).tolist()
            deleted = rng.sample(live, rng.choice([0, len(live) // 10, len(live) // 2]))
            for doc in deleted:
                del expected[writer.snapshot.stored(doc)["paper"]["number"]]
            expected |= {document.columns["id"]: document.stored for document in batch}
            writer.commit([write_segment(writer.folder, SCHEMA, batch)], deleted)
            if rng.random() < 0.5:
                plan = rng.choice([merge.plan_merges, lambda segments: [segments]])
                monkeypatch.setattr("index.store.writer.plan_merges", plan)
                writer.merge()

            snapshot = writer.snapshot
            live = np.flatnonzero(snapshot.live).tolist()
            ids = snapshot.column("id").tolist()
            assert {ids[doc]: snapshot.stored(doc) for doc in live} == expected
            assert_postings_follow_the_texts(snapshot, live)
            assert_same_as_stock(writer.folder, snapshot, rng)


def test_the_stock_searcher_parses_queries_and_reads_stored_papers(tmp_path):
    documents = [
        Document({TEXT: text}, {"id": 0}, {"paper": text})
        for text in ("Neural operators", "Optimisation")
    ]
    with writing(tmp_path / "index", SCHEMA) as writer:
        writer.commit([write_segment(writer.folder, SCHEMA, documents)])
    with whoosh_index.open_dir(str(tmp_path / "index")).searcher() as stock:
        assert [hit["paper"] for hit in stock.find(TEXT, '"neural operator"')] == [
            "Neural operators"
        ]
        assert [hit["paper"] for hit in stock.find(TEXT, "optimization")] == ["Optimisation"]
        assert list(stock.reader().field_terms(TEXT)) == ["neural", "oper", "optim"]

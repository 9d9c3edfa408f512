"""nDCG@10 of the default search, and of `--any`, on Cranfield and SciFact, beside bm25s."""

from collections import defaultdict
from math import log2
from statistics import mean

import bm25s
import Stemmer

from tests.bench.common import open_library, read_lines, report, write_lines
from tests.needs import SHARED_DATA

TARGETS = {"cranfield": 0.40, "scifact": 0.70}


def ndcg(ranking, grades):
    def gain(values):
        return sum(value / log2(rank + 2) for rank, value in enumerate(values[:10]))

    return gain([grades.get(doc, 0) for doc in ranking]) / gain(
        sorted(grades.values(), reverse=True)
    )


def peer_rankings(docs, queries):
    def tokens(texts):
        return bm25s.tokenize(
            texts, stopwords="en", stemmer=Stemmer.Stemmer("english"), show_progress=False
        )

    peer = bm25s.BM25(k1=1.2, b=0.75)
    peer.index(tokens([f"{doc['title']} {doc['abstract']}" for doc in docs]), show_progress=False)
    found, _ = peer.retrieve(
        tokens([query["text"] for query in queries]), k=10, show_progress=False
    )
    return [[docs[number]["id"] for number in row] for row in found]


def our_rankings(library, queries, *, prose):
    listings = (library.search(query["text"], prose=prose) for query in queries)
    return [[paper.url.rsplit("/")[-1] for paper in listing.top(10)] for listing in listings]


def mean_ndcg(rankings, queries, grades):
    pairs = zip(rankings, queries, strict=True)
    return mean(ndcg(ranking, grades[query["id"]]) for ranking, query in pairs)


def run(work):
    for name, target in TARGETS.items():
        folder = SHARED_DATA / "relevance" / name
        docs = list(read_lines(folder / "docs.jsonl.gz"))
        queries = list(read_lines(folder / "queries.jsonl"))
        grades = defaultdict(dict)
        for query, doc, grade in map(str.split, (folder / "qrels.tsv").read_text().splitlines()):
            grades[query][doc] = int(grade)
        records = (
            {"title": d["title"], "abstract": d["abstract"], "url": f"https://x.example/{d['id']}"}
            for d in docs
        )
        library = open_library(work / name, write_lines(work / f"{name}.jsonl", records))
        peer = mean_ndcg(peer_rankings(docs, queries), queries, grades)
        for label, prose in (("", False), (", --any", True)):
            score = mean_ndcg(our_rankings(library, queries, prose=prose), queries, grades)
            report(f"nDCG@10, {name}{label}", score, target, f"bm25s {peer:.3f}", at_least=True)

"""nDCG@10 of the default search and of `--any` on the held-out queries of Cranfield and SciFact."""

from math import log2
from statistics import mean

import bm25s
import Stemmer

from index.indexing.contents.schema import ADDRESS
from index.text.terms.addresses import address_terms
from tests.bench.common import open_library, report, write_lines
from tests.training.queries import collection, judged

TARGETS = {"cranfield": 0.40, "scifact": 0.70}


def ndcg(ranking, grades):
    def gain(values):
        return sum(value / log2(rank + 2) for rank, value in enumerate(values[:10]))

    return gain([grades.get(doc, 0) for doc in ranking]) / gain(
        sorted(grades.values(), reverse=True)
    )


def peer_rankings(records, queries):
    """As places among the records."""

    def tokens(texts):
        return bm25s.tokenize(
            texts, stopwords="en", stemmer=Stemmer.Stemmer("english"), show_progress=False
        )

    peer = bm25s.BM25(k1=1.2, b=0.75)
    texts = [f"{record['title']} {record['abstract']}" for record in records]
    peer.index(tokens(texts), show_progress=False)
    return peer.retrieve(tokens(queries), k=10, show_progress=False).documents


def mean_ndcg(rankings, examples):
    """Each ranking is of addresses."""
    scores = []
    for ranking, example in zip(rankings, examples, strict=True):
        found = [(ADDRESS, *address_terms(address)) for address in ranking]
        scores.append(ndcg(found, example.answers))
    return mean(scores)


def run(work):
    for name, target in TARGETS.items():
        records = list(collection(name))
        examples = [example for example in judged(name) if example.is_held_out]
        queries = [example.query for example in examples]
        library = open_library(work / name, write_lines(work / f"{name}.jsonl", records))
        theirs = [
            [records[place]["url"] for place in row] for row in peer_rankings(records, queries)
        ]
        detail = f"of {len(queries)}; bm25s {mean_ndcg(theirs, examples):.3f}"
        for label, prose in (("", False), (", --any", True)):
            listings = (library.search(query, prose=prose) for query in queries)
            score = mean_ndcg(
                [[paper.url for paper in each.top(10)] for each in listings], examples
            )
            report(f"nDCG@10, {name}{label}", score, target, detail, at_least=True)

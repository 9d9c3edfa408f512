"""Whether the paper that matters comes first, on the queries that the ranker never trained on."""

from contextlib import contextmanager
from statistics import mean
from unittest.mock import patch

import numpy as np

from index.indexing.contents import known_names
from tests.bench.common import CORPUS, open_library, report
from tests.training import queries

# How many results count, and the target.
MEASURES = {
    "topics": (5, 0.70),
    "reading lists": (5, 0.70),
    "nicknames": (5, 0.80),
    "names": (3, 0.65),
    "LitSearch": (10, 0.52),
    "AutoScholarQuery": (20, 0.40),
    "vague": (10, 0.40),
    "descriptions": (10, None),
}


@contextmanager
def without_the_table(home, *only):
    library = open_library(home, *only)
    papers = library.search("").results.papers
    papers.well_known = np.zeros(papers.snapshot.size, bool)
    with patch.object(known_names, "_lines", list):
        yield library


def share_found(library, examples, first):
    """A question counts by the share of its answers, and a topic by any of its landmarks."""
    shares = []
    for example in examples:
        results = library.search(example.query).results
        if answers := example.grades(results.papers):
            found = len(answers.keys() & results.ordered(first).tolist())
            is_a_question = example.kind in ("LitSearch", "AutoScholarQuery")
            shares.append(found / len(answers) if is_a_question else bool(found))
    return mean(shares), len(shares)


def share_to_start_with(library, examples):
    found = []
    for example in examples:
        view = library.view(example.query)
        papers = view.listing.results.papers
        if answers := {papers.at(doc) for doc in example.grades(papers)}:
            page = library.browser.overview(view).first_page if len(view.listing) else None
            found.append(bool(page and answers.intersection(page.start_here)))
    return mean(found)


def report_all(library, label):
    everything = [*queries.shared(), *queries.topics(), *queries.descriptions()]
    for kind, (first, target) in MEASURES.items():
        examples = [each for each in everything if each.kind == kind and each.is_held_out]
        share, count = share_found(library, examples, first)
        report(f"{kind}, first {first}{label}", share, target, f"of {count}", at_least=True)
        if kind in ("topics", "reading lists"):
            share = share_to_start_with(library, examples)
            report(f"{kind}, in Start here{label}", share, 0.8, f"of {count}", at_least=True)


def run(work):
    report_all(open_library(work / "corpus", CORPUS), "")
    with without_the_table(work / "corpus", CORPUS) as library:
        report_all(library, ", without the table")

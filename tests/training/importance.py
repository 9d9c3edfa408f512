"""Fits the weights behind importance: `python -m tests.training.importance`.

Needs the `train` extra and the shared data. Run it again when a sign changes, raise the revision
in `index/indexing/contents/manifest.py`, and then train the ranker.

It is a ridge regression on how far a paper's log citations lie above its year's mean, with more
weight on the most cited. Half of the papers are held out, and the figures are theirs.
"""

import argparse
import json
import tempfile
import zlib
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr
from sklearn.linear_model import Ridge

from index.indexing.contents.schema import NAME
from index.indexing.estimates import WEIGHTS_FILE, signs
from index.text.render.readable import render_line
from index.text.terms.analysis import title_term
from tests.bench.common import CORPUS, open_library, read_lines
from tests.needs import SHARED_DATA

LAST_COUNTED_YEAR = 2024  # The counts were taken in 2025.
FEWEST_COUNTED = 100  # papers of a year, to judge by
PENALTY = 30
TOP = 0.99  # The weights are scaled so that estimates and counts agree on this quantile.


def counted_papers(papers):
    """Documents, and the logarithms of their citations."""
    found = {}
    for count in read_lines(SHARED_DATA / "citations.jsonl.gz"):
        docs = papers.snapshot.postings(NAME, title_term(render_line(count["title"]))).docs
        if len(docs) == 1 and papers.facets.years(docs)[0] <= LAST_COUNTED_YEAR:
            found[docs[0]] = np.log1p(count["citations"])
    return np.array(list(found)), np.array(list(found.values()))


def judge(estimates, leads, years):
    correlations, sizes, found = [], [], []
    for year in np.unique(years):
        ours, theirs = estimates[years == year], leads[years == year]
        if len(ours) >= FEWEST_COUNTED:
            correlations.append(spearmanr(ours, theirs).statistic)
            sizes.append(len(ours))
            found += list(ours[theirs >= np.quantile(theirs, 0.99)] >= np.quantile(ours, 0.9))
    correlation = np.average(correlations, weights=sizes)
    print(f"{sum(sizes):,} held-out papers: Spearman within a year {correlation:.2f}")
    print(f"Of the most cited 1% ({len(found)}), in our top 10%: {np.mean(found):.2f}")


def fit(papers):
    by_name = signs(papers)
    docs, logarithms = counted_papers(papers)
    rows = np.stack(list(by_name.values()), axis=1)[docs]
    years = papers.facets.years(docs)
    leads = logarithms - np.bincount(years, logarithms)[years] / np.bincount(years)[years]
    is_held_out = np.array([zlib.crc32(id.encode()) % 2 == 1 for id in papers.ids(docs)])

    emphasis = 1 + (leads - 1).clip(0) ** 2
    seen = ~is_held_out
    weights = Ridge(PENALTY).fit(rows[seen], leads[seen], emphasis[seen]).coef_
    weights *= np.quantile(leads[seen], TOP) / np.quantile(rows[seen] @ weights, TOP)
    judge(rows[is_held_out] @ weights, leads[is_held_out], years[is_held_out])
    return {name: round(float(weight), 3) for name, weight in zip(by_name, weights, strict=True)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, help="keep the library here between runs")
    with tempfile.TemporaryDirectory() as temporary:
        work = parser.parse_args().work or Path(temporary)
        weights = fit(open_library(work / "corpus", CORPUS).search("").results.papers)
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    main()

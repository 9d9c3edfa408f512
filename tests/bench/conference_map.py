"""The map of a conference: what it covers, and its time and quality beside TF-IDF and k-means."""

import json
import statistics
import time
from contextlib import closing
from functools import partial

from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import normalized_mutual_info_score

from index.indexing.contents.papers import searchable_text
from index.model import Request
from tests.bench.common import SEEDS, open_library, report
from tests.needs import SHARED_DATA

CONFERENCE = "venue:iclr year:2026 "
WITH_AUTHORS = "venue:icml year:2026 "


def timed(work):
    start = time.process_time()
    answer = work()
    return answer, time.process_time() - start


def mapped(library, query):
    view = library.browser.view(Request(query))
    return timed(lambda: library.browser.overview(view))


def named(regions):
    return [region for region in regions if not region.is_remainder]


def coverage(page):
    return sum(map(len, named(page.topics))) / len(page.region)


def peers_areas(texts, count):
    """It gives no names, subtopics or trends, and is handed the texts."""
    vectors = TfidfVectorizer(stop_words="english", min_df=2, sublinear_tf=True)
    return KMeans(count, n_init=1, random_state=0).fit_predict(vectors.fit_transform(texts))


def agreement(papers, areas):
    """With the authors' keywords, for the papers whose keywords hold one of twenty topics."""
    topics = json.loads((SHARED_DATA / "triage-topics.json").read_text())["topics"]
    pairs = []
    for paper, area in zip(papers, areas, strict=True):
        own = [topic for topic in topics if topic in " | ".join(paper.keywords).lower()]
        if len(own) == 1:
            pairs.append((own[0], area))
    return normalized_mutual_info_score(*zip(*pairs, strict=True))


def compare_with_peer(library):
    overview, seconds = mapped(library, CONFERENCE)
    _, later = timed(lambda: overview.page(overview.first_page.region))
    areas = overview.first_page.topics
    pages = [timed(partial(overview.page, area)) for area in named(areas)]
    papers, labels = [], []
    for label, area in enumerate(areas):
        papers += overview.listing(area).top()
        labels += [label] * len(area)
    texts = list(map(searchable_text, papers))
    peers, peers_seconds = timed(lambda: peers_areas(texts, len(named(areas))))

    detail = f"scikit-learn {peers_seconds:.2f}"
    report(f"map of {len(papers):,} papers, CPU s", seconds, 0.5, detail)
    report("  with what is rising, CPU s", seconds + later, None)
    report("opening an area, median CPU s", statistics.median(each for _, each in pages), 0.2)
    report("papers in a named area", coverage(overview.first_page), 0.9, at_least=True)
    in_subtopics = sum(coverage(page) * len(page.region) for page, _ in pages) / len(papers)
    report("papers in a named subtopic", in_subtopics, None)
    peers_agreement = agreement(papers, peers)
    detail = f"scikit-learn {peers_agreement:.3f}"
    report("areas against authors' keywords, NMI", agreement(papers, labels), None, detail)


def run(work):
    with closing(open_library(work / "full")) as library:
        compare_with_peer(library)
    for home, only, query, target in [
        ("full", [], WITH_AUTHORS, 0.5),
        ("full", [], "", 2),
        ("seeds", [SEEDS], "", 0.5),
    ]:
        with closing(open_library(work / home, *only)) as library:
            overview, seconds = mapped(library, query)
            page = overview.first_page
            _, later = timed(partial(overview.page, page.region))
            detail = f"{seconds + later:.2f} with rises and authors; {coverage(page):.1%} in areas"
            report(f"map of {len(page.region):,} papers, CPU s", seconds, target, detail)

"""Whether the default search finds the one paper that a user means, and how fast for a sentence."""

import random
import time
from statistics import mean, median

from index.text.render.readable import render_line
from tests.bench.citations import STYLES, author_year_word, title_with_wrong_words, verbatim_words
from tests.bench.common import CORPUS, open_library, percentile, read_lines, report, write_lines
from tests.needs import SHARED_DATA

LOOKUPS = SHARED_DATA / "lookups"
SAMPLE = 500  # papers
DEEPEST = 100  # results


def ranks(library, cases):
    """Where each (query, title) finds its paper, from 1. Infinite where it does not."""
    found = []
    for query, title in cases:
        wanted = render_line(title)
        titles = (paper.title for paper in library.search(query).top(DEEPEST))
        places = (place for place, listed in enumerate(titles, 1) if listed == wanted)
        found.append(next(places, float("inf")))
    return found


def share_in_first(count, library, cases):
    return mean(rank <= count for rank in ranks(library, cases))


def cases_in(name):
    return [(case["query"], case["title"]) for case in read_lines(LOOKUPS / name)]


def generated(library, papers):
    chance = random.Random(0)
    sample = chance.sample([paper for paper in papers if paper.get("authors")], SAMPLE)

    def cases(query_for):
        return [(query_for(paper), paper["title"]) for paper in sample]

    def measure(work, count, query_for, target):
        report(work, share_in_first(count, library, cases(query_for)), target, at_least=True)

    def wrong_title(paper):
        return title_with_wrong_words(paper, chance.choice(papers), chance)

    measure("surname, year and a title word, first 3", 3, author_year_word, 0.88)
    measure("a paper's address, first", 1, lambda paper: paper["url"], 1)
    for style in STYLES:
        measure(f"a citation, {style.__name__}, first", 1, style, None)
    measure("a title with wrong words, first", 1, wrong_title, None)
    verbatim = ranks(library, cases(lambda paper: verbatim_words(paper, chance)))
    report("ten verbatim words, MRR", mean(1 / rank for rank in verbatim), 0.95, at_least=True)


def sentence_times(library, sentences):
    """Milliseconds of CPU for the first page, the total and the venues' counts."""
    times = []
    for sentence in sentences:
        start = time.process_time()
        listing = library.search(sentence)
        list(listing.top(50))
        listing.editions()
        times.append((time.process_time() - start) * 1000)
    return times


def run(work):
    vague = cases_in("vague.jsonl")
    corpus = open_library(work / "full")
    times = sentence_times(corpus, [query for query, _ in vague])
    detail = f"median {median(times):.0f}; the first, which loads the table, {times[0]:.0f}"
    report("a sentence, ms of CPU, p95", percentile(times, 0.95), 60, detail)

    papers = list(read_lines(CORPUS))
    generated(corpus, papers)
    nicknames = [(query.lower(), title) for query, title in cases_in("nicknames.jsonl")]
    found = ranks(corpus, nicknames)
    detail = f"of {len(found)}; {found.count(1)} come first"
    report("nicknames, first 3", sum(rank <= 3 for rank in found), 25, detail, at_least=True)

    latest = (paper for paper in papers if (paper["venue"], paper["year"]) == ("ICLR", 2026))
    iclr = open_library(work / "iclr", write_lines(work / "iclr.jsonl", latest))
    share = share_in_first(10, iclr, vague)
    report("vague queries on ICLR 2026, first 10", share, 0.77, at_least=True)

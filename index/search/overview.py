"""What a set of papers is made of: its years, its venues, its characteristic topics and the rising ones."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from math import inf, log, sqrt

import numpy as np

from index.model import Marks, Overview, Share, Topic
from index.search.analysis import STOP_WORDS, stem, words
from index.search.query import syntax
from index.search.query.clauses import quoted_phrase
from index.search.schema import TEXT, TITLE
from index.search.searcher import Searcher
from index.store.arrayfile import Array

SAMPLE = 900  # papers read for candidate phrases; the counts shown are exact, from the index
CANDIDATES = 400
TOPICS = 12
TITLED_ENOUGH = (
    500  # With this many titles in the library, they can tell a topic from a turn of phrase:
)
TITLE_SHARE = (
    0.1  # a topic stands in the title of at least this share of the papers that mention it.
)
RISE = 1.4
SIGNIFICANCE = 2.0  # standard errors by which a rise must stand out from chance
LONGEST = 4  # words in a topic

# Words with which papers talk about themselves. No topic starts or ends with one.
_RHETORIC = frozenset(
    map(
        stem,
        """ability able accurate achieve across address advance aim allow analysis application approach art available
        based baseline benchmark best better broad capability capable challenge com compared complex comprehensive
        consistently critical crucial current dataset demonstrate design develop different diverse effective efficient
        empirical enable end enhance evaluate even existing experiment experimental extensive finding first framework
        fundamental furthermore gap github high https idea important improve including insight introduce issue key lack
        lead leverage like limitation limited main make many method moreover multiple new novel offer often one
        outperform paper performance potential practical present previous prior problem promising propose provide range
        real recent rely remain remarkable require result scale setting several show significant simple specifically
        standard strong struggle study substantial suggest superior task three two typically use validate various well
        wide without work world yield""".split(),
    )
)
# Rhetoric too, more often than not; but where titles can vouch for a phrase, `world models` and `scaling laws` pass.
_DOUBTFUL = frozenset(map(stem, "world design efficient scale analysis".split()))
_BREAK = re.compile(r"[.,;:!?()\[\]\"“”—]+(?:\s|$)|[(\[]|https?://\S+")


def overview(
    searcher: Searcher,
    docs: Array,
    queries: Iterable[str],
    marks: Mapping[str, Marks],
    *,
    with_trend: bool,
) -> Overview:
    """Together the `queries` selected `docs`. Without their years they find the year before."""
    tree = syntax.group("and", [syntax.parse(query)[0] for query in queries])
    facets, library = searcher.papers.facets, np.flatnonzero(searcher.papers.present)
    ours, everyone = facets.count(docs), facets.count(library)
    years, venues = Counter[int](), Counter[str]()
    all_years, all_venues = Counter[int](), Counter[str]()
    for counts, by_year, by_venue in ((ours, years, venues), (everyone, all_years, all_venues)):
        for edition, papers in counts.items():
            by_year[edition.year or 0] += papers
            by_venue[edition.venue] += papers

    asked = {
        stem(word) for leaf in syntax.leaves(tree) if not leaf.field for word in words(leaf.text)
    }
    phrases = _Phrases(searcher, asked)
    now, before = _latest_and_previous(
        searcher, docs, searcher.tree_mask(syntax.without_field(tree, "year"), marks)
    )
    before = before if with_trend else before[:0]
    return Overview(
        papers=len(docs),
        years=[
            Share(str(y), f"year:{y}", n, max(n, all_years[y]))
            for y, n in sorted(years.items(), reverse=True)
            if y
        ],
        venues=[
            Share(v, f"venue:{syntax.quote(v)}", n, max(n, all_venues[v]))
            for v, n in venues.most_common()
        ],
        topics=phrases.best(
            docs,
            library,
            _characteristic if TITLED_ENOUGH < len(library) > len(docs) * 2 else _common,
        ),
        rising=phrases.best(now, before, _rising) if len(before) else [],
        rising_since=int(facets.years(before).max()) if len(before) else None,
    )


def _latest_and_previous(searcher: Searcher, docs: Array, any_year: Array) -> tuple[Array, Array]:
    """The papers of the latest year, and the matching papers of each of their venues' previous year."""
    facets = searcher.papers.facets
    years = facets.years(docs)
    now = docs[years == years.max(initial=0)]
    previous = []
    for latest in facets.count(now):
        earlier = [
            e
            for e in facets.editions
            if e.venue == latest.venue and 0 < (e.year or 0) < (latest.year or 0)
        ]
        previous += [facets.editions.index(edition) for edition in sorted(earlier)[-1:]]
    return now, np.flatnonzero(any_year & np.isin(facets.codes, previous))


def _common(topic: Topic, _: int) -> float:
    return topic.share


def _characteristic(topic: Topic, _: int) -> float:
    return topic.share * log(topic.share / max(topic.share_before, 1e-9))


def _rising(topic: Topic, papers_before: int) -> float:
    ratio = topic.share / (topic.share_before + 1 / papers_before)
    error = sqrt(topic.share * (topic.share / topic.papers + 1 / papers_before))
    return (
        topic.share * log(ratio) ** 2
        if ratio >= RISE and topic.share - topic.share_before >= SIGNIFICANCE * error
        else 0
    )


class _Phrases:
    def __init__(self, searcher: Searcher, asked: set[str]) -> None:
        self._searcher = searcher
        self._asked = asked
        self._word = cache(self._read_word)
        self._candidates = cache(self._read_candidates)
        self._by_titles = np.count_nonzero(searcher.papers.snapshot.lengths(TITLE)) >= max(
            TITLED_ENOUGH, searcher.papers.snapshot.size // 2
        )
        self._rhetoric = _RHETORIC - _DOUBTFUL if self._by_titles else _RHETORIC

    def best(self, docs: Array, others: Array, merit: Callable[[Topic, int], float]) -> list[Topic]:
        ours, theirs = np.zeros((2, self._searcher.papers.snapshot.size), bool)
        ours[docs] = theirs[others] = True

        def counted(phrase: str, holders: Array) -> Topic:
            papers = int(ours[holders].sum())
            return Topic(
                phrase, papers, papers / len(docs), int(theirs[holders].sum()) / max(len(others), 1)
            )

        scored = []
        for stems, phrase in self._candidates(
            tuple(docs[:: -(-len(docs) // SAMPLE) or 1].tolist())
        ):
            # Titles are short, so this rules most turns of phrase out cheaply.
            titles = (
                len(self._searcher.evaluator.phrase(TITLE, stems).docs) if self._by_titles else inf
            )
            if titles < 2 or titles < TITLE_SHARE * len(
                holders := self._searcher.evaluator.phrase(TEXT, stems).docs
            ):
                continue
            topic = counted(phrase, holders)
            if topic.papers > 1 and (score := merit(topic, len(others))) > 0:
                scored.append((score * (1 + 0.3 * (len(stems) - 2)), stems, topic))
        # Counted again as the quoted phrase that choosing the topic searches for, so that the two figures agree.
        chosen = [
            topic.phrase for topic in _distinct(entry[1:] for entry in sorted(scored, reverse=True))
        ]
        topics = [
            counted(p, self._searcher.evaluator.search(quoted_phrase(TEXT, words(p))).docs)
            for p in chosen
        ]
        return sorted(topics, key=lambda topic: -topic.papers)

    def _read_candidates(self, sample: tuple[int, ...]) -> list[tuple[tuple[str, ...], str]]:
        counts: Counter[tuple[str, ...]] = Counter()
        spellings: dict[tuple[str, ...], Counter[str]] = {}
        for doc in sample:
            paper = self._searcher.papers.at(doc)
            found = dict(
                phrase
                for text in (paper.title or "", paper.text)
                for phrase in self._phrases_in(text)
            )
            counts.update(found.keys())
            for stems, phrase in found.items():
                if counts[stems] > 1:
                    spellings.setdefault(stems, Counter())[phrase] += 1
        chosen = [stems for stems, papers in counts.most_common(CANDIDATES * 2) if papers > 1]
        # `large language` is only ever the start of `large language models`.
        fragments = {
            p for s in chosen if len(s) > 2 for p in (s[:-1], s[1:]) if counts[s] >= 0.7 * counts[p]
        }
        whole = [
            stems
            for stems in chosen
            if stems not in fragments and not self._asked.issuperset(stems)
        ]
        return [(stems, spellings[stems].most_common(1)[0][0]) for stems in whole[:CANDIDATES]]

    def _phrases_in(self, text: str) -> Iterable[tuple[tuple[str, ...], str]]:
        """Runs of a few words that neither cut a compound in two nor start or end with an empty word."""
        for clause in _BREAK.split(text):
            run: list[tuple[str, tuple[str, ...]]] = []
            for chunk in clause.split():
                run = [*run[1 - LONGEST :], word] if (word := self._word(chunk)) else []
                phrase, stems = "", tuple[str, ...]()
                for spelling, own in reversed(run):
                    phrase, stems = f"{spelling} {phrase}".rstrip(), own + stems
                    if len(stems) <= LONGEST and (phrase != spelling or len(stems) > 2):
                        yield stems, phrase

    def _read_word(self, chunk: str) -> tuple[str, tuple[str, ...]] | None:
        parts = words(chunk)
        return (
            ("-".join(parts), tuple(map(stem, parts)))
            if parts and not self._is_empty(parts)
            else None
        )

    def _is_empty(self, parts: list[str]) -> bool:
        edges = (parts[0], parts[-1])
        if any(word in STOP_WORDS or word.isdigit() for word in edges):
            return len(parts) == 1 or parts[-1] in STOP_WORDS or parts[-1].isdigit()
        return all(stem(word) in self._rhetoric for word in edges)


def _distinct(ranked: Iterable[tuple[tuple[str, ...], Topic]]) -> list[Topic]:
    """The best topics, without those that repeat two words of a better one."""
    chosen: dict[tuple[str, ...], Topic] = {}
    for stems, topic in ranked:
        if len(chosen) < TOPICS and all(len(set(stems) & set(other)) < 2 for other in chosen):
            chosen[stems] = topic
    return list(chosen.values())

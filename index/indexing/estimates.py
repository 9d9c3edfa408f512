"""Estimates from the library alone how much more each paper is cited than others of its time.

The chief sign is uptake: how far later papers took up a paper's phrases.
`tests/training/importance.py` fits the weights of the signs.
"""

import json
import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np

from index.indexing.contents.importance import ESTIMATES, IDS
from index.indexing.contents.papers import Papers
from index.indexing.contents.schema import PERSON, TEXT, TITLE
from index.indexing.contents.score_rank import distinctions
from index.store.arrayfile import Array
from index.store.runs import differs_from_previous, in_steps, run_indices, run_starts
from index.store.snapshot import Snapshot
from index.store.writer import Writer
from index.text.terms.analysis import is_content
from index.text.terms.people import person_of

WEIGHTS_FILE = Path(__file__).with_name("estimate_weights.json")
SMALLEST_LIBRARY = 2000  # papers with a year
SMALLEST_PERIOD = 80  # papers; a year that has fewer joins the next
STALE_SHARE = 0.02  # Until so many papers have come, changed or gone, newcomers are typical.
UNPROVEN = 3  # An author's record starts with so many typical papers.

TERMS_A_READ = 128
STEM_BITS = 16
LONGEST_PHRASE = 3  # stems
PAPER_BITS = 13
MOST_PAPERS = 1 << PAPER_BITS  # at a time, so that a phrase and its paper fit in one number
NO_STEM = 0  # a stop word, a number, or a stem too rare to have a number
EMPHASIS = 3  # A paper's phrases add up as powers, so that its best few decide.

_SEGMENTS = "segments"


def renew_estimates(writer: Writer) -> None:
    papers = Papers(writer.snapshot)
    docs = np.flatnonzero(papers.present)
    if np.count_nonzero(papers.facets.years(docs)) < SMALLEST_LIBRARY:
        writer.attach({})
    elif _are_stale(writer.snapshot):
        weights = json.loads(WEIGHTS_FILE.read_bytes())
        estimates = np.zeros(papers.snapshot.size, np.float32)
        for name, sign in signs(papers).items():
            estimates += weights[name] * sign
        ids = papers.snapshot.column("id")
        segments = _segments(papers.snapshot).ravel()
        writer.attach({IDS: ids, ESTIMATES: estimates, _SEGMENTS: segments})


def _are_stale(snapshot: Snapshot) -> bool:
    """A paper that has come or changed is in a new segment."""
    if snapshot.attachment is None:
        return True
    then = dict(snapshot.attachment.read(_SEGMENTS).reshape(-1, 2).tolist())
    now = dict(_segments(snapshot).tolist())
    unchanged = sum(now[name] for name in now.keys() & then.keys())
    return bool(unchanged < (1 - STALE_SHARE) * max(sum(now.values()), sum(then.values())))


def _segments(snapshot: Snapshot) -> Array:
    """(segments, 2): a hash of each one's name, and how many papers it has."""
    segments = snapshot.commit.segments
    return np.array([(zlib.crc32(each.segid.encode()), each.doc_count()) for each in segments])


def signs(papers: Papers) -> dict[str, Array]:
    """(documents,) for each: in standard deviations from the mean of the paper's period."""
    snapshot = papers.snapshot
    periods = _periods(papers)
    found = _uptake(snapshot, periods)
    taken_up = _standard(sum(found.values(), np.zeros(snapshot.size)), periods)
    for name, field in (("length of its title", TITLE), ("length", TEXT)):
        found[name] = np.log1p(snapshot.lengths(field))  # A long text has more to be taken up.
    trust = _hindsight(periods, snapshot.size)
    found = {name: trust * _standard(sign, periods) for name, sign in found.items()}
    others = {**_of_authors(papers, taken_up), "distinction": distinctions(papers)}
    return found | {name: _standard(sign, periods) for name, sign in others.items()}


def _periods(papers: Papers) -> list[Array]:
    """The documents of each, the earliest first. Papers with no year are in none."""
    docs = np.flatnonzero(papers.present)
    years = papers.facets.years(docs)
    periods = [docs[:0]]
    for year in np.unique(years[years > 0]):
        if len(periods[-1]) >= SMALLEST_PERIOD:
            periods.append(docs[:0])
        periods[-1] = np.concatenate([periods[-1], docs[years == year]])
    if len(periods[-1]) < SMALLEST_PERIOD:
        periods[-2:] = [np.concatenate(periods[-2:])]
    return periods


def _hindsight(periods: list[Array], size: int) -> Array:
    """(documents,): from 0 for the latest, to nearly 1 where far more papers have come since."""
    found = np.zeros(size, np.float32)
    later = 0
    for period in reversed(periods):
        found[period] = np.sqrt(later / (later + len(period)))
        later += len(period)
    return found


def _standard(sign: Array, periods: list[Array]) -> Array:
    """NaN stands for unknown, and becomes the mean."""
    standard = np.zeros(len(sign), np.float32)
    for period in periods:
        docs = period[~np.isnan(sign[period])]
        values = sign[docs]
        if len(docs) and values.min() < values.max():
            standard[docs] = (values - values.mean()) / values.std()
    return standard


def _of_authors(papers: Papers, taken_up: Array) -> dict[str, Array]:
    size = papers.snapshot.size
    people, docs = _authorships(papers)
    authors = np.bincount(docs, minlength=size).astype(float)
    authors[authors == 0] = np.nan
    written = np.bincount(people)[people]
    others_taken_up = np.bincount(people, taken_up[docs])[people] - taken_up[docs]
    records = others_taken_up / (written - 1 + UNPROVEN)
    best_records = np.full(size, np.nan)
    np.fmax.at(best_records, docs, records)
    return {
        "authors": np.log1p(authors),
        "authors' papers": np.bincount(docs, np.log(written), size) / authors,
        "authors' record": np.bincount(docs, records, size) / authors,
        "best author's record": best_records,
    }


def _authorships(papers: Papers) -> tuple[Array, Array]:
    """A person's number and a document, for each author of each paper."""
    known: dict[str, int] = {}

    def number_of(term: str) -> int:
        if term.startswith(">"):  # The same author again, with the given name first.
            return -1
        return known.setdefault(person_of(term), len(known))

    docs, people = papers.snapshot.numbered_postings(PERSON, number_of)
    is_wanted = (people >= 0) & papers.present[docs]
    return people[is_wanted], docs[is_wanted]


class _Uses(NamedTuple):
    """Each phrase once for each paper that has it, in the order of the phrases."""

    phrases: Array  # the stems' numbers side by side
    slots: Array  # the paper's place among those asked for
    is_in_title: Array


class _Phrases:
    """Those of one to three stems in every paper, as numbers, read back from the index."""

    def __init__(self, snapshot: Snapshot) -> None:
        commonest = filter(is_content, snapshot.terms(TEXT, most=(1 << STEM_BITS) - 1))
        numbers = {stem: number for number, stem in enumerate(commonest, 1)}
        self._title_lengths = snapshot.lengths(TITLE)
        self._lengths = snapshot.lengths(TEXT).astype(np.int64) + 1  # A gap follows each paper.
        self._starts = run_starts(self._lengths)
        self._stems = np.full(self._starts[-1], NO_STEM, np.uint16)  # of paper after paper
        for reader in snapshot.readers(TEXT):
            for ranks in in_steps(reader.ranks(), TERMS_A_READ):
                stems = [numbers.get(term.decode(), NO_STEM) for term in reader.terms(ranks)]
                places = self._starts[reader.docs(ranks).repeat(reader.counts(ranks))]
                places += reader.positions(ranks)
                self._stems[places] = np.repeat(stems, reader.position_counts(ranks))

    def uses(self, docs: Array) -> _Uses:
        """In up to MOST_PAPERS documents."""
        lengths = self._lengths[docs]
        places = run_indices(self._starts[docs], lengths)
        stems = self._stems[places]
        title_ends = self._starts[docs] + self._title_lengths[docs]
        is_beyond_title = places >= np.repeat(title_ends, lengths)
        slots = np.repeat(np.arange(len(docs), dtype=np.uint16), lengths)
        tails = slots << 1 | is_beyond_title  # A use in the title sorts first.

        keys = []
        ends = np.flatnonzero(stems != NO_STEM)
        phrases = stems[ends].astype(np.int64)
        for _ in range(LONGEST_PHRASE):
            keys.append(phrases << (PAPER_BITS + 1) | tails[ends])
            goes_on = stems[ends + 1] != NO_STEM
            ends = ends[goes_on] + 1
            phrases = phrases[goes_on] << STEM_BITS | stems[ends]

        in_order = np.sort(np.concatenate(keys))
        firsts = in_order[differs_from_previous(in_order >> 1)]
        return _Uses(
            phrases=firsts >> (PAPER_BITS + 1),
            slots=((firsts >> 1) & (MOST_PAPERS - 1)).astype(np.uint16),
            is_in_title=firsts & 1 == 0,
        )


class _Tallied(NamedTuple):
    """A batch's uses of the phrases that the tally has."""

    rows: Array  # in the tally
    slots: Array
    kinds: dict[str, Array]  # whether each use is of the kind


class _Tally:
    """How many papers use each phrase. It leaves out those that no two of one batch share."""

    def __init__(self) -> None:
        self._phrases = np.array([np.iinfo(np.int64).max])  # ascending; the last is none
        self.totals = np.zeros(1, np.int64)

    def add(self, uses: _Uses) -> None:
        phrases, counts = _counted(uses)
        rows = self._phrases.searchsorted(phrases)
        is_known = self._phrases[rows] == phrases
        self.totals[rows[is_known]] += counts[is_known]
        is_new = ~is_known & (counts > 1)
        self._phrases = np.insert(self._phrases, rows[is_new], phrases[is_new])
        self.totals = np.insert(self.totals, rows[is_new], counts[is_new])

    def find(self, uses: _Uses) -> _Tallied:
        phrases, counts = _counted(uses)
        rows = np.repeat(self._phrases.searchsorted(phrases).astype(np.int32), counts)
        is_known = self._phrases[rows] == uses.phrases
        is_one_word = (uses.phrases < 1 << STEM_BITS)[is_known]
        kinds = {"words": is_one_word, "phrases": ~is_one_word, "title": uses.is_in_title[is_known]}
        return _Tallied(rows[is_known], uses.slots[is_known], kinds)


def _uptake(snapshot: Snapshot, periods: list[Array]) -> dict[str, Array]:
    """(documents,) for each kind of phrase. The earliest period comes first.

    A phrase earns credit by how many later papers use it for each that has used it so far.
    """
    if len(periods) < 2:
        return {}
    phrases = _Phrases(snapshot)
    tally = _Tally()
    for period in reversed(periods):
        for docs in in_steps(period, MOST_PAPERS):
            tally.add(phrases.uses(docs))

    found: dict[str, Array] = {}
    so_far = np.zeros(len(tally.totals), np.int64)
    for period in periods[:-1]:
        batches = [tally.find(phrases.uses(docs)) for docs in in_steps(period, MOST_PAPERS)]
        for batch in batches:
            so_far += np.bincount(batch.rows, minlength=len(so_far))
        later = np.maximum(tally.totals - so_far, 0)
        credits = np.log1p(later / np.maximum(so_far, 1)) ** EMPHASIS
        for docs, (rows, slots, kinds) in zip(in_steps(period, MOST_PAPERS), batches, strict=True):
            own = credits[rows]
            for kind, is_of_kind in kinds.items():
                sums = found.setdefault(f"uptake of its {kind}", np.zeros(snapshot.size))
                sums[docs] = np.bincount(slots, own * is_of_kind, len(docs)) ** (1 / EMPHASIS)
    return found


def _counted(uses: _Uses) -> tuple[Array, Array]:
    """Each phrase once, and how many of the papers use it."""
    starts = np.flatnonzero(differs_from_previous(uses.phrases))
    return uses.phrases[starts], np.diff(starts, append=len(uses.phrases))

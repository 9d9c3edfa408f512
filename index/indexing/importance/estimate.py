"""Estimates from the library alone how much more each paper is cited than others of its time.

`tests/training/importance.py` fits the weights of the signs.
"""

import json
import zlib
from pathlib import Path

import numpy as np

from index.indexing.contents.importance import ESTIMATES, IDS
from index.indexing.contents.papers import Papers
from index.indexing.contents.schema import PERSON, TEXT, TITLE
from index.indexing.contents.score_rank import distinctions
from index.indexing.importance.uptake import uptake
from index.store.arrayfile import Array
from index.store.snapshot import Snapshot
from index.store.writer import Writer
from index.text.terms.people import person_of

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
SMALLEST_LIBRARY = 2000  # papers with a year
SMALLEST_PERIOD = 80  # papers; a year that has fewer joins the next
STALE_SHARE = 0.02  # Until so many papers have come, changed or gone, newcomers are typical.
UNPROVEN = 3  # An author's record starts with so many typical papers.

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
        writer.attach(
            {IDS: ids, ESTIMATES: estimates, _SEGMENTS: _segments(papers.snapshot).ravel()}
        )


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
    found = uptake(snapshot, periods)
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
    people = [np.empty(0, np.intp)]
    docs = [np.empty(0, np.intp)]
    for segment in papers.snapshot.postings_by_term(PERSON):
        is_surname_first = np.array([term[0] != ">" for term in segment.terms])
        own = [known.setdefault(person_of(term), len(known)) for term in segment.terms]
        is_wanted = is_surname_first[segment.term_numbers] & papers.present[segment.docs]
        people.append(np.take(own, segment.term_numbers[is_wanted]))
        docs.append(segment.docs[is_wanted])
    return np.concatenate(people), np.concatenate(docs)

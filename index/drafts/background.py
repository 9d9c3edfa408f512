"""What a draft should perhaps cite: the methods that it names, and its subject's landmarks."""

import re
from dataclasses import replace
from itertools import chain, zip_longest

import numpy as np

from index.indexing.contents.importance import LANDMARK
from index.indexing.contents.known_names import KnownName, all_rows
from index.indexing.contents.papers import Papers, searchable_text
from index.indexing.contents.schema import WORD
from index.model import Paper
from index.search.query.glossary import Glossary
from index.search.results import Results
from index.store.hits import Hits, union
from index.text.terms.analysis import closed_up, name_terms, stem, title_term

LONGEST_NAME = 5  # words
SHORTEST_NAME = 3  # letters
ON_THE_SUBJECT = 0.02  # of the library; a name that is not well known must be of one of the closest
SUBJECT_PAPERS = 30
LEAST_LIKENESS = 0.25
MOST_LANDMARKS = 4
NAMED_FIRST = 6  # The others take turns with the closest papers.

_WORD = re.compile(r"[^\W_]+\+*")


def with_background(closest: Results, texts: tuple[str, ...]) -> Results:
    """Only papers among `closest` are moved up."""
    papers = closest.papers
    if not len(closest):
        return closest
    named = _named(" . ".join(texts), closest)

    is_wanted = np.zeros(papers.snapshot.size, bool)
    is_wanted[closest.hits.docs] = papers.standing[closest.hits.docs] >= LANDMARK
    is_wanted[list(named)] = False
    centre = papers.vectors.centre(closest.ordered(SUBJECT_PAPERS))
    landmarks = papers.notable.nearest(centre, is_wanted, MOST_LANDMARKS).tolist()

    by_name = list(named)
    later = landmarks + by_name[NAMED_FIRST:]
    in_turns = chain.from_iterable(zip_longest(closest.ordered(len(later)).tolist(), later))
    first = [doc for doc in dict.fromkeys([*by_name[:NAMED_FIRST], *in_turns]) if doc is not None]
    scores = closest.hits.scores
    lifts = (np.ptp(scores) + 1) * np.arange(len(first), 0, -1)
    hits = union([closest.hits, Hits(np.array(first, np.int32), lifts)])

    why = {papers.at(doc).exact_id: f"you name {name}" for doc, name in named.items()}
    why |= {papers.at(doc).exact_id: "a landmark of the subject" for doc in landmarks}

    def reasons(paper: Paper) -> list[str]:
        own = [why[paper.exact_id]] if paper.exact_id in why else []
        return own + (closest.reasons(paper) if closest.reasons else [])

    return replace(closest, hits=hits, reasons=reasons)


def _named(text: str, closest: Results) -> dict[int, str]:
    """Documents with their names, the closest first. A name counts once, for its closest paper."""
    papers = closest.papers
    places = np.full(papers.snapshot.size, -1)  # stays so for those that are cited or judged
    places[closest.ordered()] = np.arange(len(closest))
    runs = _runs_of_words(text)
    glossary = Glossary(papers.snapshot)

    docs_by_name: dict[str, list[int]] = {}
    for row in all_rows():
        if _is_written(row, runs):
            docs = docs_by_name.setdefault(row.name, [])
            own = papers.called(map(title_term, row.titles))
            long_forms = glossary.long_forms(stem(closed_up(row.name)))
            if spelled := [each for form in long_forms if (each := closed_up(form.text)) in runs]:
                # The draft says what it means by MAE, and the paper must mean the same.
                own = [doc for doc in own if _has_any(papers.at(doc), spelled)]
            docs += [doc for doc in own if _is_usually_meant(row.name, doc, papers)]
    for word in set(_WORD.findall(text)) - docs_by_name.keys():
        if sum(map(str.isupper, word)) > 1 and len(word) >= SHORTEST_NAME:
            docs = papers.called(name_terms(word)[:1])
            is_its_own = len(docs) == 1 and papers.at(docs[0]).name == word
            if is_its_own and places[docs[0]] < max(ON_THE_SUBJECT * len(closest), SUBJECT_PAPERS):
                docs_by_name[word] = docs

    named = {}
    for name, docs in sorted(docs_by_name.items()):
        if docs and places[docs].min() >= 0:
            named[docs[places[docs].argmin()]] = name
    return {doc: named[doc] for doc in sorted(named, key=places.item)}


def _has_any(paper: Paper, closed_phrases: list[str]) -> bool:
    text = closed_up(searchable_text(paper))
    return any(phrase.removesuffix("s") in text for phrase in closed_phrases)


def _is_usually_meant(name: str, doc: int, papers: Papers) -> bool:
    """RAM is also a model of attention, but the papers that say RAM are about something else."""
    users = papers.snapshot.postings(WORD, closed_up(name)).docs
    if len(users) < SUBJECT_PAPERS:
        return True
    centre = papers.vectors.centre(users)
    return bool(papers.vectors.of(np.array([doc]))[0] @ centre >= LEAST_LIKENESS)


def _runs_of_words(text: str) -> set[str]:
    """Each closed up, as it is written and in lower case."""
    runs = set()
    for clause in re.split(r"[,;:.]\s", text):
        words = _WORD.findall(clause)
        for length in range(1, LONGEST_NAME + 1):
            runs |= {"".join(words[start : start + length]) for start in range(len(words))}
    return runs | {run.lower() for run in runs}


def _is_written(row: KnownName, runs: set[str]) -> bool:
    """With the capitals that it has: MATH is a dataset, and math is not."""
    closed = "".join(_WORD.findall(row.name))
    return len(closed) >= SHORTEST_NAME and (closed in runs or f"{closed}s" in runs)

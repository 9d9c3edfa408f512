"""Whether a search has clearly found the one paper that the user means."""

from index.indexing.contents.papers import searchable_text
from index.model import Paper
from index.search.query.addressed import addressed_papers
from index.search.query.called import papers_called, titles_in
from index.search.query.lexicon import Lexicon
from index.search.query.pasted import without_false_syntax
from index.search.query.syntax import parse
from index.search.query.tree import wanted_leaves
from index.search.results import Results
from index.text.terms.analysis import STOP_WORDS, closed_up, key_term, stems_of, title_term, words

COMPARED = 30  # the first hits
FEWEST_WORDS = 3  # of the start of a title, to tell it from a subject
LONGEST_TOPIC = 3  # words; more that one abstract has are likely the title of a paper not held

_SAY_NOTHING = {*STOP_WORDS, "et", "al"}


def clearly_meant(query: str, results: Results, lexicon: Lexicon) -> list[Paper]:
    """Several where they have the same claim, and none where no paper has a clear one."""
    papers = results.papers
    hits = list(results.top(COMPARED))
    leaves = [leaf for leaf in wanted_leaves(parse(query).tree) if not leaf.is_filter]
    text = " ".join(leaf.text for leaf in leaves)
    if not leaves or addressed_papers(leaves, papers) or papers.called([key_term(text)]):
        return hits

    called = papers_called(text, lexicon)
    cited = titles_in(without_false_syntax(query), lexicon).titled
    for docs in (papers.called([title_term(text)]), called and called.docs, *reversed(cited)):
        ids = {papers.at(doc).id for doc in docs or ()}
        if meant := [paper for paper in hits if paper.id in ids]:
            return meant
    if called:  # It is the name of a paper that the library lacks.
        return []
    return [paper for paper in hits if _is_named(paper, text)] or _by_its_words(text, hits)


def _is_named(paper: Paper, text: str) -> bool:
    names = (paper.name or "", (paper.title or "").partition(":")[0])
    return closed_up(text) in filter(None, map(closed_up, names))


def _by_its_words(text: str, hits: list[Paper]) -> list[Paper]:
    """Its words alone will not do: the title of a paper that is not held is part of others."""
    telling = [word for word in words(text) if word not in _SAY_NOTHING]
    stems = set(stems_of(" ".join(telling)))
    holders = [hit for hit in hits if stems <= set(stems_of(f"{hit.title} {_byline(hit)}"))]
    if len(hits) == 1:
        whole = f"{searchable_text(hits[0])} {_byline(hits[0])}"
        is_a_topic = len(telling) <= LONGEST_TOPIC and stems <= set(stems_of(whole))
        return hits if holders or is_a_topic or closed_up(text) in closed_up(whole) else []
    if not holders or holders != hits[:1]:
        return []
    opens_its_title = closed_up(holders[0].headline).startswith(closed_up(text))
    names_an_author = not stems <= set(stems_of(holders[0].headline))
    is_clear = len(telling) >= FEWEST_WORDS if opens_its_title else names_an_author
    return holders if is_clear and len(telling) > 1 else []


def _byline(paper: Paper) -> str:
    return " ".join([*paper.authors, *(edition.label for edition in paper.editions)])

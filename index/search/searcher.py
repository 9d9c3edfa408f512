"""Answers queries on one snapshot: typed ones, prose, and "more like this"."""

import re
from collections.abc import Mapping
from itertools import pairwise

from index.indexing.contents.papers import Papers, searchable_text
from index.indexing.contents.schema import TEXT, TITLE
from index.model import AuthorsWork, Marks, Paper
from index.search.highlight import Highlights
from index.search.query.filters import asks_for_marks
from index.search.query.lexicon import Lexicon
from index.search.query.planner import plan
from index.search.query.reading import Reading
from index.search.query.sentence import read_prose
from index.search.query.syntax import ParsedQuery, parse, quote
from index.search.query.tree import Node, wanted_leaves, without_words
from index.search.rank.candidates import Candidates
from index.search.rank.ranker import by_model
from index.search.results import MOST_REASONS, Results
from index.search.tfidf import spellings
from index.search.typed_search import TypedSearch
from index.store.arrayfile import Array
from index.store.evaluator import MaskQuery
from index.store.hits import NO_HITS, Hits, docs_in
from index.text.terms.analysis import STOP_WORDS, closed_up, key_term, title_term
from index.text.terms.people import plain_name

MOST_SIMILAR = 100  # papers
SIMILAR_STEMS = 30
HIGHLIGHTED_STEMS = 15
COUNTED_AUTHORS = 50  # A report may have thousands, and each count is a search.
SMALL_WORDS = {word.upper() for word in STOP_WORDS - {"and", "or"}}


class Searcher:
    def __init__(self, papers: Papers) -> None:
        self.papers = papers
        self.lexicon = Lexicon(papers)
        self._snapshot = papers.snapshot

    def _parse(self, query: str) -> ParsedQuery:
        """NOT is a word in a title, and next to another small word in capitals: `IS NOT`."""
        pairs = [pair for pair in pairwise(query.split()) if "NOT" in pair]
        is_prose = any(map(SMALL_WORDS.issuperset, pairs))
        if is_prose or (pairs and self.papers.called([title_term(query)])):
            query = re.sub(r"\bNOT\b", "not", query)
        return parse(query)

    def visible(self, query: str) -> Array:
        """(documents,): those that the query may show."""
        return self._visible(self._parse(query).tree)

    def _visible(self, tree: Node | None) -> Array:
        """A marked paper whose source is gone appears only to a query that asks for marks."""
        if asks_for_marks(tree):
            return self._snapshot.live
        return self.papers.findable if any(wanted_leaves(tree)) else self.papers.present

    def mask(self, query: str, marks: Mapping[str, Marks]) -> Array:
        return self.tree_mask(self._parse(query).tree, marks)

    def tree_mask(self, tree: Node | None, marks: Mapping[str, Marks]) -> Array:
        """(documents,): whether each matches, with no ranking and no fallback."""
        required = plan(tree, Reading(self.lexicon), marks)
        return self.lexicon.mask(required.query()) & self._visible(tree)

    def search(self, query: str, marks: Mapping[str, Marks], *, with_gone: bool = False) -> Results:
        parsed = self._parse(query)
        visible = self._snapshot.live if with_gone else self._visible(parsed.tree)
        cited = self.papers.called([key_term(query.strip())])
        # A key that papers also use as a word is one more way to match that word.
        if cited and not self.lexicon.papers_with(closed_up(query)):
            hits = Hits.unscored(MaskQuery.of(cited, len(visible)).mask & visible)
            return Results(self.papers, hits, notes=["taken as a BibTeX key"])
        return TypedSearch(self.lexicon, parsed, marks, visible).results()

    def surroundings(self, query: str, marks: Mapping[str, Marks]) -> Array | None:
        """(documents,): what it would find without its plain words. None if it has none."""
        tree = self._parse(query).tree
        rest = without_words(tree)
        return None if rest == tree else self.tree_mask(rest, marks)

    def search_prose(self, text: str) -> Results:
        reading = read_prose(text, self.lexicon)
        stems = reading.prose.searched
        if not stems:
            return self.search("", {})
        has_a_stem = self._snapshot.with_any(TEXT, stems) | self._snapshot.with_any(TITLE, stems)
        matches = Hits.unscored(has_a_stem & self.papers.findable)
        hits = by_model(Candidates(reading, matches)) if len(matches.docs) else NO_HITS
        return Results(self.papers, hits, notes=["by meaning"], highlights=reading.highlights)

    def similar(self, paper: Paper, most: int | None = MOST_SIMILAR) -> Results:
        tfidf = self.lexicon.tfidf
        distinctive = tfidf.distinctive(paper, SIMILAR_STEMS)
        shares_a_stem = self._snapshot.with_any(TEXT, distinctive)
        is_itself = self.papers.mask_of([paper.id])
        docs = docs_in(shares_a_stem & self.papers.present & ~is_itself)
        hits = Hits(docs, tfidf.scores(distinctive, docs).take(docs))
        highlights = Highlights((stem,) for stem in list(distinctive)[:HIGHLIGHTED_STEMS])

        def shared_words(other: Paper) -> list[str]:
            return spellings(searchable_text(other), distinctive)[:MOST_REASONS]

        alike = Results(self.papers, hits, highlights=highlights, reasons=shared_words)
        return alike.narrowed_to_best(most)

    def work_of_authors(self, paper: Paper) -> list[AuthorsWork]:
        works = []
        for place, author in enumerate(paper.authors):
            # The closing space keeps the name from being taken as half typed.
            query = f"author:{quote(plain_name(author))} "
            papers = int(self.mask(query, {}).sum()) if place < COUNTED_AUTHORS else None
            works.append(AuthorsWork(author, query, papers))
        return works

"""All that one snapshot can tell of a typed word. Each part remembers its answers."""

from functools import cached_property

from index.indexing.contents.papers import Papers
from index.search.query.authors import Authors
from index.search.query.glossary import Glossary
from index.search.query.names import NameFinder
from index.search.query.reference import References
from index.search.query.usage import Usage
from index.search.query.vocabulary import Vocabulary
from index.search.tfidf import TfIdf
from index.store.evaluate.evaluator import Evaluator


class Lexicon:
    def __init__(self, papers: Papers, evaluator: Evaluator) -> None:
        self.papers = papers
        self.evaluator = evaluator
        self.tfidf = TfIdf(papers, evaluator)
        self.vocabulary = Vocabulary(papers.snapshot, evaluator)
        self.glossary = Glossary(papers.snapshot, evaluator)
        self.authors = Authors(papers.snapshot, evaluator)
        self.usage = Usage(papers, evaluator)
        self.names = NameFinder(self.authors, self.usage, self.vocabulary, self.glossary)

    @cached_property
    def references(self) -> References:
        return References(self.names, self.usage, self.papers.facets.editions)

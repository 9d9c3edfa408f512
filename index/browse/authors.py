"""A paper's authors, each with the search for their other work."""

from index.model import AuthorsWork, Paper
from index.search.query.syntax import quote
from index.search.searcher import Searcher
from index.text.terms.people import plain_name

COUNTED_AUTHORS = 50  # A report may have thousands, and each count is a search.


def work_of_authors(paper: Paper, searcher: Searcher) -> list[AuthorsWork]:
    works = []
    for place, author in enumerate(paper.authors):
        # The closing space keeps the name from being taken as half typed.
        query = f"author:{quote(plain_name(author))} "
        papers = int(searcher.mask(query, {}).sum()) if place < COUNTED_AUTHORS else None
        works.append(AuthorsWork(author, query, papers))
    return works

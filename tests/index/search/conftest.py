import json

import pytest

from index.home import Home
from index.library import Library


@pytest.fixture(scope="session")
def library_of(tmp_path_factory):
    """A library of the given path, or of records; a plain string is an abstract."""

    def make(papers):
        root = tmp_path_factory.mktemp("library")
        if isinstance(papers, list):
            records = [{"abstract": paper} if isinstance(paper, str) else paper for paper in papers]
            papers = root / "papers.jsonl"
            papers.write_text("".join(json.dumps(record) + "\n" for record in records))
        library = Library(Home(root / "data", root / "cache", root / "config.toml", None), [papers])
        library.bring_up_to_date()
        return library

    return make


@pytest.fixture(scope="session")
def seeds(library_of, shared):
    return library_of(shared / "seeds")

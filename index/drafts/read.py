"""From files to a `Brief`. Nothing in them is added to the library."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from index.drafts.cited import Citations
from index.drafts.latex import Manuscript, is_latex
from index.drafts.prose import pandoc_bibliographies, pandoc_keys, passages, text_of
from index.errors import Problem
from index.indexing.contents.papers import Papers, searchable_text
from index.model import Brief, Options, Record
from index.sources.detect import SourceFormat
from index.sources.read import read
from index.sources.report import Report
from index.text.render.readable import render
from index.text.safe import safe_line

MOST_TEXTS = 150  # from one file, spread over it

_PROSE = ("", ".txt", ".text", ".md", ".markdown", ".qmd", ".rmd", ".rst", ".org", ".typ")
_LOOKS_LIKE_LATEX = re.compile(r"^\s*\\(?:documentclass|section|begin)\b", re.MULTILINE)
# What a draft can be taken for, when it is read as a file of papers.
_FREE_FORMATS = (SourceFormat.VENUE_LIST, SourceFormat.MARKDOWN, SourceFormat.TITLE_LIST, "")

T = TypeVar("T")


def read_brief(
    paths: Sequence[Path], papers: Papers, cited_as: Callable[[Iterable[str]], list[str]]
) -> Brief:
    """`cited_as` gives the exact ids of the papers that `cite` has given some keys to."""
    citations = Citations(papers, cited_as)
    texts: list[str] = []
    drafts: list[str] = []
    cited: set[str] = set()
    for path in paths:
        own = _read_file(path, citations)
        if not own.texts:
            raise Problem(safe_line(f"{path}: holds no text to compare papers with"))
        texts += own.texts
        drafts += own.drafts
        cited.update(own.cited)
    name = safe_line(", ".join(path.name for path in paths))
    return Brief(tuple(dict.fromkeys(texts)), tuple(sorted(cited)), name, tuple(drafts))


def _read_file(path: Path, citations: Citations) -> Brief:
    if is_latex(path):
        return _from_latex(path, citations)
    report = Report()
    if path.suffix.lower() not in _PROSE:
        return _from_papers(list(read(path, Options(everything=True), report)), citations)

    records = []
    with suppress(Problem):
        records = list(read(path, Options(everything=True), report))
    if records and report.format not in _FREE_FORMATS:
        return _from_papers(records, citations)
    text = text_of(path)
    if _LOOKS_LIKE_LATEX.search(text):
        return _from_latex(path, citations)
    listed = {paper.id for record in records if (paper := citations.of_record(record))}
    by_key = citations.of_keys(pandoc_keys(text), pandoc_bibliographies(text, path.parent))
    return _from_draft(text, listed | by_key | citations.in_text(text))


def _from_papers(records: list[Record], citations: Citations) -> Brief:
    """Where the library has a paper, its abstract makes up for an entry that has none."""
    pairs = [(record, citations.of_record(record)) for record in records]
    texts = [
        searchable_text(paper) if paper and paper.text else _text_of_record(record)
        for record, paper in _spread(pairs)
    ]
    return Brief(tuple(texts), tuple(paper.id for _, paper in pairs if paper))


def _from_latex(path: Path, citations: Citations) -> Brief:
    """Of the bibliographies that it names, only the entries that it cites count."""
    draft = Manuscript(path)
    cited = citations.in_text(draft.source) | citations.of_keys(draft.keys, draft.bibliographies)
    return _from_draft(draft.prose(), cited)


def _from_draft(prose: str, cited: set[str]) -> Brief:
    texts = tuple(_spread(passages(prose)))
    return Brief(texts, tuple(cited), drafts=texts)


def _text_of_record(record: Record) -> str:
    return render(f"{record.title or ''} . {record.abstract}").text


def _spread(items: list[T]) -> list[T]:
    count = min(len(items), MOST_TEXTS)
    return [items[place * len(items) // count] for place in range(count)]

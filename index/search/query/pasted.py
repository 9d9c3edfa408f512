"""A pasted BibTeX entry, file name or paragraph has punctuation that is not meant as syntax."""

import re

from index.search.query.tree import QueryField
from index.text.patterns import lazy_pattern

PASSAGE_WORDS = 40

_BIBTEX_START = lazy_pattern(r"@[a-zA-Z]+\s*\{(?:[^\s,{}]*\s*,|$)")
_BIBTEX_FIELD = lazy_pattern(r"""(?:^|,)\s*(?P<name>[a-zA-Z_-]{1,30})\s*=\s*(?=[{"\w])""")
_TELLING_FIELDS = ("url", "doi", "eprint", "title", "author", "abstract")
_TEX = lazy_pattern(r"""\\[a-zA-Z]+ (?=\{) | \\[^\w\s]? | [{}$]""", re.VERBOSE)

_FILTER = lazy_pattern(rf"""(?<!\S)-?(?:{"|".join(QueryField)}):(?:"[^"]*"|\([^()]*\)|\S+)""")
_FILTER_OR_TEX = lazy_pattern(
    rf"""{_FILTER.pattern}
       | (?P<tex> \$ [^$"]{{1,200}} \$ | \\ [a-z]{{2,}} \{{ [^{{}}"]{{1,200}} \}} )
    """,
    re.VERBOSE,
)
_PDF_NAME = lazy_pattern(r"(?P<stem>[^/:\"]{1,300}?)(?:_paper)?\.pdf ?")
_QUOTATION = lazy_pattern(r'"[^"]*"')
_FALSE_SYNTAX = lazy_pattern(r'"|(?<!\S)-|(?<=[a-z]):(?!/)|\b(?:AND|NOT)\b')


def without_false_syntax(query: str) -> str:
    """Filters that were typed around a paragraph, or before an entry, still hold."""
    if file_name := _PDF_NAME.fullmatch(query):
        return f"{file_name['stem'].replace('_', ' ')} "
    query = _FILTER_OR_TEX.sub(_as_indexed, query)
    if start := _BIBTEX_START.search(query):
        return f"{query[: start.start()]} {_bibtex_as_words(query[start.end() :])}"
    if not _is_passage(query):
        return query
    filters = _FILTER.findall(query)
    passage = _FALSE_SYNTAX.sub(" ", _FILTER.sub(" ", query))
    return " ".join([*filters, passage])


def _as_indexed(found: re.Match[str]) -> str:
    """Abstracts are indexed as they are shown, with their formulas rendered."""
    if not found["tex"]:
        return found[0]
    from index.text.render.readable import render_line  # Slow to import, and seldom needed.

    return render_line(found["tex"])


def _is_passage(query: str) -> bool:
    """Long, and not a long search: that would be mostly quotations, exclusions or alternatives."""
    unquoted = _QUOTATION.sub(" ", query).split()
    wanted = [word for word in unquoted if not word.startswith("-")]
    return len(wanted) > PASSAGE_WORDS and "OR" not in wanted


def _bibtex_as_words(fields: str) -> str:
    """The addresses lead, so that a long list of authors cannot push them out of the query."""
    _, *pieces = _BIBTEX_FIELD.split(fields)
    values = dict(zip(map(str.lower, pieces[::2]), pieces[1::2], strict=True))
    telling = ". ".join(values[name] for name in _TELLING_FIELDS if name in values)
    return _FALSE_SYNTAX.sub(" ", _TEX.sub("", telling)).replace(" OR ", " ") + " "

"""What both BibTeX formats share.

A field that came from BibTeX goes out as it was written. Any other is made from readable text.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import quote

from index.export.citation import doi_to_cite
from index.export.latex import braced, has_balanced_braces, to_latex
from index.export.marked_paper import texts_of
from index.model import FIELDS, EntryType, Kind, Paper, WrittenEntry, WrittenField
from index.text.person_name import PersonName, split_names
from index.text.safe import safe_line

MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()

_VENUE_FIELDS: dict[str, str] = {
    EntryType.ARTICLE: "journal",
    EntryType.INPROCEEDINGS: "booktitle",
    EntryType.INCOLLECTION: "booktitle",
    "inbook": "booktitle",
    "conference": "booktitle",
}
_ENDS_A_LABEL = frozenset("[]()")  # natbib writes the surname in \bibitem[Name(year)].
_KEPT_IN_ADDRESSES = "%/:?#&=+@,;!*'()[]"
_VERBATIM_FIELDS = ("url", "doi", "eprint", "ids", "crossref", "xdata")
_BARE_SIGN = re.compile(
    r"""\\ (?: url | href | doi | path | verb ) \s* \{ [^{}]* \} | \$ [^$]* \$ | \\\( .*? \\\)
      | \\ ensuremath \{ (?: [^{}] | \{ [^{}]* \} )* \}
      | \\? (?P<entity> & ) amp; | \\. | (?P<sign> [&%\#_$] )
    """,
    re.VERBOSE,
)


class Entry(NamedTuple):
    type: str
    key: str
    fields: Mapping[str, str]  # in LaTeX
    written: WrittenEntry | None = None  # Its fields take the place of the others.

    def text(self) -> str:
        values = {name: braced(latex) if latex else "" for name, latex in self.fields.items()}
        if self.fields.get("month") in MONTHS:
            values["month"] = self.fields["month"]
        if self.written:
            values |= {field.name: _as_written(field) for field in self.written.fields}
        lines = [f"  {name} = {value}," for name, value in values.items() if value]
        return "\n".join([f"@{self.type}{{{self.key},", *lines, "}\n"])


def bibliography(entries: Iterable[Entry]) -> Iterator[str]:
    """Each preamble comes once, before the first entry that needs it."""
    gap = ""
    given: set[str] = set()
    for entry in entries:
        preambles = ""
        for text in entry.written.preambles if entry.written else ():
            if text not in given:
                given.add(text)
                preambles += f"@preamble{{{braced(text)}}}\n\n"
        yield gap + preambles + entry.text()
        gap = "\n"


def venue_field(type: str) -> str:
    return _VENUE_FIELDS.get(type, "howpublished")


def detail_fields(paper: Paper) -> dict[str, str]:
    """The rows of the table of fields that have a BibTeX name, the pages and the DOI."""
    fields = {}
    for name, field in FIELDS.items():
        texts = texts_of(paper, name)
        if field.bibtex and texts:
            fields[field.bibtex] = _value(field.kind, texts)
    fields["pages"] = "--".join(map(to_latex, (paper.pages or "").split("-")))
    fields["doi"] = address(doi_to_cite(paper) or "", also_kept="<>")
    return fields


def address(text: str, also_kept: str = "") -> str:
    """Styles print it verbatim, so what LaTeX would obey is percent-encoded instead of escaped."""
    return quote(safe_line(text), safe=_KEPT_IN_ADDRESSES + also_kept)


def authors_field(paper: Paper) -> str:
    names = people(paper.authors, paper.kept_whole)
    return f"{names} and others" if paper.has_more_authors else names


def people(authors: Sequence[str], kept_whole: Collection[str] = ()) -> str:
    names = map(_person, split_names(authors, kept_whole))
    return " and ".join(name for name in names if name)


def _as_written(field: WrittenField) -> str:
    """Only what would stop BibTeX or LaTeX is mended."""
    latex = safe_line(field.latex)
    if field.is_bare:
        return latex
    if not has_balanced_braces(latex):
        return braced(to_latex(re.sub(r"\\(?=[{}])", "", latex)))
    return braced(latex if field.name in _VERBATIM_FIELDS else _BARE_SIGN.sub(_escaped, latex))


def _escaped(found: re.Match[str]) -> str:
    sign = found["entity"] or found["sign"]
    return f"\\{sign}" if sign else found[0]


def _value(kind: Kind, texts: list[str]) -> str:
    match kind:
        case Kind.PEOPLE:
            return people(texts)
        case Kind.ADDRESS:
            return address(texts[0])
        case _:
            return to_latex(", ".join(texts))


def _person(name: PersonName) -> str:
    family, given, generation = map(to_latex, name)
    if not family:
        return ""
    if given and not _ENDS_A_LABEL.isdisjoint(family):
        family = braced(family)
    # BibTeX drops hyphens from the end of a name, and then complains of a last comma.
    if given.strip("- "):
        parts = [part for part in (family, generation, given) if part]
        return ", ".join(part.replace(",", "{,}") for part in parts)
    if family.isalpha() and family.lower() != "and":
        return family
    return braced(family)  # Or BibTeX would split it at its spaces and commas.

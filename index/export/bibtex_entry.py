"""What both BibTeX formats share. They are made from readable text, as LaTeX may be broken."""

from collections.abc import Collection, Mapping, Sequence
from urllib.parse import quote

from index.export.citation import doi_to_cite
from index.export.field_texts import texts_of
from index.export.latex import to_latex
from index.model import FIELDS, EntryType, Kind, Paper
from index.text.person_name import PersonName, split_names
from index.text.safe import safe_line

_VENUE_FIELDS: dict[str, str] = {
    EntryType.ARTICLE: "journal",
    EntryType.INPROCEEDINGS: "booktitle",
    EntryType.INCOLLECTION: "booktitle",
    "inbook": "booktitle",
    "conference": "booktitle",
}
_ENDS_A_LABEL = frozenset("[]()")  # natbib writes the surname in \bibitem[Name(year)].
_KEPT_IN_ADDRESSES = "%/:?#&=+@,;!*'()[]"


def entry_text(type: str, key: str, fields: Mapping[str, str], bare: Collection[str] = ()) -> str:
    """The fields named in `bare` hold a macro, and get no braces."""
    lines = [f"@{type}{{{key},"]
    for name, value in fields.items():
        if value:
            lines.append(f"  {name} = {value if name in bare else _braced(value)},")
    lines.append("}\n")
    return "\n".join(lines)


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


def people(authors: Sequence[str], kept_whole: Collection[str] = ()) -> str:
    names = map(_person, split_names(authors, kept_whole))
    return " and ".join(name for name in names if name)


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
        family = _braced(family)
    # BibTeX drops hyphens from the end of a name, and then complains of a last comma.
    if given.strip("- "):
        parts = [part for part in (family, generation, given) if part]
        return ", ".join(part.replace(",", "{,}") for part in parts)
    if family.isalpha() and family.lower() != "and":
        return family
    return _braced(family)  # Or BibTeX would split it at its spaces and commas.


def _braced(latex: str) -> str:
    return "{" + latex + "}"

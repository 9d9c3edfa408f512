"""Brings an entry into line with its record. All of its text but the fields concerned stays."""

import re
from collections.abc import Collection
from dataclasses import replace

from index.citing.authors import compare_authors
from index.citing.bibliography import Edit
from index.citing.differences import has_title_of, publishers_doi
from index.citing.impossible import is_of_a_copy
from index.citing.reference import VENUE_FIELDS, Outlet, Reference
from index.export.bibtex_entry import detail_fields, people, venue_field
from index.export.citation import entry_type, venue_in_full
from index.export.latex import to_latex
from index.export.title_capitals import title_in_latex
from index.identity.evidence import Evidence
from index.indexing.joining.merge import lone_paper
from index.model import Paper, Record
from index.model.citing import Aspect
from index.sources.formats.bibtex.blocks import Place, first_block
from index.sources.formats.bibtex.texvalues import written_names

# What says where and when a preprint appeared. Its `eprint` and its `url` remain true.
_OF_THE_PREPRINT = (
    *VENUE_FIELDS,
    "volume",
    "number",
    "pages",
    "publisher",
    "month",
    "day",
    "pubstate",
)
_SAYS_UNPUBLISHED = re.compile(
    r"(?:\W*(?:preprint|submitted|under review|in submission))+\W*", re.IGNORECASE
)
_TYPE = re.compile(r"(?<=@)\s*[A-Za-z]+")
_UP_TO_NEXT_FIELD = re.compile(r"[ \t]*,?[ \t]*(?:\n[ \t]*)?")
_INDENT = re.compile(r"\n[ \t]*$")


def corrected(
    reference: Reference, record: Record, wrong: Collection[Aspect], file_text: str
) -> Edit:
    """With nothing `wrong` it is a preprint, and becomes the published version."""
    paper = replace(lone_paper(record, ""), doi=publishers_doi(record))
    listed = Evidence([record])
    entry = _EntryText(reference, file_text)
    is_upgraded = not wrong or Aspect.VENUE in wrong
    if not has_title_of(listed, reference):
        entry.set("title", title_in_latex(paper))
        entry.remove("subtitle")
    if compare_authors(reference.evidence, listed).reason:
        entry.set("author", _authors(reference, listed, paper))
    if is_upgraded:
        _set_venue(entry, paper, reference)
    if reference.year != record.year and (is_upgraded or Aspect.YEAR in wrong):
        entry.set_year(record.year)
    if Aspect.DOI in wrong:
        entry.set("doi", detail_fields(paper)["doi"])
    return entry.edit


def _authors(reference: Reference, listed: Evidence, paper: Paper) -> str:
    """The paper's, spelled as the entry has them where it has them."""
    written = written_names(reference.block.fields.get("author", ""))
    places = compare_authors(reference.evidence, listed).places
    own = dict(zip(places, written, strict=False))
    names = [
        own.get(place) or people([author.written], paper.kept_whole)
        for place, author in enumerate(listed.authors)
    ]
    return " and ".join(names + ["others"] * paper.has_more_authors)


def _set_venue(entry: "_EntryText", paper: Paper, reference: Reference) -> None:
    type = entry_type(paper)
    entry.set_type(type)
    if former := next((name for name in VENUE_FIELDS if name in entry.places), None):
        entry.rename(former, venue_field(type))
    details = detail_fields(paper)
    own = {venue_field(type): to_latex(venue_in_full(paper))}
    own |= {name: details[name] for name in ("volume", "pages", "doi") if details.get(name)}
    for name, latex in own.items():
        entry.set(name, latex)
    if reference.outlet is Outlet.PREPRINT:
        has_arxivs_doi = is_of_a_copy(reference.record.doi or "")
        has_outdated_note = bool(_SAYS_UNPUBLISHED.fullmatch(reference.written.latex_of("note")))
        for name in [*_OF_THE_PREPRINT, *["doi"] * has_arxivs_doi, *["note"] * has_outdated_note]:
            if name not in own and reference.block.fields.get(name):
                entry.remove(name)


class _EntryText:
    """From its `@` to the end of its last field."""

    def __init__(self, reference: Reference, file_text: str) -> None:
        block = reference.block
        self._start = block.start
        self._end = block.start + max(place.end for place in block.places.values())
        self._text = file_text[self._start : self._end]

    @property
    def edit(self) -> Edit:
        return Edit(self._start, self._end, self._text)

    @property
    def places(self) -> dict[str, Place]:
        block = first_block(self._text + "\n}")
        return block.places if block else {}

    def set_type(self, type: str) -> None:
        self._text = _TYPE.sub(
            lambda old: type if old[0].lower() != type else old[0], self._text, count=1
        )

    def set_year(self, year: int | None) -> None:
        """biblatex goes by `date`, if there is one."""
        for name in [name for name in ("year", "date") if name in self.places] or ["year"]:
            self.set(name, str(year))

    def set(self, name: str, latex: str) -> None:
        """A new field is laid out like the last."""
        places = self.places
        if place := places.get(name):
            old = self._text[place.value_start : place.end]
            is_bare = old.isdigit() and latex.isdigit()
            self._replace(place.value_start, place.end, latex if is_bare else f"{{{latex}}}")
            return
        last = max(places.values())
        indent = _INDENT.search(self._text, 0, last.name_start)
        equals = " = " if " =" in self._text[last.name_start : last.value_start] else "="
        self._text += f",{indent[0] if indent else ' '}{name}{equals}{{{latex}}}"

    def rename(self, name: str, new_name: str) -> None:
        if new_name not in self.places:
            start, value_start, _ = self.places[name]
            width = self._text.index("=", start, value_start) - start
            is_aligned = width > len(name) + 1
            padding = max(width - len(new_name), 1) if is_aligned else width - len(name)
            self._replace(start, start + width, new_name + " " * padding)

    def remove(self, name: str) -> None:
        if place := self.places.get(name):
            if place.end == len(self._text):
                before = self._text[: place.name_start]
                is_after_a_comment = "%" in before.rstrip().rpartition("\n")[2].rpartition("}")[2]
                self._text = before if is_after_a_comment else before.rstrip().removesuffix(",")
            elif gap := _UP_TO_NEXT_FIELD.match(self._text, place.end):
                self._replace(place.name_start, gap.end(), "")

    def _replace(self, start: int, end: int, text: str) -> None:
        self._text = self._text[:start] + text + self._text[end:]

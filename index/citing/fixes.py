"""`check --fix`: brings entries into line with their records. Only the fields concerned change."""

import difflib
import os
import re
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count

from index.citing.authors import compare_authors
from index.citing.bibliography import Bibliography, Edit
from index.citing.differences import has_title_of, is_of_a_copy, publishers_doi
from index.citing.judge import Finding
from index.citing.reference import VENUE_FIELDS, Outlet, Reference
from index.errors import Problem
from index.export.bibtex_entry import detail_fields, people, venue_field
from index.export.citation import entry_type, venue_in_full
from index.export.file import write_file
from index.export.latex import to_latex
from index.export.latex_title import title_in_latex
from index.identity.evidence import Evidence
from index.indexing.merge import lone_paper
from index.model import Paper, Record
from index.model.citing import Aspect, FixedFile
from index.sources.formats.bibtex.blocks import Place, first_block
from index.sources.formats.bibtex.texvalues import written_names
from index.text.render.readable import render_line
from index.text.safe import safe_line
from index.text.terms.analysis import words

# What says where and when a preprint appeared. Its `eprint` and its `url` remain true.
_OF_THE_PREPRINT = (*VENUE_FIELDS, *"volume number pages publisher month day pubstate".split())
_SAYS_UNPUBLISHED = re.compile(
    r"(?:\W*(?:preprint|submitted|under review|in submission))+\W*", re.IGNORECASE
)
_TYPE = re.compile(r"(?<=@)\s*[A-Za-z]+")
_UP_TO_NEXT_FIELD = re.compile(r"[ \t]*,?[ \t]*(?:\n[ \t]*)?")
_LAST_COMMA = re.compile(r",?(?P<comments>(?:\s*%.*\n)*)\s*\Z")
_INDENT = re.compile(r"\n[ \t]*$")


def fix_file(old: Bibliography, findings: Mapping[Reference, Finding]) -> FixedFile | None:
    """None where it has nothing that is certain. It is copied first."""
    keys: dict[Edit, str] = {}
    for reference in old.references:
        if (finding := findings.get(reference)) and finding.certain:
            wrong = {difference.field for difference in finding.differences}
            keys[corrected(reference, finding.certain, wrong, old.text)] = reference.at.key
    if not keys:
        return None
    path = old.path
    new = Bibliography(path, {}, old.changed(list(keys)))
    if [each.keys for each in new.references] != [each.keys for each in old.references]:
        raise Problem(safe_line(f"{path}: left as it is, since correcting it would lose an entry"))
    names = (f"{path.name}.bak{number if number > 1 else ''}" for number in count(1))
    copy = next(each for each in map(path.with_name, names) if not os.path.lexists(each))
    write_file(copy, [old.content])
    with suppress(OSError):  # Some disks have no permissions.
        shutil.copymode(path, copy)
    try:
        old.replace_with(new.content)
    except Problem:
        copy.unlink()
        raise
    before, after = old.text.split("\n"), new.text.split("\n")
    diff = difflib.unified_diff(before, after, str(copy), str(path), n=2, lineterm="")
    return FixedFile(path, copy, list(keys.values()), "\n".join(diff))


def corrected(reference: Reference, record: Record, wrong: set[Aspect], file_text: str) -> Edit:
    """With nothing `wrong` it is a preprint, and becomes the published version."""
    paper = replace(lone_paper(record, ""), doi=publishers_doi(record))
    listed = Evidence([record])
    entry = _EntryText(reference, file_text)
    is_upgraded = not wrong or Aspect.VENUE in wrong
    if not has_title_of(listed, reference):
        entry.set("title", title_in_latex(paper))
        entry.remove("subtitle")
    if (authors := compare_authors(reference.evidence, listed)).reason:
        entry.set("author", _authors(reference, authors.places, listed, paper))
    if is_upgraded:
        _set_venue(entry, paper, reference)
    if record.year and reference.year != record.year and (is_upgraded or Aspect.YEAR in wrong):
        entry.set_year(record.year)
    if Aspect.DOI in wrong:
        entry.set("doi", detail_fields(paper)["doi"])
    return Edit(entry.start, entry.end, entry.text)


def _authors(reference: Reference, places: list[int], listed: Evidence, paper: Paper) -> str:
    """The paper's, spelled as the entry has them where it has them."""
    written = written_names(reference.block.fields.get("author", ""))
    written = [name for name in written if name.lower() != "others"]
    # Where one of them is empty, say, there is no telling which is whose.
    own = dict(zip(places, written, strict=True)) if len(places) == len(written) else {}
    signs_of_more = {"et", *(author.surname for author in listed.authors)}
    names = []
    for place, author in enumerate(listed.authors):
        name = own.get(place, "")
        # To BibTeX `Ida Marsh et al.` is one name, and so is `Ida Marsh, Thomas Okoro`.
        is_several = (signs_of_more - author.words).intersection(words(render_line(name)))
        if is_several or not name:
            name = people([author.written], paper.kept_whole)
        names.append(name)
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
        outdated = list(_OF_THE_PREPRINT)
        if is_of_a_copy(reference.record.doi or ""):
            outdated.append("doi")
        if _SAYS_UNPUBLISHED.fullmatch(reference.written.latex_of("note")):
            outdated.append("note")
        for name in outdated:
            if name not in own and reference.block.fields.get(name):
                entry.remove(name)


class _EntryText:
    """From its `@` to the end of its last field."""

    def __init__(self, reference: Reference, file_text: str) -> None:
        block = reference.block
        self.start = block.start
        self.end = block.start + max(place.end for place in block.places.values())
        self.text = file_text[self.start : self.end]

    @property
    def places(self) -> dict[str, Place]:
        block = first_block(self.text + "\n}")
        return block.places if block else {}

    def set_type(self, type: str) -> None:
        if (old := _TYPE.search(self.text)) and old[0].lower() != type:
            self._replace(*old.span(), type)

    def set_year(self, year: int) -> None:
        """biblatex goes by `date`, if there is one."""
        for name in [name for name in ("year", "date") if name in self.places] or ["year"]:
            self.set(name, str(year))

    def set(self, name: str, latex: str) -> None:
        """A new field is laid out like the last."""
        places = self.places
        if place := places.get(name):
            old = self.text[place.value_start : place.end]
            is_bare = old.isdigit() and latex.isdigit()
            self._replace(place.value_start, place.end, latex if is_bare else f"{{{latex}}}")
            return
        last = max(places.values())
        indent = _INDENT.search(self.text, 0, last.name_start)
        equals = " = " if " =" in self.text[last.name_start : last.value_start] else "="
        self.text += f",{indent[0] if indent else ' '}{name}{equals}{{{latex}}}"

    def rename(self, name: str, new_name: str) -> None:
        if new_name not in self.places:
            start, value_start, _ = self.places[name]
            width = self.text.index("=", start, value_start) - start
            is_aligned = width > len(name) + 1
            padding = max(width - len(new_name), 1) if is_aligned else width - len(name)
            self._replace(start, start + width, new_name + " " * padding)

    def remove(self, name: str) -> None:
        others = self.places
        if not (place := others.pop(name, None)):
            return
        last = max(others.values())
        if last < place:  # The comma before it goes too: the file may have one after it.
            between = self.text[last.end : place.name_start]
            self._replace(last.end, place.end, _LAST_COMMA.sub(r"\g<comments>", between))
        elif gap := _UP_TO_NEXT_FIELD.match(self.text, place.end):
            self._replace(place.name_start, gap.end(), "")

    def _replace(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]

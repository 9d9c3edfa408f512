"""One entry of a bibliography, read for what it claims."""

import re
from dataclasses import replace
from enum import Enum, auto
from functools import cached_property
from pathlib import Path

from index.citing.venue_names import MEETING, is_a_side_track, venue_meant
from index.identity.evidence import Evidence
from index.model import Edition, EntryType, Record, WrittenEntry
from index.model.citing import Mention
from index.sources.entry import Entry, VenueHint
from index.sources.formats.bibtex.blocks import BibtexBlock
from index.sources.formats.bibtex.texvalues import (
    plain,
    plain_address,
    without_protection,
    written_names,
)
from index.sources.normalize.known_venues import JOURNALS, VENUES, facts_of, is_preprint_server
from index.sources.normalize.records import FileDefaults, record_of
from index.text.identifiers import arxiv_id_in
from index.text.render.readable import render_line
from index.text.safe import safe_line
from index.text.terms.addresses import PaperName

MOST_COMMAS = 2  # in one name
VENUE_FIELDS = ("booktitle", "journal", "journaltitle", "howpublished")

_NO_DEFAULTS = FileDefaults(VenueHint(), VenueHint(), "")  # `icml2024.bib` says nothing of these.
_TYPES_WITH_A_VENUE = ("article", "inproceedings", "conference", "incollection")
_TYPES_OF_A_DRAFT = ("misc", "online", "electronic", "unpublished", "preprint")
_DRAFT = re.compile(r"preprint|arxiv|openreview|submitted|under review|manuscript", re.IGNORECASE)
_OF_A_PUBLISHER = ("volume", "pages", "publisher", "organization")
_GROUP = re.compile(r"\{.*\}", re.DOTALL)
_NUMBER = re.compile(r"[0-9]{1,9}")


class Outlet(Enum):
    """What kind of place an entry says that its work appeared in."""

    CONFERENCE = auto()
    JOURNAL = auto()
    SIDE_TRACK = auto()  # a workshop, say, whose papers the conference's list lacks
    PREPRINT = auto()
    NONE = auto()  # though its type calls for one
    OTHER = auto()  # a book, a thesis, a web page


class Reference:
    def __init__(self, block: BibtexBlock, entry: Entry, path: Path) -> None:
        self.block = block
        self.at = Mention(safe_line(block.key), path, block.line)
        aliases = block.fields.get("ids", "").replace(",", " ").split()  # biblatex's
        self.keys = [block.key, *aliases]
        self.written: WrittenEntry = entry.citation["written"]
        self.doi_text = plain_address(self.written.latex_of("doi"))
        self._entry = entry

    @cached_property
    def record(self) -> Record:
        record = record_of(self._entry, _NO_DEFAULTS)[0] or Record()
        subtitle = without_protection(self.written.latex_of("subtitle"))
        return replace(record, title=f"{record.title}: {subtitle}") if subtitle else record

    @cached_property
    def evidence(self) -> Evidence:
        return Evidence([self.record])

    @cached_property
    def title(self) -> str:
        return render_line(self.record.title or "")

    @cached_property
    def venue_text(self) -> str:
        """As it is written. An address is no venue."""
        texts = [plain(self.written.latex_of(name)) for name in (*VENUE_FIELDS, "eventtitle")]
        return next((text for text in texts if text and "://" not in text), "")

    @cached_property
    def venue(self) -> str:
        """The library's name for it, where it is a known one."""
        return venue_meant(self.venue_text) or self.venue_text

    @cached_property
    def year_text(self) -> str:
        return plain(self.written.latex_of("year") or self.written.latex_of("date"))

    @cached_property
    def year(self) -> int | None:
        number = _NUMBER.search(self.year_text)
        return int(number[0]) if number else None

    @property
    def edition(self) -> Edition:
        return Edition(self.venue, self.year or self.record.year)

    @property
    def may_be_dated_by_its_printing(self) -> bool:
        """Some publishers give the year after the conference, in their own entries too."""
        is_late = (self.year or 0) <= facts_of(self.venue).late_until
        return is_late and any(map(self.written.latex_of, _OF_A_PUBLISHER))

    @property
    def slip(self) -> str:
        """What paperpane reads past, and BibTeX does not."""
        if self.block.lacks_a_comma_before:
            return f"a comma is missing before {safe_line(self.block.lacks_a_comma_before)}"
        for name in written_names(self.block.fields.get("author", "")):
            if "=" not in name and _GROUP.sub("", name).count(",") > MOST_COMMAS:
                return "its authors need `and` between them, not commas"
        return ""

    @cached_property
    def arxiv(self) -> str | None:
        """DBLP has it in the volume, and some authors in a note."""
        texts = map(self.written.latex_of, ("volume", "number", "pages", "note", *VENUE_FIELDS))
        labelled = [text for text in texts if not text[:1].isdigit()]
        return self.record.arxiv or arxiv_id_in(" ".join(["", *labelled]))

    @property
    def names(self) -> set[PaperName]:
        """Its DOI and the like."""
        return self.evidence.names | ({PaperName("arxiv", self.arxiv)} if self.arxiv else set())

    @cached_property
    def outlet(self) -> Outlet:
        type, venue = self.block.type, self.venue
        if type not in (*_TYPES_WITH_A_VENUE, *_TYPES_OF_A_DRAFT):
            return Outlet.OTHER
        if is_a_side_track(self.venue_text):
            return Outlet.SIDE_TRACK
        if is_preprint_server(venue) or (venue not in VENUES and _DRAFT.search(venue)):
            return Outlet.PREPRINT
        if venue in VENUES:
            return Outlet.JOURNAL if venue in JOURNALS else Outlet.CONFERENCE
        if not venue and (self.arxiv or type == EntryType.UNPUBLISHED):
            return Outlet.PREPRINT
        is_a_macro = not self.block.expressions.keys().isdisjoint(VENUE_FIELDS)
        if type in _TYPES_OF_A_DRAFT or is_a_macro:
            has_no_place = not venue and not self.record.url
            return Outlet.PREPRINT if has_no_place else Outlet.OTHER
        if not venue:
            return Outlet.NONE
        return Outlet.CONFERENCE if MEETING.search(venue) else Outlet.JOURNAL

"""Gives an entry its verdict, and says what could be put right without doubt."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from index.citing.authors import are_one_team, compare_authors
from index.citing.differences import differences_from, impossibilities
from index.citing.holdings import Holdings
from index.citing.reference import Outlet, Reference
from index.citing.venue_names import has_a_volume_of_its_own
from index.citing.work import ANYWHERE, Match, Work
from index.identity.evidence import Evidence
from index.identity.matcher import have_same_authors
from index.identity.standing import Standing
from index.identity.titles import differ_in_a_numeral
from index.model import Record
from index.model.citing import Aspect, Difference, NamedPaper, Verdict
from index.sources.normalize.known_venues import JOURNALS, VENUES
from index.sources.normalize.venues import edition_of
from index.text.render.readable import render_line
from index.text.terms.addresses import address_term, address_terms

MOST_AUTHORS_LOST = 1 / 3  # their share, between a preprint and its publication
AUTHORS_WEIGHT = 0.3  # for the nearest paper, beside the share of words in common

_PRINT_ONLY_NEW_WORK = ("nature", "science", "cell")


class Finding(NamedTuple):
    verdict: Verdict
    paper: NamedPaper | None = None
    differences: Sequence[Difference] = ()
    evidence: str = ""
    certain: Record | None = None
    """What the entry can be brought into line with."""


class Judge:
    def __init__(self, holdings: Holdings, from_arxiv: Mapping[str, Record | None]) -> None:
        """`from_arxiv` has each id that arXiv was asked for: None if it has no such paper."""
        self._holdings = holdings
        self._from_arxiv = from_arxiv

    def judge(self, reference: Reference) -> Finding:
        matches = self._matches(reference)
        match, work = matches[0] if matches else (Match.NONE, None)
        if work and match >= Match.LIKELY:
            finding = self._against(work, match, reference)
        else:
            finding = self._unlisted(reference, [work for _, work in matches])

        found = {difference.field: difference for difference in finding.differences}
        for difference in self._faults_of_its_own(reference, matches):
            found.setdefault(difference.field, difference)
        if found and finding.verdict is not Verdict.ABSENT:
            finding = finding._replace(verdict=Verdict.DIFFERS)
        # What an entry inherits would have to be corrected in its volume.
        if len(found) > len(finding.differences) or "crossref" in reference.block.fields:
            finding = finding._replace(certain=None)
        return finding._replace(differences=[found[name] for name in Aspect if name in found])

    def _matches(self, reference: Reference) -> list[tuple[Match, Work]]:
        """The best first."""
        works = self._holdings.named_by(reference, reference.title)
        if preprint := self._from_arxiv.get(reference.arxiv or ""):
            works += self._with_published_version(preprint, reference)
        matches = [(work.match(reference), work) for work in works]
        is_settled = any(
            match is Match.SURE and (work.is_published or work.id is None)
            for match, work in matches
        )
        if not is_settled:
            matches += [(work.match(reference), work) for work in self._holdings.near(reference)]

        def merit(found: tuple[Match, Work]) -> tuple[object, ...]:
            match, work = found
            if match < Match.LIKELY:
                return (match,)
            years = [record.year for record in work.at_venue_of(reference)]
            is_there = bool(years) and reference.outlet is not Outlet.PREPRINT
            likeness = work.likeness(reference)
            return match, likeness, is_there, reference.year in years, work.is_published

        return sorted(matches, key=merit, reverse=True)

    def _with_published_version(self, preprint: Record, reference: Reference) -> list[Work]:
        """arXiv's title is the latest, and so is often the published one."""
        alone = Work(None, [preprint])
        namesakes = self._holdings.named_by(reference, render_line(preprint.title or ""))
        joined = [
            Work(work.id, [*work.records, preprint])
            for work in namesakes
            if have_same_authors(work.evidence, alone.evidence)
            if work.evidence.titles & alone.evidence.titles
        ]
        return joined or [alone]

    def _against(self, work: Work, match: Match, reference: Reference) -> Finding:
        if reference.outlet is Outlet.PREPRINT:
            finding = _as_a_preprint(work, match, reference)
            is_published = finding.verdict is Verdict.PUBLISHED
            is_doubtful = is_published and self._holdings.doubts_acceptance_of(work)
            return Finding(Verdict.UNKNOWN) if is_doubtful else finding
        if records := work.at_venue_of(reference):
            return _compared(work, records, match, reference)
        if not work.is_published:
            if match is Match.BY_TITLE_ALONE:
                return _compared(work, work.records, match, reference)
            return self._unlisted(reference, [work])
        if match is not Match.BY_TITLE_ALONE and self._may_be_another_version(work, reference):
            return Finding(Verdict.UNKNOWN)
        if match is Match.LIKELY:
            return self._unlisted(reference, [work])
        return _compared(work, work.records[:1], match, reference)

    def _may_be_another_version(self, work: Work, reference: Reference) -> bool:
        """A journal's has a volume or a DOI to show, or else is later than the conference's."""
        if reference.outlet in (Outlet.SIDE_TRACK, Outlet.OTHER):
            return True
        if reference.outlet is Outlet.NONE or reference.venue.lower() in _PRINT_ONLY_NEW_WORK:
            return False
        listed = work.records[0]
        later_by = reference.year - listed.year if reference.year and listed.year else 0
        if reference.outlet is Outlet.JOURNAL:
            return later_by > 0 or bool(reference.record.volume or reference.record.doi)
        if self._holdings.size_of(reference.edition):
            return False
        is_listed_in_a_journal = listed.venue in JOURNALS or listed.venue not in VENUES
        return is_listed_in_a_journal and later_by <= 0

    def _unlisted(self, reference: Reference, near: list[Work]) -> Finding:
        is_apart = has_a_volume_of_its_own(reference.venue_text)
        size = self._holdings.size_of(reference.edition)
        if reference.outlet is not Outlet.CONFERENCE or is_apart or not size or not reference.title:
            return Finding(Verdict.UNKNOWN)

        def nearness(work: Work) -> float:
            has_its_authors = have_same_authors(work.evidence, reference.evidence)
            return work.likeness(reference) + AUTHORS_WEIGHT * bool(has_its_authors)

        near = near + self._holdings.near(reference, by_authors=False)
        nearest = max(near, key=nearness).named() if near else None
        evidence = f"none of your {size:,} {reference.edition.label} papers has this title"
        return Finding(Verdict.ABSENT, nearest, evidence=evidence)

    def _faults_of_its_own(
        self, reference: Reference, matches: list[tuple[Match, Work]]
    ) -> Iterator[Difference]:
        for match, work in matches:
            if match is Match.BY_ID_ALONE:
                reason = f"it is that of another paper: {work.named().title}"
                yield Difference(*_id_shared(reference, work), "", reason)
        yield from impossibilities(reference)
        id = reference.arxiv
        if id and id in self._from_arxiv and self._from_arxiv[id] is None:
            yield Difference(Aspect.ARXIV, id, "", "arXiv has no paper with this id")


def _id_shared(reference: Reference, work: Work) -> tuple[Aspect, str]:
    shared = {address_term(*name) for name in work.evidence.names}
    ids = {Aspect.ARXIV: reference.arxiv or "", Aspect.DOI: reference.doi_text}
    own = (each for each in ids.items() if shared.intersection(address_terms(each[1])))
    return next(own, (Aspect.URL, reference.record.url or ""))


def _as_a_preprint(work: Work, match: Match, reference: Reference) -> Finding:
    """Its title, its authors and its year may all have changed since it was cited."""
    is_retitled = match is Match.LIKELY or not work.evidence.titles & reference.evidence.titles
    strangers = compare_authors(reference.evidence, work.evidence).strangers
    most = max(MOST_AUTHORS_LOST * len(reference.evidence.authors), 1)
    has_strangers = len(strangers) > most and bool(work.evidence.authors)
    if match is Match.BY_TITLE_ALONE or has_strangers:
        return _compared(work, work.records[:1], match, reference)
    if not work.is_published:
        return Finding(Verdict.CONFIRMED, work.named())
    is_certain = match is Match.SURE and are_one_team(reference.evidence, work.evidence)
    evidence = "under another title" if is_retitled else ""
    certain = work.records[0] if is_certain else None
    return Finding(Verdict.PUBLISHED, work.named(), evidence=evidence, certain=certain)


def _compared(work: Work, records: Sequence[Record], match: Match, reference: Reference) -> Finding:
    """With the record that it is closest to."""
    is_at_venue = bool(work.at_venue_of(reference))
    found = [(list(differences_from(each, reference, is_at_venue)), each) for each in records]
    differences, record = min(found, key=lambda each: len(each[0]))
    if not differences:
        return Finding(Verdict.CONFIRMED, work.named(record))
    is_close = match is Match.SURE or work.likeness(reference) >= ANYWHERE
    is_certain = is_close and _can_be_corrected(reference, record, differences)
    certain = record if is_certain else None
    return Finding(Verdict.DIFFERS, work.named(record), differences, certain=certain)


def _can_be_corrected(reference: Reference, record: Record, wrong: Sequence[Difference]) -> bool:
    """Lists err too, above all in names. So all else must agree, and no name is taken away."""
    listed = Evidence([record])
    if not listed.authors or listed.standing is not Standing.PUBLISHED:
        return False
    fields = {difference.field for difference in wrong}
    if Aspect.TITLE in fields:
        return len(fields) == 1 and not differ_in_a_numeral(listed, reference.evidence)
    if Aspect.AUTHORS in fields:
        strangers, _, places = compare_authors(reference.evidence, listed)
        return len(fields) == 1 and not strangers and places == sorted(places)
    if Aspect.VENUE in fields:  # Any other may be that of another version.
        return reference.outlet is Outlet.NONE
    return edition_of(reference.venue_text).year in (None, record.year)

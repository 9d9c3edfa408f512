"""`check`: from the files that the user names to a report on their entries and their keys."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from itertools import combinations
from pathlib import Path

from index.citing.bibliography import Bibliography
from index.citing.differences import may_be_at_arxiv
from index.citing.holdings import Holdings
from index.citing.judge import Finding, Judge
from index.citing.reference import Outlet, Reference
from index.citing.work import AUTHORS_NAMED
from index.drafts.latex import EVERY_KEY, Manuscript, is_latex
from index.errors import Problem
from index.fetch.catalogue import MAIN_VENUES, Conference, whole_field
from index.identity.groups import Groups
from index.identity.links import holders_of_shared, links_of
from index.identity.matcher import distance
from index.model import Record
from index.model.citing import Advice, BrokenEntry, CheckedEntry, CheckReport, Mention, Verdict
from index.text.render.readable import render_line
from index.text.safe import safe_line

LARGEST_OWN = 5_000  # entries; a larger bibliography is a publisher's, such as `anthology.bib`

AskArxiv = Callable[[list[str]], Mapping[str, Record | None]]


def check(
    paths: Sequence[Path], holdings: Holdings, *, fix: bool, ask_arxiv: AskArxiv | None
) -> CheckReport:
    """After corrections, the report is of the files as they now are."""
    report = CheckReport()
    manuscripts = [Manuscript(path) for path in paths if is_latex(path)]
    files = _Files(paths, manuscripts)
    from_arxiv: Mapping[str, Record | None] = {}
    if ask_arxiv:
        ids = dict.fromkeys(filter(None, (reference.arxiv for reference in files.references)))
        unsettled = [id for id in ids if may_be_at_arxiv(id) and not holdings.has_preprint(id)]
        try:
            from_arxiv = ask_arxiv(unsettled)
        except Problem as problem:
            report.failures.append(str(problem))
    judge = Judge(holdings, from_arxiv)
    findings = {reference: judge.judge(reference) for reference in files.references}
    for bibliography in files.bibliographies if fix else ():
        from index.citing.fixes import fix_file  # It is slow to import.

        try:
            if fixed := fix_file(bibliography, findings):
                report.fixed.append(fixed)
        except Problem as problem:
            report.failures.append(str(problem))
    if report.fixed:
        files = _Files(paths, manuscripts)
        findings = {reference: judge.judge(reference) for reference in files.references}

    report.entries = [_checked(*each) for each in findings.items()]
    report.fixable = sum(finding.certain is not None for finding in findings.values())
    report.warnings = files.warnings
    unknown = [each for each, finding in findings.items() if finding.verdict is Verdict.UNKNOWN]
    report.advice = _advice(unknown, holdings, has_asked_arxiv=ask_arxiv is not None)
    _report_keys(files, findings, report)
    return report


class _Files:
    def __init__(self, paths: Sequence[Path], manuscripts: list[Manuscript]) -> None:
        self.manuscripts = manuscripts
        named = [path for path in paths if not is_latex(path)]
        brought = [path for manuscript in manuscripts for path in manuscript.bibliographies]
        by_target = {os.path.realpath(path): path for path in [*brought, *named]}
        self.warnings = [
            safe_line(f"{at.path}:{at.line}: {at.key} is missing or empty, and was not read")
            for at in dict.fromkeys(at for each in manuscripts for at in each.missing)
        ]
        if not by_target and not any(manuscript.own_keys for manuscript in manuscripts):
            no_file = safe_line(f"{paths[0]}: has no bibliography; name its .bib file too")
            raise Problem("; ".join([no_file, *self.warnings[:1]]))
        macros: dict[str, str] = {}
        self.bibliographies = [Bibliography(path, macros) for path in by_target.values()]
        self.references: list[Reference] = []
        for bibliography in self.bibliographies:
            own = bibliography.references
            if manuscripts and len(own) > LARGEST_OWN:
                passed_over = f"of its {len(own):,} entries, only the cited ones are checked"
                self.warnings.append(safe_line(f"{bibliography.path}: {passed_over}"))
                own = _cited_among(own, manuscripts)
            self.references += own


def _checked(reference: Reference, finding: Finding) -> CheckedEntry:
    authors = render_line(reference.record.author_line(AUTHORS_NAMED))
    verdict, paper, differences, evidence, _ = finding
    return CheckedEntry(
        reference.at, reference.title, authors, verdict, paper, tuple(differences), evidence
    )


def _report_keys(files: _Files, findings: Mapping[Reference, Finding], report: CheckReport) -> None:
    manuscripts = files.manuscripts
    same_works = _duplicates(findings)
    report.duplicates = [[reference.at for reference in group] for group in same_works]
    report.broken = [broken for each in files.bibliographies for broken in each.broken]
    report.broken += [BrokenEntry(each.at, each.slip) for each in files.references if each.slip]
    # Only a manuscript shows that several files are used together.
    apart = [bibliography.references for bibliography in files.bibliographies]
    for references in [files.references] if manuscripts else apart:
        report.broken += _repeated_keys(references, same_works)
    if manuscripts:
        defined = {key.lower() for reference in files.references for key in reference.keys}
        defined |= {broken.at.key.lower() for broken in report.broken}
        report.undefined = _undefined_keys(manuscripts, defined)
        cited = set(_cited_among(files.references, manuscripts))
        report.unused = [reference.at for reference in files.references if reference not in cited]


def _undefined_keys(manuscripts: list[Manuscript], defined: set[str]) -> list[Mention]:
    """Each where it is first cited. BibTeX minds no case, so `defined` is in lower case."""
    first: dict[str, Mention] = {}
    for manuscript in manuscripts:
        for citation in manuscript.citations:
            if citation.key.lower() not in defined and citation.key not in manuscript.own_keys:
                first.setdefault(citation.key, citation)
    first.pop(EVERY_KEY, None)
    return list(first.values())


def _cited_among(references: list[Reference], manuscripts: list[Manuscript]) -> list[Reference]:
    """With the volumes that those entries refer to."""
    keys = {key.lower() for manuscript in manuscripts for key in manuscript.keys}
    if EVERY_KEY in keys:
        return references

    def is_cited(reference: Reference) -> bool:
        return not keys.isdisjoint(map(str.lower, reference.keys))

    keys |= {each.block.fields.get("crossref", "").lower() for each in filter(is_cited, references)}
    return list(filter(is_cited, references))


def _duplicates(findings: Mapping[Reference, Finding]) -> list[list[Reference]]:
    """By the library's id of the paper that each cites, or else by what the entries say."""
    works = Groups(findings)
    first_to_cite: dict[str, Reference] = {}
    for reference, (verdict, paper, *_) in findings.items():
        if paper and paper.id and verdict is not Verdict.ABSENT:
            works.join([first_to_cite.setdefault(paper.id, reference), reference])
    links = {each: set(links_of(each.record)) for each in findings if each.title}
    pairs = {pair for holders in holders_of_shared(links) for pair in combinations(holders, 2)}
    for one, other in pairs:
        if distance(one.evidence, other.evidence).is_one_work:
            works.join([one, other])
    places = {reference: place for place, reference in enumerate(findings)}
    return [sorted(group, key=places.__getitem__) for group in works.all() if len(group) > 1]


def _repeated_keys(
    references: list[Reference], same_works: list[list[Reference]]
) -> Iterator[BrokenEntry]:
    """BibTeX would cite the first work in place of the second."""
    first: dict[str, Reference] = {}
    for reference in references:
        holder = first.setdefault(reference.block.key.lower(), reference)
        is_a_copy = any(holder in group and reference in group for group in same_works)
        if holder is not reference and not is_a_copy:
            reason = f"another work has this key, at {holder.at.path.name}:{holder.at.line}"
            yield BrokenEntry(reference.at, reason)


def _advice(unknown: Sequence[Reference], holdings: Holdings, *, has_asked_arxiv: bool) -> Advice:
    on_offer = set(whole_field(date.today().year))
    years = defaultdict(list)
    for reference in unknown:
        slug, year = reference.venue.lower(), reference.year or 0
        is_archived = slug in MAIN_VENUES and Conference(slug, year).is_in_legacy_file
        is_on_offer = (slug, year) in on_offer or is_archived
        is_new = not holdings.has_list_of(reference.edition)
        if is_on_offer and is_new and reference.outlet in (Outlet.CONFERENCE, Outlet.JOURNAL):
            years[slug].append(year)
    by_arxiv = sum(bool(each.arxiv) and each.outlet is Outlet.PREPRINT for each in unknown)
    advice = Advice(by_arxiv=0 if has_asked_arxiv else by_arxiv)
    if not years:
        return advice
    slug, own = max(years.items(), key=lambda item: len(item[1]))
    span = f"{min(own)}..{max(own)}" if len(set(own)) > 1 else own[0]
    return advice._replace(fetch=f"{slug} {span}", by_fetch=len(own))

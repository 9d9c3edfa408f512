"""`check`: from the files that the user names to a report, correcting them on request."""

import difflib
import os
import shutil
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path

from index.citing import keys
from index.citing.bibliography import Bibliography, Edit
from index.citing.holdings import Holdings
from index.citing.impossible import may_be_at_arxiv
from index.citing.judge import Finding, Judge
from index.citing.reference import Outlet, Reference
from index.citing.work import AUTHORS_NAMED
from index.drafts.latex import Manuscript, read_latex
from index.errors import Problem
from index.export.file import write_bytes
from index.fetch.catalogue import MAIN_VENUES, whole_field
from index.model import Record
from index.model.citing import Advice, BrokenEntry, CheckedEntry, CheckReport, FixedFile, Verdict
from index.text.render.readable import render_line
from index.text.safe import safe_line

LARGEST_OWN = 5_000  # entries; a larger bibliography is a publisher's, such as `anthology.bib`

_LATEX = (".tex", ".ltx", ".latex")

AskArxiv = Callable[[list[str]], Mapping[str, Record | None]]


def check(
    paths: Sequence[Path], holdings: Holdings, *, fix: bool, ask_arxiv: AskArxiv | None
) -> CheckReport:
    """After corrections, the report is of the files as they now are."""
    report = CheckReport()
    manuscripts = [read_latex(path) for path in paths if path.suffix.lower() in _LATEX]
    files = _Files(paths, manuscripts)
    from_arxiv: Mapping[str, Record | None] = {}
    if ask_arxiv:
        try:
            from_arxiv = ask_arxiv(_ids_to_ask(files.references, holdings))
        except Problem as problem:
            report.failures.append(str(problem))
    judge = Judge(holdings, from_arxiv)
    findings = {reference: judge.judge(reference) for reference in files.references}
    if fix:
        _fix(files, findings, report)
    if report.fixed:
        files = _Files(paths, manuscripts)
        findings = {reference: judge.judge(reference) for reference in files.references}

    report.entries = [_checked(*each) for each in findings.items()]
    report.fixable = sum(_is_fixable(*each) for each in findings.items())
    report.warnings = files.warnings
    unknown = [each for each, finding in findings.items() if finding.verdict is Verdict.UNKNOWN]
    report.advice = _advice(unknown, holdings, has_asked_arxiv=ask_arxiv is not None)
    _report_keys(files, manuscripts, findings, report)
    return report


class _Files:
    def __init__(self, paths: Sequence[Path], manuscripts: Sequence[Manuscript]) -> None:
        named = [path for path in paths if path.suffix.lower() not in _LATEX]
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
                own = keys.cited_among(own, manuscripts)
            self.references += own


def _ids_to_ask(references: Sequence[Reference], holdings: Holdings) -> list[str]:
    ids = dict.fromkeys(filter(None, (reference.arxiv for reference in references)))
    return [id for id in ids if may_be_at_arxiv(id, date.today()) and not holdings.has_preprint(id)]


def _checked(reference: Reference, finding: Finding) -> CheckedEntry:
    authors = render_line(reference.record.author_line(AUTHORS_NAMED))
    verdict, paper, differences, evidence, _ = finding
    return CheckedEntry(
        reference.at, reference.title, authors, verdict, paper, tuple(differences), evidence
    )


def _report_keys(
    files: _Files,
    manuscripts: Sequence[Manuscript],
    findings: Mapping[Reference, Finding],
    report: CheckReport,
) -> None:
    papers = {
        reference: finding.paper.id if finding.paper and finding.verdict != Verdict.ABSENT else None
        for reference, finding in findings.items()
    }
    same_works = keys.duplicates(papers)
    report.duplicates = [[reference.at for reference in group] for group in same_works]
    report.broken = [broken for each in files.bibliographies for broken in each.broken]
    report.broken += [BrokenEntry(each.at, each.slip) for each in files.references if each.slip]
    # Only a manuscript shows that several files are used together.
    together = (
        [files.references] if manuscripts else [each.references for each in files.bibliographies]
    )
    for references in together:
        report.broken += keys.repeated_keys(references, same_works)
    if manuscripts:
        defined = {key.lower() for reference in files.references for key in reference.keys}
        defined |= {broken.at.key.lower() for broken in report.broken}
        report.undefined = keys.undefined_keys(manuscripts, defined)
        cited = set(keys.cited_among(files.references, manuscripts))
        report.unused = [reference.at for reference in files.references if reference not in cited]


def _advice(unknown: Sequence[Reference], holdings: Holdings, *, has_asked_arxiv: bool) -> Advice:
    on_offer = {(each.slug, each.year) for each in whole_field(date.today().year)}
    years = defaultdict(list)
    for reference in unknown:
        slug, year = reference.venue.lower(), reference.year or 0
        is_archived = (slug, None) in on_offer and 0 < year < (MAIN_VENUES[slug].mlanthology or 0)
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


def _is_fixable(reference: Reference, finding: Finding) -> bool:
    """What an entry inherits would have to be corrected in its volume."""
    return finding.certain is not None and "crossref" not in reference.block.fields


def _fix(files: _Files, findings: Mapping[Reference, Finding], report: CheckReport) -> None:
    from index.citing.fixes import corrected  # It is slow to import.

    for bibliography in files.bibliographies:
        edits: dict[Edit, str] = {}
        for reference in filter(findings.__contains__, bibliography.references):
            finding = findings[reference]
            if not finding.certain or not _is_fixable(reference, finding):
                continue
            wrong = [difference.field for difference in finding.differences]
            edit = corrected(reference, finding.certain, wrong, bibliography.text)
            edits[edit] = reference.at.key
        try:
            if edits:
                report.fixed.append(_rewritten(bibliography, edits))
        except Problem as problem:
            report.failures.append(str(problem))


def _rewritten(old: Bibliography, edits: Mapping[Edit, str]) -> FixedFile:
    path = old.path
    new = Bibliography(path, {}, old.changed(list(edits)))
    if [each.keys for each in new.references] != [each.keys for each in old.references]:
        raise Problem(safe_line(f"{path}: left as it is, since correcting it would lose an entry"))
    names = (f"{path.name}.bak{number if number > 1 else ''}" for number in count(1))
    copy = next(each for each in map(path.with_name, names) if not os.path.lexists(each))
    write_bytes(copy, [old.content])
    with suppress(OSError):  # Some disks have no permissions.
        shutil.copymode(path, copy)
    try:
        old.replace_with(new.content)
    except Problem:
        copy.unlink()
        raise
    before, after = old.text.split("\n"), new.text.split("\n")
    diff = difflib.unified_diff(before, after, str(copy), str(path), n=2, lineterm="")
    return FixedFile(path, copy, list(edits.values()), "\n".join(diff))

"""The report of `check`, as JSON or as text: the worst first, each with its line, then the sum."""

import sys
import textwrap
from collections import Counter
from collections.abc import Iterator

from index.model.citing import (
    Aspect,
    CheckedEntry,
    CheckReport,
    Difference,
    Mention,
    NamedPaper,
    Verdict,
)
from index.text.safe import safe_line, safe_text
from tui.cli.output import columns, is_screen, styled

MOST_IN_FULL = 10  # of the entries that are no error
LABEL_WIDTH = 16
MOST_LETTERS = 200  # of a list of authors


def entries(count: int) -> str:
    return "1 entry" if count == 1 else f"{count:,} entries"


def report_json(report: CheckReport) -> dict[str, object]:
    return {
        "entries": list(map(_entry_json, report.entries)),
        "duplicates": [[at.key for at in group] for group in report.duplicates],
        "undefined": [at.key for at in report.undefined],
        "unused": [at.key for at in report.unused],
        "broken": [
            {"key": at.key, "file": str(at.path), "line": at.line, "reason": reason}
            for at, reason in report.broken
        ],
        "fixed": [
            {"file": str(path), "copy": str(copy), "keys": keys, "diff": diff}
            for path, copy, keys, diff in report.fixed
        ],
    }


def _entry_json(entry: CheckedEntry) -> dict[str, object]:
    id = entry.paper and entry.paper.id
    is_absent = entry.verdict is Verdict.ABSENT
    return {
        "key": entry.at.key,
        "verdict": entry.verdict,
        "paper": None if is_absent else id,
        "differences": [difference._asdict() for difference in entry.differences],
        "file": str(entry.at.path),
        "line": entry.at.line,
        "evidence": entry.evidence,
        "nearest": id if is_absent else None,
    }


def print_report(report: CheckReport) -> None:
    for fixed in report.fixed:
        _print_diff(fixed.diff)
    by_verdict = {
        verdict: [entry for entry in report.entries if entry.verdict is verdict]
        for verdict in Verdict
    }
    differing = sorted(by_verdict[Verdict.DIFFERS], key=_mildness)
    lines = [_headed(at, "is broken", reason) for at, reason in report.broken]
    lines += [_headed(at, "is undefined") for at in report.undefined]
    misdated = [entry for entry in differing if _is_only_misdated(entry)]
    blocks = [lines, *map(_absent, by_verdict[Verdict.ABSENT])]
    blocks += [_differing(entry) for entry in differing if entry not in misdated]
    blocks.append(list(map(_misdated, misdated)))
    blocks.append(list(_duplicates(report.duplicates)))
    blocks.append(list(_published(by_verdict[Verdict.PUBLISHED])))
    if report.unused:
        keys = ", ".join(at.key for at in report.unused)
        blocks.append([_wrapped(f"Not cited ({len(report.unused):,}): {keys}")])
    blocks.append(list(_summary(report)))
    print("\n\n".join("\n".join(block) for block in blocks if block))


def _print_diff(diff: str) -> None:
    for line in safe_text(diff).split("\n"):
        if line.startswith("+"):
            print(styled(line, "code"))
        elif line.startswith("-"):
            print(line)
        else:
            print(styled(line, "dim"))
    print()


def _mildness(entry: CheckedEntry) -> tuple[int, int]:
    """A wrong title or author is worse than a wrong year."""
    return list(Aspect).index(entry.differences[0].field), -len(entry.differences)


def _headed(at: Mention, verdict: str, rest: str = "") -> str:
    said = f"{at.key or 'an entry'} {verdict}"
    line = _wrapped(safe_line(f"{at.path}:{at.line}: {said}" + f": {rest}" * bool(rest)))
    return line.replace(said, styled(said, "bold"), 1)


def _absent(entry: CheckedEntry) -> list[str]:
    lines = [_headed(entry.at, "is absent", entry.evidence)]
    lines.append(_labelled("your entry", " · ".join(filter(None, [entry.title, entry.authors]))))
    if entry.paper:
        lines.append(_labelled("nearest", _described(entry.paper)))
    return lines + [line for each in entry.differences for line in _side_by_side(each)]


def _differing(entry: CheckedEntry) -> list[str]:
    *others, last = [difference.field for difference in entry.differences]
    fields = f"{', '.join(others)} and {last}" if others else last
    lines = [_headed(entry.at, f"differs in its {fields}")]
    if entry.paper:
        lines.append(_labelled("paper", _described(entry.paper)))
    return lines + [line for each in entry.differences for line in _side_by_side(each)]


def _side_by_side(difference: Difference) -> Iterator[str]:
    field, yours, library, reason = difference
    yield _labelled(f"your {field}", _cut(yours) or "(none)")
    if library:
        yield _labelled("library", _cut(library))
    if reason:
        yield _labelled("", reason)


def _is_only_misdated(entry: CheckedEntry) -> bool:
    first, *others = entry.differences
    return first.field is Aspect.YEAR and bool(first.library) and not others


def _misdated(entry: CheckedEntry) -> str:
    listed = entry.paper.edition.label if entry.paper else ""
    said = f"your year {entry.differences[0].yours or 'is missing'}, library {listed}"
    return _headed(entry.at, "differs", said)


def _duplicates(groups: list[list[Mention]]) -> Iterator[str]:
    for first, *others in groups[:MOST_IN_FULL]:
        named = [_beside(at, first) for at in others]
        yield _headed(first, "is there again", ", ".join(named))
    keys = [dict.fromkeys(at.key for at in group) for group in groups[MOST_IN_FULL:]]
    if rest := list(map("=".join, keys)):
        yield _wrapped(f"Also there twice ({len(rest):,}): {', '.join(rest)}")


def _beside(at: Mention, first: Mention) -> str:
    place = f"line {at.line}" if at.path == first.path else f"{at.path}:{at.line}"
    return place if at.key == first.key else f"as {at.key} ({place})"


def _published(published: list[CheckedEntry]) -> Iterator[str]:
    """Those that need a look come first."""
    published = sorted(published, key=lambda entry: not entry.evidence)
    for entry in published[:MOST_IN_FULL]:
        if entry.paper:
            retitled = f", {entry.evidence}: {entry.paper.title}" if entry.evidence else ""
            yield _headed(entry.at, "is published", entry.paper.edition.label + retitled)
    if rest := [entry.at.key for entry in published[MOST_IN_FULL:]]:
        yield _wrapped(f"Also published ({len(rest):,}): {', '.join(rest)}")


def _summary(report: CheckReport) -> Iterator[str]:
    verdicts = Counter(entry.verdict for entry in report.entries)
    counts = {
        "confirmed": verdicts[Verdict.CONFIRMED],
        "published since": verdicts[Verdict.PUBLISHED],
        "differing": verdicts[Verdict.DIFFERS],
        "absent": verdicts[Verdict.ABSENT],
        "unknown": verdicts[Verdict.UNKNOWN],
    }
    said = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
    total = entries(len(report.entries))
    yield styled(_wrapped(f"{total}: {said}." if said else f"{total}."), "bold")
    fetch, by_fetch, by_arxiv = report.advice
    cures = [f"`paperpane fetch {fetch}` would settle {by_fetch:,}"] * bool(by_fetch)
    cures += [f"--fetch would ask arXiv about {by_arxiv:,}"] * bool(by_arxiv)
    if cures:
        yield _wrapped(f"Of the unknown, {', and '.join(cures)}.")
    if report.fixable and not report.fixed:
        yield f"--fix would put {report.fixable:,} right."


def _described(paper: NamedPaper) -> str:
    return " · ".join(filter(None, [paper.title, paper.authors, paper.edition.label, paper.id]))


def _cut(text: str) -> str:
    return textwrap.shorten(text, MOST_LETTERS, placeholder=" …") if " " in text else text


def _labelled(label: str, text: str) -> str:
    lead = f"  {label}".ljust(LABEL_WIDTH)
    return styled(lead, "dim") + _wrapped(safe_line(text), LABEL_WIDTH, is_led=True)


def _wrapped(text: str, indent: int = 2, *, is_led: bool = False) -> str:
    """Only on a screen, since editors read a report line by line."""
    if not is_screen(sys.stdout):
        return text
    margin = " " * indent
    width = max(columns(sys.stdout), 2 * indent)
    lines = textwrap.wrap(
        text,
        width,
        initial_indent=margin * is_led,
        subsequent_indent=margin,
        break_on_hyphens=False,
    )
    return "\n".join(lines).lstrip()

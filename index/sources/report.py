"""The account of reading one file: what it was, what it gave and what was left out."""

import json
from collections import Counter
from dataclasses import dataclass, field, fields

from index.model import FileAccount, Record, Skip
from index.sources.decisions import Decisions
from index.sources.limits import LISTED_SKIPS
from index.text.render.readable import render_line
from index.text.safe import safe_line, shortened

_LONGEST_TEXT = 300
_AUTHORS_SHOWN = 2
_CHARACTERS_SHOWN = 60


@dataclass
class Report(FileAccount):
    lacking: Counter[str] = field(default_factory=Counter)
    fraction: float = 0.0  # of the file, that has been consumed
    early_end: str | None = None  # why the end of the file is missing, if it is
    damage: str = ""  # why a compressed file ended before it should have, if it did
    decisions: Decisions = field(default_factory=Decisions)

    def account_json(self) -> str:
        account = {each.name: getattr(self, each.name) for each in fields(FileAccount)}
        return json.dumps(account | {"lacking": +self.lacking})

    def take(self, record: Record) -> None:
        self.first = self.first or _in_one_line(record)
        self.lacking["an abstract"] += not record.abstract
        self.lacking["authors"] += not record.authors
        self.lacking["a year"] += not record.year
        self.lacking["a link"] += not record.url

    def skip(self, where: str, reason: str) -> None:
        self.skip_count += 1
        unlisted = self.skip_count - LISTED_SKIPS
        if unlisted > 0:
            del self.skipped[LISTED_SKIPS:]
            where = "further on"
            reason = f"{unlisted:,} more, not listed"
        self.skipped.append(Skip(_short_line(where), _short_line(reason)))


def _short_line(text: str) -> str:
    return safe_line(text[:_LONGEST_TEXT])


def _in_one_line(record: Record) -> str:
    parts = {
        "title": record.title or "",
        "by": shortened(record.authors, _AUTHORS_SHOWN, "; "),
        "in": record.edition.label,
        "abstract": record.abstract,
    }
    return " · ".join(f"{label} {_quoted(text)}" for label, text in parts.items() if text)


def _quoted(text: str) -> str:
    line = safe_line(render_line(text[:_LONGEST_TEXT]))
    return f"'{line[:_CHARACTERS_SHOWN]}…'" if len(line) > _CHARACTERS_SHOWN else f"'{line}'"

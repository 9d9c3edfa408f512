"""What a merge changed: a line for the user, and a file that brings back what it replaced."""

import json
import shlex
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import Any, NamedTuple

from index.disk.whole_file import writing_whole
from index.model import Project
from index.state.exchange.lines import FORMAT, stamps
from index.state.storage.rows import NOTE, TAG_PREFIX, MarkRow

_ABOUT_MARKS = "mark note tags decision project projects former_names earlier_notes".split()


class Effect(Enum):
    ADDED = "added"
    JOINED = "joined to yours"
    REPLACED = "replaced"
    REMOVED = "removed"


class Replaced(NamedTuple):
    line: Mapping[str, Any]  # that replaced them
    rows: Mapping[str, MarkRow]


@dataclass
class Account:
    effects: Counter[tuple[str, Effect]] = field(default_factory=Counter)  # "note", and what of it
    projects: set[Project] = field(default_factory=set)  # whose decisions changed
    replaced: list[Replaced] = field(default_factory=list)
    kept_in: Path | None = None

    def keep_replaced(self, path: Path) -> None:
        if not self.replaced:
            return
        lines = [json.dumps(self._as_line(each)) + "\n" for each in self.replaced]
        path.parent.mkdir(0o700, exist_ok=True)
        with writing_whole(path) as draft:
            draft.write_text("".join(lines), encoding="ascii")
        self.kept_in = path

    def summary(self) -> str:
        """Empty if nothing changed."""
        changes = [
            f"{count:,} {kind}{'s' * (count > 1)} {effect.value}"
            for kind in ("decision", "note", "tag")
            for effect in Effect
            if (count := self.effects[kind, effect])
        ]
        sentences = [", ".join(changes)]
        if not all(project.is_default for project in self.projects):
            names = sorted(project.name for project in self.projects)
            sentences.append(f"The decisions are in {', '.join(names)}")
        for project in sorted(project for project in self.projects if project.removed):
            command = f"paperpane projects restore {shlex.quote(project.name)}"
            sentences.append(f"{project.name} was removed; `{command}` shows it")
        if self.kept_in:
            sentences.append(f"To get yours back: paperpane add {shlex.quote(str(self.kept_in))}")
        return ". ".join(sentences)

    def _as_line(self, replaced: Replaced) -> dict[str, Any]:
        rows = replaced.rows
        line = _without_marks(replaced.line)
        if NOTE in rows:
            line["note"] = rows[NOTE].value
        tags = [name for name in rows if name.startswith(TAG_PREFIX)]
        line["tags"] = [name.removeprefix(TAG_PREFIX) for name in tags]
        line["paperpane"] = {
            **_without_marks(replaced.line["paperpane"]),
            **stamps(rows, None, tuple(sorted(self.projects))),
            "format": FORMAT,
        }
        return line


def _without_marks(members: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in members.items() if name not in _ABOUT_MARKS}

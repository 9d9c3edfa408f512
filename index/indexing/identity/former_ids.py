"""The ids that papers have had and no version has now. Scripts and notes still hold them."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from index.disk.json_file import JsonFile
from index.errors import Problem
from index.marks.store import MarkStore


class FormerIds:
    """Nothing fails for want of them: a file that cannot be used holds none."""

    def __init__(self, data: Path, marks: MarkStore) -> None:
        self._file = JsonFile(data / "former-ids.json", 1, _parsed, cure="delete it")
        self._marks = marks

    def remember(self, heirs: Mapping[str, str]) -> None:
        """Each dropped id, with the one that its paper has now."""
        if not heirs:
            return
        with suppress(Problem), self._file.locked():
            known = {id: heirs.get(heir, heir) for id, heir in self._heirs().items()} | dict(heirs)
            self._file.write({"heirs": {id: heir for id, heir in known.items() if id != heir}})

    def later_ids(self, prefix: str) -> set[str]:
        """Every id of the papers that once had one that starts so."""
        aliases = self._marks.aliases()
        ids = {heir for id, heir in self._heirs().items() if id.startswith(prefix)}
        ids.update(id for pair in aliases.items() for id in pair if id.startswith(prefix))
        return with_linked_ids(ids, aliases)

    def by_heir(self) -> dict[str, list[str]]:
        """Each id, with those that its paper had before."""
        found: dict[str, list[str]] = {}
        for id, heir in self._heirs().items():
            found.setdefault(heir, []).append(id)
        for alias, first_id in self._marks.aliases().items():
            found.setdefault(alias, []).append(first_id)
        return found

    def _heirs(self) -> dict[str, str]:
        with suppress(Problem):
            return self._file.read() or {}
        return {}


def with_linked_ids(ids: Collection[str], aliases: Mapping[str, str]) -> set[str]:
    """These, and all that share their marks."""
    owners = {aliases.get(id, id) for id in ids}
    return owners | {alias for alias, owner in aliases.items() if owner in owners}


def _parsed(content: Any) -> dict[str, str]:
    return {id: str(heir) for id, heir in dict(content["heirs"]).items()}

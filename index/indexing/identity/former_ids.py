"""The ids that papers have had and no version has now. Scripts and notes still hold them."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from index.disk.json_file import JsonFile
from index.errors import Problem
from index.model.ids import DEFAULT_KEY
from index.state.store import MarkStore


class Heir(NamedTuple):
    """The paper that a dropped id now names."""

    id: str
    default_key: str  # that it had before
    is_by_trade: bool  # Its text is the same, so the dropped id may return, or pass to another.


class _Known(NamedTuple):
    heirs: dict[str, str]  # by former id
    keys: dict[str, str]  # by heir


class FormerIds:
    """Nothing fails for want of them: a file that cannot be used holds none."""

    def __init__(self, data: Path, marks: MarkStore) -> None:
        self._file = JsonFile(data / "former-ids.json", 1, _parsed, cure="delete it")
        self._marks = marks

    def remember(self, heirs: Mapping[str, Heir]) -> None:
        """By dropped id."""
        if not heirs:
            return
        with suppress(Problem), self._file.locked():
            known = self._known()
            moved = {id: heir.id for id, heir in heirs.items()}
            later = {id: moved.get(heir, heir) for id, heir in known.heirs.items()} | moved
            for id, heir in heirs.items():
                if not heir.is_by_trade:
                    known.keys.setdefault(heir.id, known.keys.pop(id, heir.default_key))
            later = {id: heir for id, heir in later.items() if id != heir}
            self._file.write({"heirs": later, "keys": known.keys})

    def default_keys(self) -> dict[str, str]:
        """By id, for the papers that have lost a version: the key that each had before."""
        return self._known().keys

    def later_ids(self, prefix: str) -> set[str]:
        """Every id of the papers that once had one that starts so."""
        aliases = self._marks.aliases()
        ids = {heir for id, heir in self._known().heirs.items() if id.startswith(prefix)}
        ids.update(id for pair in aliases.items() for id in pair if id.startswith(prefix))
        return with_linked_ids(ids, aliases)

    def by_heir(self) -> dict[str, list[str]]:
        """Each id, with those that its paper had before."""
        found: dict[str, list[str]] = {}
        for id, heir in self._known().heirs.items():
            found.setdefault(heir, []).append(id)
        for alias, first_id in self._marks.aliases().items():
            found.setdefault(alias, []).append(first_id)
        return found

    def _known(self) -> _Known:
        with suppress(Problem):
            return self._file.read() or _Known({}, {})
        return _Known({}, {})


def with_linked_ids(ids: Collection[str], aliases: Mapping[str, str]) -> set[str]:
    """These, and all that share their marks."""
    owners = {aliases.get(id, id) for id in ids}
    return owners | {alias for alias, owner in aliases.items() if owner in owners}


def _parsed(content: Any) -> _Known:
    heirs = {id: str(heir) for id, heir in dict(content["heirs"]).items()}
    keys = {id: key for id, key in dict(content["keys"]).items() if DEFAULT_KEY.fullmatch(key)}
    return _Known(heirs, keys)

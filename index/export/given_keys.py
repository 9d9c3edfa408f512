"""The keys that `cite` has given. A manuscript holds them, so a paper keeps its own for good."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from index.disk.json_file import JsonFile
from index.errors import Problem
from index.export.key_choices import SAFE_KEY, key_choices
from index.model import Paper


class KnownIds(NamedTuple):
    earlier: Mapping[str, Sequence[str]]  # each id, with those that its paper had before
    former_keys: Mapping[str, str]  # by id, the default key of a version that its paper has lost
    in_library: Callable[[Iterable[str]], set[str]]  # picks those that still name a paper


def keys_file(data: Path) -> JsonFile[dict[str, str]]:
    """By paper id."""
    cure = "mend it, or delete it and check your manuscripts' keys"
    return JsonFile(data / "citation-keys.json", 1, _parsed, cure)


def give_keys(
    papers: Sequence[Paper], data: Path, ids: KnownIds, warnings: list[str]
) -> dict[str, str]:
    """By paper id."""
    file = keys_file(data)
    given = file.read() or {}
    keys = _keys_for(papers, given, ids)
    if keys.items() <= given.items():
        return keys
    try:
        with file.locked():
            given = file.read() or {}  # Another export may have come between.
            keys = _keys_for(papers, given, ids)
            file.write({"keys": given | keys})
    except Problem as problem:
        warnings.append(f"The keys are not remembered, and so may change: {problem}")
    return keys


def _keys_for(papers: Sequence[Paper], given: Mapping[str, str], ids: KnownIds) -> dict[str, str]:
    keys = _earlier_keys(papers, given, ids)
    # BibTeX takes keys that differ only in case for the same.
    taken = {key.lower() for key in keys.values()}
    taken.update(given[id].lower() for id in ids.in_library(given))
    # A source's own key has the first claim, and the order of the list has no say.
    for paper in sorted(papers, key=lambda paper: (not paper.source_key, paper.id)):
        if paper.id not in keys:
            keys[paper.id] = next(key for key in key_choices(paper) if key.lower() not in taken)
            taken.add(keys[paper.id].lower())
    return keys


def _earlier_keys(
    papers: Sequence[Paper], given: Mapping[str, str], ids: KnownIds
) -> dict[str, str]:
    """Where a paper has had several keys, or a key several papers, the oldest grant stands."""
    holders: dict[str, str] = {}
    for paper in papers:
        for id in paper.ids:
            holders |= dict.fromkeys([id, *ids.earlier.get(id, ())], paper.id)
    holders |= {paper.id: paper.id for paper in papers}
    keys: dict[str, str] = {}
    taken = set()
    for id, key in given.items():
        if id in holders and holders[id] not in keys and key.lower() not in taken:
            keys[holders[id]] = key
            taken.add(key.lower())
    return keys


def _parsed(content: Any) -> dict[str, str]:
    keys = dict(content["keys"])
    if not all(map(SAFE_KEY.fullmatch, keys.values())):
        raise ValueError
    return keys

"""The ids and default BibTeX keys of a family's works: those that their versions had alone."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from index.indexing.joining.works import Work
from index.indexing.parts import Part
from index.model import Edition
from index.model.ids import default_key
from index.text.safe import safe_line

NO_VENUE = "Unknown"

SourceOrder = Callable[[Part], tuple[int, int]]


class NamedWork(NamedTuple):
    parts: list[Part]  # in source order
    ids: list[str]  # of each part
    keys: list[str]  # of each version, in source order; none for a lone record with its plain id
    versions: Work


def named(works: list[Work], source_order: SourceOrder) -> list[NamedWork]:
    """A bare title's records have its plain id, unless they are in several works."""
    if len(works) == 1 and len(works[0]) == 1 and len(works[0][0].parts) == 1:
        [[version]] = works
        return [NamedWork(version.parts, [version.key], [], [version])]

    bare: dict[str, list[Part]] = defaultdict(list)
    holders: dict[str, set[int]] = defaultdict(set)
    for number, work in enumerate(works):
        for version in work:
            if version.is_bare:
                bare[version.key] += version.parts
                holders[version.key].add(number)
    for parts in bare.values():
        parts.sort(key=source_order)

    found = []
    for work in works:
        labelled = []
        for version in work:
            has_plain_id = version.is_bare and len(holders[version.key]) == 1
            labelled += [
                (part, version.key if has_plain_id else version.id) for part in version.parts
            ]
        labelled.sort(key=lambda pair: source_order(pair[0]))
        parts = [part for part, _ in labelled]
        ids = [id for _, id in labelled]
        found.append(NamedWork(parts, ids, _keys(labelled, bare), work))
    return found


def _keys(labelled: list[tuple[Part, str]], bare: dict[str, list[Part]]) -> list[str]:
    """Of works that share a bare title, the first has the key that the title's plain id gives."""
    keys: dict[str, str] = {}
    for part, id in labelled:
        if id in keys:
            continue
        if part.key in bare and bare[part.key][0] is part:
            keys[id] = default_key(part.key, _first_edition(bare[part.key]))
        else:
            keys[id] = default_key(id, _first_edition([own for own, its in labelled if its == id]))
    return list(keys.values())


def _first_edition(parts: list[Part]) -> Edition:
    """That of the first record with a year. It is the recipe of the keys, so it cannot change."""
    dated = [part.record for part in parts if part.record.venue and part.record.year]
    record = dated[0] if dated else parts[0].record
    return Edition(safe_line(record.venue) or NO_VENUE, record.year)

"""Sorts records into versions, linked versions into families, and families into named works."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import combinations, product
from typing import NamedTuple

from index.identity.evidence import Evidence, comparable_title, forget_names_of_volumes
from index.identity.exact_ids import exact_id
from index.identity.groups import Groups
from index.identity.links import holders_of_shared, links_of, title_essence
from index.identity.matcher import CLEAR_LEAD, Distance, Verdict, contradict, distance
from index.indexing.parts import Part
from index.model import Edition, Record
from index.model.ids import default_key, essence, short_hash
from index.text.safe import safe_line
from index.text.terms.addresses import names_of

NO_VENUE = "Unknown"


class Version:
    """The records that have one id: those of one abstract, or of one bare title."""

    def __init__(self, id: str, parts: list[Part]) -> None:
        """The parts have one key, and are in source order."""
        self.id = id
        self.parts = parts
        self.key = parts[0].key
        self.is_bare = not parts[0].record.abstract
        self.links = {link for part in parts for link in links_of(part.record)}
        self.look_alikes: set[str] = set()  # exact ids

    @cached_property
    def exact_id(self) -> str:
        titled = next((part for part in self.parts if part.record.title), self.parts[0])
        return exact_id(titled.record, self.key)

    @property
    def is_copied(self) -> bool:
        return all(part.record.copied_at for part in self.parts)

    @cached_property
    def evidence(self) -> Evidence:
        files = frozenset(part.source for part in self.parts)
        return Evidence([part.record for part in self.parts], files)


Work = list[Version]
_Matches = dict[Version, dict[Version, float]]  # each one's matches, and the doubt of each


class NamedWork(NamedTuple):
    parts: list[Part]  # in source order
    ids: list[str]  # of each part
    keys: list[str]  # of each version, in source order; none for a lone record with its plain id
    versions: Work


def families_of(parts: Sequence[Part]) -> list[list[Version]]:
    """The parts are in source order."""
    by_key = defaultdict(list)
    for part in parts:
        by_key[part.key].append(part)
    of_one_key = [_versions_of(key, own) for key, own in by_key.items()]
    links = {version: version.links for versions in of_one_key for version in versions}
    families = Groups(links)
    for versions in [*of_one_key, *holders_of_shared(links)]:
        if len(versions) > 1:
            families.join(versions)
    return families.all()


def _versions_of(key: str, parts: list[Part]) -> list[Version]:
    """Where records with one key may be different works, the ids also hash what sets them apart."""
    if len(parts) == 1:
        return [Version(key, parts)]
    if any(part.record.abstract for part in parts):
        return _of_one_abstract(key, parts)
    alike = defaultdict(list)
    for part in parts:
        alike[_what_sets_apart(part.record)].append(part)
    return [Version(short_hash(key + difference), own) for difference, own in alike.items()]


def _what_sets_apart(record: Record) -> str:
    venue = "" if record.is_venue_guessed else record.venue  # A file may be renamed.
    names = [name.name for name in names_of(record) if name.is_exact]
    place = f"{venue} {record.year} {record.volume} {record.issue} {record.pages}"
    return essence(f"{record.authors[:1]} {place} {names}") + comparable_title(record.title or "")


def _of_one_abstract(key: str, parts: list[Part]) -> list[Version]:
    """The first source's title keeps the plain id, and with it the untitled records."""
    by_title = defaultdict(list)
    for part in parts:
        if part.record.title:
            by_title[title_essence(part.record.title)].append(part)
    if len(by_title) < 2:
        return [Version(key, parts)]
    leading = by_title.pop(_leading_title(by_title))
    first = Version(key, [part for part in parts if part in leading or not part.record.title])
    return [first, *(Version(short_hash(key + title), own) for title, own in by_title.items())]


def _leading_title(by_title: dict[str, list[Part]]) -> str:
    """Within the first file it goes by the alphabet, so that reordering the file changes no id."""
    sources = {title: parts[0].source for title, parts in by_title.items()}
    first_source = next(iter(sources.values()))
    return min(title for title, source in sources.items() if source == first_source)


def works_of(family: list[Version]) -> list[Work]:
    """Also tells each version of its look-alikes in the other works."""
    if len(family) == 1:
        return [family]
    forget_names_of_volumes([version.evidence for version in family])
    distances = _distances(family)
    works = Groups(family)
    matches: _Matches = defaultdict(dict)
    for (one, other), found in distances.items():
        if found.verdict is Verdict.ONE_NAME:
            works.join([one, other])
        if found.is_one_work:
            matches[one][other] = matches[other][one] = found.doubt
    for one, other in _closest_first(matches):
        if _may_join(one, other, works, matches):
            works.join([one, other])
    for (one, other), found in distances.items():
        is_close = found.verdict < Verdict.TWO_WORKS and works.of(one) is not works.of(other)
        if is_close and _stand_side_by_side(one, other):
            one.look_alikes.add(other.exact_id)
            other.look_alikes.add(one.exact_id)
    return works.all()


def _stand_side_by_side(one: Version, other: Version) -> bool:
    """Whether having both shows that neither is a revision of the other."""
    if one.is_copied != other.is_copied:
        return False
    are_titled = one.evidence.titles and other.evidence.titles
    return bool(are_titled or one.evidence.files & other.evidence.files)


def _distances(family: list[Version]) -> dict[tuple[Version, Version], Distance]:
    """Of the pairs that share a link."""
    pairs: set[tuple[Version, Version]] = set()
    for holders in holders_of_shared({version: version.links for version in family}):
        pairs.update(combinations(sorted(holders, key=lambda version: version.id), 2))
    return {(one, other): distance(one.evidence, other.evidence) for one, other in pairs}


def _closest_first(matches: _Matches) -> list[tuple[Version, Version]]:
    pairs = [(one, other) for one in matches for other in matches[one] if one.id < other.id]
    return sorted(pairs, key=lambda pair: (matches[pair[0]][pair[1]], pair[0].id, pair[1].id))


def _may_join(one: Version, other: Version, works: Groups[Version], matches: _Matches) -> bool:
    ours = works.of(one)
    theirs = works.of(other)
    if ours is theirs:
        return False
    if _has_a_rival(one, other, works, matches) or _has_a_rival(other, one, works, matches):
        return False
    is_by_an_untitled = not (one.evidence.titles and other.evidence.titles)
    if is_by_an_untitled and _has_a_title(ours) and _has_a_title(theirs):
        return False
    return not any(contradict(a.evidence, b.evidence) for a, b in product(ours, theirs))


def _has_a_rival(one: Version, match: Version, works: Groups[Version], matches: _Matches) -> bool:
    """Whether `one` is about as close to another work. It then cannot be told whose it is."""
    most = matches[one][match] + CLEAR_LEAD
    accounted_for = {*works.of(one), *works.of(match), *matches[match]}
    return any(
        doubt < most and rival not in accounted_for and _differs(rival, match)
        for rival, doubt in matches[one].items()
    )


def _differs(rival: Version, match: Version) -> bool:
    """A bare title and an untitled abstract have nothing to match by, and yet may be one work."""
    have_titles = bool(rival.evidence.titles and match.evidence.titles)
    have_abstracts = not rival.is_bare and not match.is_bare
    return have_abstracts or (have_titles and contradict(rival.evidence, match.evidence))


def _has_a_title(work: Work) -> bool:
    return any(version.evidence.titles for version in work)


def named(works: list[Work], source_order: Callable[[Part], tuple[int, int]]) -> list[NamedWork]:
    """Gives a family's works the ids and default BibTeX keys that their versions had alone.

    A bare title's records have its plain id, unless they are in several works.
    """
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

"""Sorts records into families, and the versions of each family into works."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations, product

from index.identity.evidence import forget_names_of_volumes
from index.identity.groups import Groups
from index.identity.links import holders_of_shared
from index.identity.matcher import CLEAR_LEAD, Distance, Verdict, contradict, distance
from index.indexing.joining.versions import Version, versions_of
from index.indexing.parts import Part

Work = list[Version]
_Matches = dict[Version, dict[Version, float]]  # each one's matches, and the doubt of each


def families_of(parts: Sequence[Part]) -> list[list[Version]]:
    """The parts are in source order."""
    by_key = defaultdict(list)
    for part in parts:
        by_key[part.key].append(part)
    of_one_key = [versions_of(key, own) for key, own in by_key.items()]
    links = {version: version.links for versions in of_one_key for version in versions}
    families = Groups(links)
    for versions in [*of_one_key, *holders_of_shared(links)]:
        if len(versions) > 1:
            families.join(versions)
    return families.all()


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

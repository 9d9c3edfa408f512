"""The keys of a manuscript and its bibliographies: undefined, unused, or two for one work."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations

from index.citing.reference import Reference
from index.drafts.latex import Manuscript
from index.identity.groups import Groups
from index.identity.links import holders_of_shared, links_of
from index.identity.matcher import distance
from index.model.citing import BrokenEntry, Mention

EVERY_KEY = "*"  # as in `\nocite{*}`


def undefined_keys(manuscripts: Sequence[Manuscript], defined: set[str]) -> list[Mention]:
    """Each where it is first cited. BibTeX minds no case, so `defined` is in lower case."""
    first: dict[str, Mention] = {}
    for manuscript in manuscripts:
        for citation in manuscript.citations:
            if citation.key.lower() not in defined and citation.key not in manuscript.own_keys:
                first.setdefault(citation.key, citation)
    first.pop(EVERY_KEY, None)
    return list(first.values())


def cited_among(
    references: Sequence[Reference], manuscripts: Sequence[Manuscript]
) -> list[Reference]:
    """With the volumes that those entries refer to."""
    keys = {key.lower() for manuscript in manuscripts for key in manuscript.keys}
    if EVERY_KEY in keys:
        return list(references)

    def is_cited(reference: Reference) -> bool:
        return not keys.isdisjoint(map(str.lower, reference.keys))

    keys |= {each.block.fields.get("crossref", "").lower() for each in filter(is_cited, references)}
    return list(filter(is_cited, references))


def duplicates(papers: Mapping[Reference, str | None]) -> list[list[Reference]]:
    """By the library's id of the paper that each cites, or else by what the entries say."""
    works = Groups(papers)
    by_paper = defaultdict(list)
    for reference, id in papers.items():
        if id:
            by_paper[id].append(reference)
    for references in by_paper.values():
        works.join(references)
    links = {reference: set(links_of(reference.record)) for reference in papers if reference.title}
    pairs = {pair for holders in holders_of_shared(links) for pair in combinations(holders, 2)}
    for one, other in pairs:
        if distance(one.evidence, other.evidence).is_one_work:
            works.join([one, other])
    places = {reference: place for place, reference in enumerate(papers)}
    return [sorted(group, key=places.__getitem__) for group in works.all() if len(group) > 1]


def repeated_keys(
    references: Sequence[Reference], same_works: Sequence[Sequence[Reference]]
) -> list[BrokenEntry]:
    """BibTeX would cite the first work in place of the second."""
    first: dict[str, Reference] = {}
    repeated = []
    for reference in references:
        holder = first.setdefault(reference.block.key.lower(), reference)
        is_a_copy = any(holder in group and reference in group for group in same_works)
        if holder is not reference and not is_a_copy:
            reason = f"another work has this key, at {holder.at.path.name}:{holder.at.line}"
            repeated.append(BrokenEntry(reference.at, reason))
    return repeated

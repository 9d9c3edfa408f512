"""Turns papers into the index's documents. With the merging, this is the work of an import."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from index.identity.standing import Standing, standing_of
from index.indexing.contents import schema
from index.indexing.contents.facets import edition_term
from index.indexing.contents.known_names import WELL_KNOWN, well_known_titles
from index.indexing.contents.meaning import paper_vectors
from index.indexing.contents.numbers import stored_numbers
from index.indexing.contents.papers import searchable_text
from index.indexing.merge import merged_paper
from index.indexing.parts import Part, packed_part
from index.indexing.works import families_of, named, works_of
from index.model import Paper
from index.model.ids import id_as_number
from index.store.bulk import write_segment
from index.store.codec import ArraySegment
from index.store.per_document import Document
from index.text.render.readable import render_line
from index.text.terms.acronyms import definition_terms
from index.text.terms.addresses import address_term, names_of
from index.text.terms.analysis import key_term, name_terms, title_term
from index.text.terms.people import author_text, person_terms

SHORTEST_MAIN_TITLE = 4  # words before a colon; fewer are often a topic


def build_segment(
    folder: Path, parts: Sequence[Part], paths: Mapping[int, str]
) -> list[ArraySegment]:
    """`paths` gives each source number its file, in source order."""
    ranks = {number: rank for rank, number in enumerate(paths)}

    def source_order(part: Part) -> tuple[int, int]:
        return ranks[part.source], part.position

    documents = []
    for family in families_of(sorted(parts, key=source_order)):
        family_key = min(version.key for version in family)
        for work in named(works_of(family), source_order):
            paper = merged_paper(work, paths[work.parts[0].source])
            links = {link for version in work.versions for link in version.links}
            documents.append(document(paper, work.parts, family_key, links))
    return segments_of(folder, documents)


def segments_of(folder: Path, documents: Sequence[Document]) -> list[ArraySegment]:
    """One, unless there are no documents."""
    if not documents:
        return []
    return [write_segment(folder, schema.SCHEMA, documents, {schema.TEXT: paper_vectors})]


def document(
    paper: Paper,
    parts: list[Part],
    family_key: str,
    links: Collection[int],
    *,
    has_arrived: bool = False,
) -> Document:
    """The parts are in source order."""
    other_titles = _other_titles(paper, parts)
    text = " . ".join([searchable_text(paper), *other_titles])
    addresses = {name for part in parts for name in names_of(part.record)}
    return Document(
        fields={
            schema.TEXT: text,
            schema.WORD: text,
            schema.TITLE: " . ".join([paper.title or paper.name or "", *other_titles]),
            schema.AUTHOR: author_text(paper.authors),
            schema.PERSON: person_terms(paper.authors),
            schema.FIRST_AUTHOR: person_terms(paper.authors[:1]),
            schema.ADDRESS: [address_term(*name) for name in addresses],
            schema.NAME: _names(paper, other_titles, parts),
            schema.ACRONYM: definition_terms(paper.text),
            schema.EDITION: [edition_term(paper.edition)],
            schema.OTHER_EDITION: list(map(edition_term, paper.other_editions)),
            schema.TRACK: [paper.track] if paper.track else [],
            schema.AREA: [paper.area] if paper.area else [],
            schema.HAS: _what_it_has(paper),
            schema.LISTED: _listed(parts),
            schema.PART: [part.term for part in parts],
        },
        columns={
            "id": id_as_number(paper.id),
            "exact_id": id_as_number(paper.exact_id),
            "copied_at": paper.copied_at,
            "has_arrived": has_arrived,
            "family": id_as_number(family_key),
            "source": parts[0].source,
            "position": parts[0].position,
            **stored_numbers(paper),
        },
        stored={
            "paper": paper.packed(),
            "parts": [packed_part(part, paper) for part in parts],
        },
        lists={
            "other_ids": list(map(id_as_number, paper.other_ids)),
            "other_exact_ids": list(map(id_as_number, paper.exact_ids[1:])),
            "keys": list({id_as_number(part.key) for part in parts}),
            "links": list(links),
        },
        label=paper.headline,
    )


def _other_titles(paper: Paper, parts: list[Part]) -> list[str]:
    """A paper is still found by a title that it has lost."""
    if not paper.other_ids:
        return []
    titles = {render_line(part.record.title) for part in parts if part.record.title}
    own = title_term(paper.title or "")
    return sorted(title for title in titles if title_term(title) != own)


def _names(paper: Paper, other_titles: list[str], parts: list[Part]) -> list[str]:
    """What a user might call it: its method's name, its key, its title or that up to a colon."""
    terms = [*name_terms(paper.name or ""), *map(title_term, other_titles)]
    terms += {key_term(part.record.source_key) for part in parts if part.record.source_key}
    if paper.title:
        terms.append(title_term(paper.title))
        main_title, colon, _ = paper.title.partition(":")
        if colon and len(main_title.split()) >= SHORTEST_MAIN_TITLE:
            terms.append(title_term(main_title))
    return terms if well_known_titles().isdisjoint(terms) else [*terms, WELL_KNOWN]


def _listed(parts: list[Part]) -> list[str]:
    terms = set()
    for part in parts:
        record = part.record
        is_second_hand = record.is_from_bibliography or record.copied_at
        if record.title and not is_second_hand and standing_of(record) is Standing.PUBLISHED:
            terms.add(schema.part_prefix(part.source) + edition_term(record.edition))
    return list(terms)


def _what_it_has(paper: Paper) -> list[str]:
    """The values of `has:` that find it."""
    has = {
        "code": paper.code,
        "pdf": paper.pdf,
        "link": paper.all_links,
        "title": paper.title,
        "abstract": paper.raw,
        "session": paper.sessions,
    }
    return [name for name, present in has.items() if present]

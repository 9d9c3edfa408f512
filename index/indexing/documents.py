"""Turns papers into the index's documents. With the merging, this is the work of an import."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from index.indexing.identity.merge import merged_paper, parts_by_id
from index.indexing.parts import Family, Part, packed_part
from index.model import Paper
from index.model.ids import essence, id_as_number, short_hash
from index.search import schema
from index.search.addresses import paper_address_terms
from index.search.analysis import name_terms, title_term
from index.search.facets import edition_term
from index.search.meaning.vectors import paper_vectors
from index.search.papers import packed, searchable_text
from index.search.people import author_text, person_terms
from index.search.query.acronyms import definition_terms
from index.store.bulk import Document, Embedding, write_segment
from index.store.codec import ArraySegment

SHORTEST_MAIN_TITLE = 4  # words before a colon; fewer are often a topic
OPENING_LENGTH = 50  # letters and digits by which two versions of an abstract find each other

_CODE_HOST = re.compile(
    r"github\.|gitlab\.|bitbucket\.|codeberg\.|4open\.science|huggingface\.co|gitee\.",
    re.IGNORECASE,
)


def build_segment(
    folder: Path, families: Sequence[Family], paths: Mapping[int, str]
) -> ArraySegment | None:
    """`paths` gives each source number its file, in source order."""
    ranks = {number: rank for rank, number in enumerate(paths)}

    def precedence(part: Part) -> tuple[bool, int, int]:
        return part.is_borrowed, ranks[part.source], part.position

    documents = []
    for family in families:
        family.parts.sort(key=precedence)
        for id, parts in parts_by_id(family).items():
            records = [part.record for part in parts]
            paper = merged_paper(id, records, paths[parts[0].source])
            documents.append(document(paper, family.key, parts))
    return segment_of(folder, documents)


def segment_of(folder: Path, documents: Sequence[Document]) -> ArraySegment | None:
    if not documents:
        return None
    return write_segment(folder, schema.SCHEMA, documents, Embedding(schema.TEXT, paper_vectors))


def document(paper: Paper, key: str, parts: list[Part]) -> Document:
    text = searchable_text(paper)
    lead = parts[0]
    return Document(
        fields={
            schema.TEXT: text,
            schema.WORD: text,
            schema.TITLE: paper.title or paper.name or "",
            schema.AUTHOR: author_text(paper.authors),
            schema.PERSON: person_terms(paper.authors),
            schema.FIRST_AUTHOR: person_terms(paper.authors[:1]),
            schema.ADDRESS: paper_address_terms(paper),
            schema.NAME: _names(paper),
            schema.ACRONYM: definition_terms(paper.text),
            schema.EDITION: [edition_term(paper.edition)],
            schema.TRACK: [paper.track] if paper.track else [],
            schema.HAS: _what_it_has(paper),
            schema.PART: [part.term for part in parts],
        },
        columns={
            "id": id_as_number(paper.id),
            "key": id_as_number(key),
            "opening": _opening_hash(paper.text),
            "titled": paper.title is not None,
            "source": lead.source,
            "position": lead.position,
        },
        stored={
            "paper": packed(paper),
            "parts": [packed_part(part, paper.raw) for part in parts],
        },
    )


def _names(paper: Paper) -> list[str]:
    """What a user might call the paper: its method's name, its title, and that up to a colon."""
    terms = list(name_terms(paper.name or ""))
    if paper.title:
        terms.append(title_term(paper.title))
        main_title, colon, _ = paper.title.partition(":")
        if colon and len(main_title.split()) >= SHORTEST_MAIN_TITLE:
            terms.append(title_term(main_title))
    return terms


def _what_it_has(paper: Paper) -> list[str]:
    """The values of `has:` that find it."""
    has = {
        "code": any(_CODE_HOST.search(link) for link in paper.links),
        "link": paper.links or paper.url,
        "title": paper.title,
        "abstract": paper.raw,
    }
    return [name for name, present in has.items() if present]


def _opening_hash(text: str) -> int:
    enough_text = text[: OPENING_LENGTH * 3]
    opening = essence(enough_text)[:OPENING_LENGTH]
    return id_as_number(short_hash(opening))

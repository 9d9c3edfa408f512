"""Plain words that ask for certain papers, by their address or their authors, not for a subject."""

from collections.abc import Sequence

from whoosh import query as q

from index.search.analysis import words
from index.search.query.addressed import addressed_papers, are_only_addresses, is_address
from index.search.query.filters import edition_queries
from index.search.query.literals import literal_query
from index.search.query.neighbours import word_queries
from index.search.query.queries import Requirements
from index.search.query.reference import Reference, year_digits
from index.search.query.side import QuerySide
from index.search.query.tree import Leaf


def look_up(leaves: Sequence[Leaf], side: QuerySide) -> Requirements | None:
    """None where the words are just words."""
    if not leaves:
        return None
    if addressed := addressed_papers(leaves, side.lexicon.papers):
        side.notes.append("found by its address or id")
        return Requirements(words=[], conditions=[addressed], exclusions=[])
    if are_only_addresses(leaves):
        # It is never corrected: the paper next to the one that was asked for is no answer.
        side.notes.append("no paper has this address or id, so it was looked for in the abstracts")
        mentions = [literal_query(leaf, side) for leaf in filter(is_address, leaves)]
        return Requirements(words=[], conditions=[q.Or(mentions)], exclusions=[])
    if side.is_wanted:
        for reference in side.lexicon.references.readings(leaves):
            if _fits_a_paper(reference, side.for_a_trial()):
                return _requirements(reference, side)
    return None


def _fits_a_paper(reference: Reference, side: QuerySide) -> bool:
    evaluator = side.lexicon.evaluator
    required = [_referred_to(reference)]
    for name in reference.names:
        if name.is_also_a_subject:
            required.append(name.author.papers_as_first())
    if not len(evaluator.search(q.And(required)).docs):
        return False
    required += word_queries(reference.subject, side)
    return len(evaluator.search(q.And(required)).docs) > 0


def _requirements(reference: Reference, side: QuerySide) -> Requirements:
    referred_to = _referred_to(reference)
    side.terms.referred_to.append(referred_to)
    for name in reference.names:
        side.terms.names_a_person = True
        side.terms.first_authors.append(q.And([referred_to, name.author.papers_as_first()]))
    side.terms.is_bare_citation = reference.is_bare_citation
    for written in reference.written_names:
        side.highlights.exact.update(words(_joined(written).text))
    side.notes += _notes(reference)

    either = q.Or([referred_to, _mentioning(reference, side.for_a_trial())])
    words_of_subject = word_queries(reference.subject, side)
    return Requirements(words_of_subject, [q.ConstantScoreQuery(either)], exclusions=[])


def _referred_to(reference: Reference) -> q.Query:
    required = [name.author.papers() for name in reference.names]
    when = reference.when
    if when.year or when.venue:
        required.append(q.Or(edition_queries(when.editions)))
    return q.ConstantScoreQuery(q.And(required))


def _mentioning(reference: Reference, side: QuerySide) -> q.Query:
    """The papers that have the same words in their text, as one that cites the paper has."""
    mentioned = [_joined(written) for written in reference.written_names]
    year, venue, *_ = reference.when
    if year:
        mentioned.append(year._replace(text=year_digits(year)))
    if venue:
        mentioned.append(venue)
    return q.And([literal_query(leaf._replace(quoted=True), side) for leaf in mentioned])


def _joined(leaves: Sequence[Leaf]) -> Leaf:
    return leaves[-1]._replace(text=" ".join(leaf.text for leaf in leaves))


def _notes(reference: Reference) -> list[str]:
    notes = []
    names = [_joined(written).text.rstrip(",") for written in reference.written_names]
    if names:
        notes.append(f"{', '.join(names)}: {'authors' if len(names) > 1 else 'an author'}")
    when = reference.when
    if when.venue:
        notes.append(f"{when.venue.text.rstrip(',.')}: a venue")
    if when.year:
        year = when.year.text.rstrip(",.")
        meaning = "none in that year, so those next to it" if when.is_a_year_off else "a year"
        notes.append(f"{year}: {meaning}")
    return notes

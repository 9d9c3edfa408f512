"""The papers that a reference means: its authors' own, then guesses, then those that cite them."""

from collections.abc import Sequence

from whoosh import query as q

from index.indexing.contents.known_names import rows_for
from index.indexing.contents.schema import AUTHOR, WORD
from index.search.query.editions import editions_of_year
from index.search.query.filters import edition_queries
from index.search.query.literals import literal_query
from index.search.query.neighbours import word_queries
from index.search.query.queries import Requirements
from index.search.query.reference import MOST_WORDS, Reference, year_digits
from index.search.query.side import QuerySide
from index.search.query.tree import Leaf
from index.search.query.typos import correction
from index.text.terms.analysis import closed_up, words

MOST_GUESSES = 20  # papers


def referred_papers(leaves: Sequence[Leaf], side: QuerySide) -> Requirements | None:
    """A misspelt surname is still an author."""
    if len(leaves) > MOST_WORDS:
        return None
    for place, leaf in enumerate(leaves):
        if surname := _surname_meant(leaf, side):
            corrected = [*leaves[:place], Leaf(surname), *leaves[place + 1 :]]
            trial = side.for_a_trial()
            if _as_they_stand(corrected, trial) and trial.terms.names_a_person:
                side.notes.append(f"corrected {leaf.text} to {surname}")
                return _as_they_stand(corrected, side)
    return _as_they_stand(leaves, side)


def _surname_meant(leaf: Leaf, side: QuerySide) -> str | None:
    """For a word that the library lacks, and that is no likelier a slip for a subject."""
    word = closed_up(leaf.text)
    snapshot = side.lexicon.papers.snapshot
    if side.vocabulary.knows(word) or rows_for(word):
        return None
    if side.vocabulary.completions(word) or snapshot.terms(AUTHOR, word, most=1):
        return None
    name = correction(word, snapshot, AUTHOR)
    subject = side.vocabulary.correction(word)
    if name is None or subject is None or subject == name:
        return name
    return name if snapshot.frequency(AUTHOR, name) >= snapshot.frequency(WORD, subject) else None


def _as_they_stand(leaves: Sequence[Leaf], side: QuerySide) -> Requirements | None:
    readings = list(side.lexicon.references.readings(leaves))
    trial = side.for_a_trial()
    fitting = next((each for each in readings if _fits_a_paper(each, trial)), None)
    if fitting and fitting.names:
        exact = next(each for each in readings if each.names == fitting.names)
        guessed = None if _is_led_by_its_author(fitting, trial) else _guesses(exact, trial)
        return _requirements(fitting, guessed, side)
    if readings and (guessed := _guesses(readings[0], trial)):
        return _requirements(readings[0], guessed, side)
    return _requirements(fitting, None, side) if fitting else None


def _count(required: list[q.Query], side: QuerySide) -> int:
    return len(side.lexicon.evaluator.search(q.And(required)).docs)


def _fits_a_paper(reference: Reference, side: QuerySide) -> bool:
    required = [_referred_to(reference)]
    for name in reference.names:
        if name.is_also_a_subject:
            required.append(name.author.papers_as_first())
    if not _count(required, side):  # Spares planning the subject.
        return False
    return _count(required + word_queries(reference.subject, side), side) > 0


def _is_led_by_its_author(reference: Reference, side: QuerySide) -> bool:
    """Whether some paper fits it and has one of its names first."""
    led = q.Or([name.author.papers_as_first() for name in reference.names])
    return _count([_referred_to(reference), led, *word_queries(reference.subject, side)], side) > 0


def _guesses(reference: Reference, side: QuerySide) -> q.Query | None:
    """A few papers that the author leads, and that miss only the subject or the year."""
    if not reference.names or reference.names[0].is_also_a_subject:
        return None
    required = [reference.names[0].author.papers_as_first()]
    year = reference.when.year
    if _may_be_a_later_name(reference, side):
        required.append(_referred_to(reference))
    elif year and not reference.subject and _count([_mentioning(reference, side)], side):
        # BERT is cited as `devlin 2018`, the year of its preprint.
        editions = side.lexicon.papers.facets.editions
        next_year = editions_of_year(str(int(year_digits(year)) + 1), editions)
        required.append(q.Or(edition_queries(next_year)))
    else:
        return None
    is_few = 0 < _count(required, side) <= MOST_GUESSES
    return q.ConstantScoreQuery(q.And(required)) if is_few else None


def _may_be_a_later_name(reference: Reference, side: QuerySide) -> bool:
    """Of the subject. ResNet's own abstract does not say `resnet`."""
    if len(reference.subject) != 1:
        return False
    word = closed_up(reference.subject[0].text)
    usage = side.lexicon.usage
    return usage.is_in_titles(word) and bool(reference.when.year or not usage.is_ordinary(word))


def _requirements(reference: Reference, guessed: q.Query | None, side: QuerySide) -> Requirements:
    referred_to = _referred_to(reference)
    mentioning = _mentioning(reference, side.for_a_trial())
    subject = word_queries(reference.subject, side)
    either = q.ConstantScoreQuery(q.Or([referred_to, mentioning]))
    for written in reference.written_names:
        side.highlights.exact.update(words(_joined(written).text))
    side.notes += _notes(reference)

    terms = side.terms
    terms.names_a_person |= bool(reference.names)
    if guessed is not None:
        is_a_year_off = reference.when.is_a_year_off  # Then those that fit are guesses too.
        terms.referred_to.append(guessed if is_a_year_off else q.Or([referred_to, guessed]))
        terms.witnesses = q.And(subject) if subject else mentioning
        found = q.Or([q.And([either, *subject]), guessed])
        return Requirements(words=[], conditions=[found], exclusions=[])
    terms.referred_to.append(referred_to)
    for name in reference.names:
        terms.first_authors.append(q.And([referred_to, name.author.papers_as_first()]))
    if reference.is_bare_citation:
        terms.witnesses = q.AndNot(mentioning, referred_to)
    return Requirements(subject, conditions=[either], exclusions=[])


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
        meaning = "a year, give or take one" if when.is_a_year_off else "a year"
        notes.append(f"{when.year.text.rstrip(',.')}: {meaning}")
    return notes

"""Plain words as people refer to a paper: by its authors, a year and a venue, in any order.

They find the authors' own papers, then a few guesses, then the papers that cite them.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from whoosh import query as q

from index.indexing.contents.known_names import rows_for
from index.search.query.editions import edition_queries, editions_of_year
from index.search.query.lexicon import Lexicon
from index.search.query.literals import literal_query
from index.search.query.people import TERM_PAPERS, Name, NameFinder
from index.search.query.plain_words import word_queries
from index.search.query.reading import Reading, Requirements
from index.search.query.tree import Leaf
from index.text.patterns import lazy_pattern
from index.text.terms.analysis import closed_up, words

MOST_WORDS = 12
MOST_GUESSES = 20  # papers

_YEAR = lazy_pattern(r"(?:19|20)\d\d[a-z]?")  # also the 2020b of a citation
_YEAR_BEGUN = lazy_pattern(r"[12]|19\d?|20\d?")
_JOINED_TO_YEAR = lazy_pattern(  # as in a BibTeX key
    r"(?P<before>[^\W\d]+)\W*(?P<year>(?:19|20)\d\d)\W*(?:[a-z]|(?P<after>[^\W\d]{2,}))?\W*"
)
_ET_AL = frozenset({"et", "etal"})
_BETWEEN_NAMES = frozenset({"and", "by"})


class _Reference(NamedTuple):
    """One way of taking the words. Its parts are moved out of the subject one by one."""

    subject: list[Leaf]
    year: Leaf | None
    cited: int | None  # the place of the word before the year or `et al.`, until names are moved
    has_et_al: bool
    venue: Leaf | None = None
    names: Sequence[Name] = ()
    is_a_year_off: bool = False  # The years before and after are meant.


def by_reference(leaves: Sequence[Leaf], reading: Reading) -> Requirements | None:
    """None where the words are only a subject. A misspelt surname is still an author."""
    if len(leaves) > MOST_WORDS:
        return None
    lexicon = reading.lexicon
    for place, leaf in enumerate(leaves):
        word = closed_up(leaf.text)
        is_known = lexicon.knows(word) or rows_for(word)
        if not is_known and (surname := lexicon.surname_meant(word)):
            corrected = [*leaves[:place], Leaf(surname), *leaves[place + 1 :]]
            trial = reading.for_a_trial()
            if _as_they_stand(corrected, trial) and trial.names_a_person:
                reading.notes.append(f"corrected {leaf.text} to {surname}")
                return _as_they_stand(corrected, reading)
    return _as_they_stand(leaves, reading)


def _as_they_stand(leaves: Sequence[Leaf], reading: Reading) -> Requirements | None:
    references = list(_references(leaves, reading.lexicon))
    if not references:
        return None
    trial = reading.for_a_trial()
    fitting = next((each for each in references if _fits_a_paper(each, trial)), None)
    if fitting and fitting.names:
        exact = next(each for each in references if each.names == fitting.names)
        is_sure = _fits_a_paper(fitting, trial, as_first_author=True)
        return _requirements(fitting, None if is_sure else _guesses(exact, trial), reading)
    if guessed := _guesses(references[0], trial):
        return _requirements(references[0], guessed, reading)
    return _requirements(fitting, None, reading) if fitting else None


def _references(leaves: Sequence[Leaf], lexicon: Lexicon) -> Iterator[_Reference]:
    """The likeliest first."""
    if any(leaf.starred for leaf in leaves):
        return
    leaves = [part for leaf in leaves for part in _split_at_year(leaf, lexicon)]
    dated = _with_year(leaves)
    nameless = [*filter(None, [_with_venue(dated, lexicon)]), dated]
    named = [each for reference in nameless for each in _with_names(reference, lexicon)]
    yield from named
    # A preprint is cited by the year before its conference, and the other way round.
    for reference in named:
        if reference.year and not reference.names[0].is_also_a_subject:
            yield reference._replace(is_a_year_off=True)
    if not dated.has_et_al and not _is_year_of_a_subject(dated.year, leaves, lexicon):
        yield from (each for each in nameless if _means_an_edition(each, dated.subject, lexicon))


def _split_at_year(leaf: Leaf, lexicon: Lexicon) -> list[Leaf]:
    """`ho2020denoising`, but not `WMT2014`, which papers write so."""
    joined = _JOINED_TO_YEAR.fullmatch(leaf.text)
    if not joined or _is_venue(leaf, lexicon):
        return [leaf]
    if not joined["after"] and lexicon.papers_with(closed_up(leaf.text)):
        return [leaf]
    return [Leaf(part) for part in joined.groups() if part]


def _with_year(leaves: list[Leaf]) -> _Reference:
    subject: list[Leaf] = []
    year = None
    cited = None
    has_et_al = False
    for leaf in leaves:
        word = closed_up(leaf.text)
        is_al = word == "al" or (word == "a" and leaf.unfinished)
        is_et_al = has_et_al if is_al else bool(subject) and word in _ET_AL
        begins_a_year = subject and leaf.unfinished and _YEAR_BEGUN.fullmatch(leaf.text)
        if year is None and (_YEAR.fullmatch(word) or begins_a_year):
            year = leaf
        elif is_et_al:
            has_et_al = True
        else:
            subject.append(leaf)
            continue
        if cited is None and subject:
            cited = len(subject) - 1
    return _Reference(subject, year, cited, has_et_al)


def _with_venue(reference: _Reference, lexicon: Lexicon) -> _Reference | None:
    subject, cited = reference.subject, reference.cited
    for place, leaf in enumerate(subject):
        if _is_venue(leaf, lexicon):
            if cited is not None and place <= cited:
                cited -= 1
            others = subject[:place] + subject[place + 1 :]
            return reference._replace(subject=others, venue=leaf, cited=cited)
    return None


def _with_names(reference: _Reference, lexicon: Lexicon) -> Iterator[_Reference]:
    finder = NameFinder(reference.subject, reference.cited, reference.has_et_al, lexicon)
    for names in finder.choices():
        taken = {place for name in names for place in name.places}
        subject = [leaf for place, leaf in enumerate(reference.subject) if place not in taken]
        if all(closed_up(leaf.text) in _BETWEEN_NAMES for leaf in subject):
            subject = []
        yield reference._replace(names=names, subject=subject)


def _means_an_edition(reference: _Reference, leaves: list[Leaf], lexicon: Lexicon) -> bool:
    """`lora iclr 2022`, `lora iclr`. A year alone, or a venue alone, is only a word."""
    year, venue = reference.year, reference.venue
    if venue is None:
        return bool(year and _YEAR.fullmatch(closed_up(year.text)) and reference.subject)
    if year or venue.text[-1].isdigit():
        return True
    # In `acl anthology` it is a subject, as in `nature inspired` where the library holds Nature.
    if not reference.subject or lexicon.is_ordinary(closed_up(venue.text)):
        return False
    pairs = [pair for pair in pairwise(leaves) if venue in pair]
    return all(_papers_with(pair, lexicon) < TERM_PAPERS for pair in pairs)


def _is_year_of_a_subject(year: Leaf | None, leaves: list[Leaf], lexicon: Lexicon) -> bool:
    """`imagenet 2012`, and `2000 classes`."""
    if year is None:
        return False
    place = leaves.index(year)
    pair = leaves[place - 1 : place + 1] if place else leaves[:2]
    if len(pair) < 2 or any(_is_venue(leaf, lexicon) for leaf in pair):
        return False
    return _papers_with(pair, lexicon) > 0


def _papers_with(phrase: Sequence[Leaf], lexicon: Lexicon) -> int:
    return lexicon.papers_with_phrase(" ".join(leaf.text for leaf in phrase))


def _is_venue(leaf: Leaf, lexicon: Lexicon) -> bool:
    return closed_up(leaf.text) in lexicon.editions_by_word


def _digits(year: Leaf) -> str:
    return closed_up(year.text)[:4]


def _count(required: list[q.Query], reading: Reading) -> int:
    return len(reading.lexicon.evaluator.search(q.And(required)).docs)


def _fits_a_paper(reference: _Reference, trial: Reading, *, as_first_author: bool = False) -> bool:
    leading = [name for name in reference.names if name.is_also_a_subject]
    required = [_referred_to(reference, trial.lexicon)]
    required += [name.author.papers_as_first() for name in leading]
    if as_first_author:
        required.append(q.Or([name.author.papers_as_first() for name in reference.names]))
    if not _count(required, trial):  # Spares planning the subject.
        return False
    return _count(required + word_queries(reference.subject, trial), trial) > 0


def _guesses(reference: _Reference, trial: Reading) -> q.Query | None:
    """A few papers that the author leads, and that miss only the subject or the year."""
    if not reference.names or reference.names[0].is_also_a_subject:
        return None
    lexicon = trial.lexicon
    required = [reference.names[0].author.papers_as_first()]
    if _may_be_a_later_name(reference, lexicon):
        required.append(_referred_to(reference, lexicon))
    elif reference.year and not reference.subject and _count([_citing(reference, trial)], trial):
        # BERT is cited as `devlin 2018`, the year of its preprint.
        next_year = str(int(_digits(reference.year)) + 1)
        editions = editions_of_year(next_year, lexicon.papers.facets.editions)
        required.append(q.Or(edition_queries(editions)))
    else:
        return None
    is_few = 0 < _count(required, trial) <= MOST_GUESSES
    return q.ConstantScoreQuery(q.And(required)) if is_few else None


def _may_be_a_later_name(reference: _Reference, lexicon: Lexicon) -> bool:
    """Of the subject. ResNet's own abstract does not say `resnet`."""
    if len(reference.subject) != 1:
        return False
    word = closed_up(reference.subject[0].text)
    return lexicon.is_in_titles(word) and bool(reference.year or not lexicon.is_ordinary(word))


def _requirements(reference: _Reference, guessed: q.Query | None, reading: Reading) -> Requirements:
    referred_to = _referred_to(reference, reading.lexicon)
    citing = _citing(reference, reading.for_a_trial())
    either = q.ConstantScoreQuery(q.Or([referred_to, citing]))
    subject = word_queries(reference.subject, reading)
    for name in reference.names:
        reading.highlights.exact.update(words(name.written.text))
        reading.names_a_person = True
    reading.notes += _notes(reference)

    if guessed is not None:
        # With the year off, those that fit are guesses too.
        first = guessed if reference.is_a_year_off else q.Or([referred_to, guessed])
        reading.referred_to.append(first)
        reading.exemplars = q.And(subject) if subject else citing
        return Requirements(conditions=[q.Or([q.And([either, *subject]), guessed])])
    reading.referred_to.append(referred_to)
    for name in reference.names:
        reading.first_authored.append(q.And([referred_to, name.author.papers_as_first()]))
    # One name alone asks for a person, and not for a paper.
    if len(reference.names) + bool(reference.year) > 1 and not reference.subject:
        reading.exemplars = q.AndNot(citing, referred_to)
    return Requirements(subject, conditions=[either])


def _referred_to(reference: _Reference, lexicon: Lexicon) -> q.Query:
    """The papers of its authors, year and venue."""
    year, venue = reference.year, reference.venue
    editions = lexicon.papers.facets.editions
    if venue:
        editions = lexicon.editions_by_word[closed_up(venue.text)]
    if year and reference.is_a_year_off:
        meant = int(_digits(year))
        editions = [edition for edition in editions if edition.year in (meant - 1, meant + 1)]
    elif year:
        editions = editions_of_year(_digits(year), editions)
    required = [name.author.papers() for name in reference.names]
    if year or venue:
        required.append(q.Or(edition_queries(editions)))
    return q.ConstantScoreQuery(q.And(required))


def _citing(reference: _Reference, trial: Reading) -> q.Query:
    """The papers that have the same words in their text, as one that cites the paper has."""
    mentioned = [name.written for name in reference.names]
    if year := reference.year:
        mentioned.append(year._replace(text=_digits(year)))
    if reference.venue:
        mentioned.append(reference.venue)
    return q.And([literal_query(leaf._replace(quoted=True), trial) for leaf in mentioned])


def _notes(reference: _Reference) -> Iterator[str]:
    if names := [name.written.text.rstrip(",") for name in reference.names]:
        yield f"{', '.join(names)}: {'authors' if len(names) > 1 else 'an author'}"
    if reference.venue:
        yield f"{reference.venue.text.rstrip(',.')}: a venue"
    if reference.year:
        meaning = "a year, give or take one" if reference.is_a_year_off else "a year"
        yield f"{reference.year.text.rstrip(',.')}: {meaning}"

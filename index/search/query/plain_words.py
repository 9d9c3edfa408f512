"""What one plain word may match: its spellings, completions, correction, and long form."""

from typing import NamedTuple

from whoosh import query as q

from index.indexing.contents.known_names import LONGEST_ACRONYM, rows_for
from index.indexing.contents.schema import AUTHOR, TEXT, WORD
from index.search.query.glossary import may_be_acronym
from index.search.query.queries import phrase
from index.search.query.side import GUESS_WEIGHT, Leniency, QuerySide
from index.search.query.tree import Leaf
from index.text.terms.analysis import COMPOUND_MARK, STOP_WORDS, closed_up, stem, stem_each, words

RIVAL_LONG_FORMS = 2  # how many a note names


class PlainWord(NamedTuple):
    options: list[q.Query]  # A paper must match one of these.
    parts: list[str]  # the word, or the parts of a compound, as corrected
    meant: str  # what it most likely stands for; nothing, while it is too short to tell
    is_optional: bool = False  # a stop word


class _TakenAs(NamedTuple):
    word: str
    is_prefix: bool
    is_author: bool


def plain_word(leaf: Leaf, side: QuerySide) -> PlainWord | None:
    parts = words(leaf.text)
    if not parts:
        return None
    if len(parts) == 1:
        return _single_word(leaf, parts[0], side)
    return _compound(leaf, parts, side)


def _single_word(leaf: Leaf, typed: str, side: QuerySide) -> PlainWord:
    taken = _TakenAs(
        word=typed,
        is_prefix=_is_prefix(leaf, typed, side),
        is_author=side.leniency is Leniency.WITH_AUTHORS,
    )
    if side.is_wanted and not leaf.starred:
        taken = _checked_against_library(leaf, taken, side)
    word = taken.word
    is_stop_word = word in STOP_WORDS and not leaf.is_in_capitals

    options = []
    if not leaf.starred:
        options += _spellings(word, is_stop_word, side)
        options += _long_form(leaf, word, side)
    if taken.is_author:
        options.append(q.Term(AUTHOR, word))
        side.highlights.exact.add(word)
    if not taken.is_prefix:
        return PlainWord(options, [word], word, is_optional=is_stop_word)

    # Even `the` may be on its way to `theory`, so a prefix is never optional.
    options.append(side.prefix_query(WORD, word))
    if len(word) > 1 or leaf.starred:
        side.highlights.prefixes.add(word)
    return PlainWord(options, [word], side.vocabulary.likeliest(word))


def _is_prefix(leaf: Leaf, word: str, side: QuerySide) -> bool:
    if leaf.starred or side.leniency is Leniency.AS_PREFIXES:
        return True
    # A word in capitals is finished: GP must not bring in GPU and GPT, nor SHAP every shape.
    if leaf.is_in_capitals and side.vocabulary.has(WORD, word):
        return False
    return side.is_prefix(leaf)


def _checked_against_library(leaf: Leaf, taken: _TakenAs, side: QuerySide) -> _TakenAs:
    """A word that no paper has is tried as an author, then as a beginning, then as a typo."""
    vocabulary = side.vocabulary
    word = taken.word
    if (
        vocabulary.knows(word)
        or rows_for(word)
        or (taken.is_prefix and vocabulary.completions(word))
    ):
        if leaf.text.islower():
            _note_likelier_word(word, side)
        return taken
    if vocabulary.has(AUTHOR, word):
        side.notes.append(f"{word}: found among the authors")
        return taken._replace(is_author=True)
    if vocabulary.completions(word):
        side.notes.append(f"took {word} as {word}*")
        return taken._replace(is_prefix=True)
    return taken._replace(word=_corrected(word, side))


def _note_likelier_word(word: str, side: QuerySide) -> None:
    if likelier := side.vocabulary.likelier_word(word):
        side.notes.append(f"{word} is rare here: did you mean {likelier}?")


def _corrected(word: str, side: QuerySide) -> str:
    if side.vocabulary.has_stem_of(word):
        return word
    correction = side.vocabulary.correction(word)
    if correction is None:
        return word
    side.notes.append(f"corrected {word} to {correction}")
    return correction


def _spellings(word: str, is_stop_word: bool, side: QuerySide) -> list[q.Query]:
    """The word's stem and, for a compound closed up, its hyphenated and spaced spellings."""
    term = stem(word)
    splits = side.vocabulary.splits(word)
    if not is_stop_word:
        side.highlights.add_stem(term)
        for pair in splits:
            side.highlights.add_phrase(pair)

    options = [q.Term(TEXT, term)]
    hyphenated = word + COMPOUND_MARK
    if side.vocabulary.has(WORD, hyphenated):
        options.append(q.Term(WORD, hyphenated, GUESS_WEIGHT))
    for pair in splits:
        options.append(phrase(TEXT, pair, GUESS_WEIGHT))
    return options


def _long_form(leaf: Leaf, word: str, side: QuerySide) -> list[q.Query]:
    """Where the word is an acronym that is safe to expand, the phrase that it stands for."""
    glossary = side.glossary
    acronym = stem(word)
    in_capitals = leaf.is_in_capitals
    if word in STOP_WORDS and not (in_capitals and glossary.is_common(acronym)):
        return []
    if not (in_capitals or may_be_acronym(word)):
        return []
    if in_capitals and len(word) > LONGEST_ACRONYM:  # It is shouted.
        in_capitals = False
    if long_form := glossary.long_form(acronym, in_capitals):
        stems = stem_each(long_form.split())
        side.highlights.add_phrase(stems)
        side.terms.long_forms[acronym] = stems
        is_corrected = word != closed_up(leaf.text)
        side.note_expansion(word if is_corrected else leaf.text, long_form)
        # A phrase scores the sum of its words, but this one stands for one word.
        return [phrase(TEXT, stems, boost=1 / len(stems))]
    if in_capitals and glossary.is_ambiguous(acronym) and not rows_for(word):
        rivals = glossary.long_forms(acronym)[:RIVAL_LONG_FORMS]
        listed = ", ".join(rival.text for rival in rivals)
        side.notes.append(f"{leaf.text} has several meanings, so none was added: {listed}")
    return []


def _compound(leaf: Leaf, parts: list[str], side: QuerySide) -> PlainWord:
    """`fine-tuning`, `SE(3)`, `pass@k`: the parts in a row, however joined, or closed up."""
    ends_in_number = parts[-1].isdigit()  # GPT-2 is finished, and only a star says otherwise.
    is_prefix = leaf.starred if ends_in_number else side.is_prefix(leaf)
    if side.is_wanted and not (side.vocabulary.knows("".join(parts)) or rows_for(leaf.text)):
        parts = _corrected_parts(parts, is_prefix, side)
    stems = stem_each(parts)
    closed = "".join(parts)
    closed_stem = stem(closed)
    side.highlights.add_phrase(stems)
    side.highlights.add_stem(closed_stem)

    options = [
        phrase(TEXT, stems),
        q.Term(TEXT, closed_stem, boost=len(parts)),  # One word stands for them all.
    ]
    if is_prefix:
        finished = phrase(TEXT, stems[:-1], GUESS_WEIGHT)
        unfinished = side.prefix_query(WORD, closed)
        options.append(q.And([finished, unfinished]))
    if side.leniency is Leniency.WITH_AUTHORS:
        options.append(phrase(AUTHOR, parts))
    elif side.leniency is Leniency.AS_PREFIXES:
        prefixes = [side.prefix_query(WORD, part) for part in parts]
        options.append(q.And(prefixes))
        side.highlights.prefixes.update(parts)
    options += _long_form(leaf, closed, side)
    meant = [*parts[:-1], side.vocabulary.likeliest(parts[-1])] if is_prefix else parts
    return PlainWord(options, parts, "-".join(filter(None, meant)))


def _corrected_parts(parts: list[str], is_prefix: bool, side: QuerySide) -> list[str]:
    *finished, last = parts
    corrected = [_corrected(part, side) for part in finished]
    if not (is_prefix and side.vocabulary.completions(last)):
        last = _corrected(last, side)
    return [*corrected, last]

"""What plain words may match.

Each has its spellings, completions, correction and long form. Neighbours may also be a compound,
the long form of an acronym, or a paper's name.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from whoosh import query as q

from index.indexing.contents.known_names import LONGEST_ACRONYM, rows_for
from index.indexing.contents.schema import AUTHOR, TEXT, WORD
from index.search.query.called import papers_called
from index.search.query.reading import GUESS_WEIGHT, Leniency, Reading, prefix_query
from index.search.query.tree import Leaf
from index.store.evaluator import MaskQuery
from index.text.terms.acronyms import LONGEST_LONG_FORM
from index.text.terms.analysis import (
    COMPOUND_MARK,
    STOP_WORDS,
    closed_up,
    name_terms,
    stem,
    stem_each,
    title_term,
    words,
)

RIVAL_LONG_FORMS = 2  # how many a note names
LONGEST_KNOWN_NAME = 5  # words


@dataclass
class _Word:
    options: list[q.Query]  # A paper must match one of these.
    parts: list[str]  # the word, or the parts of a compound, as corrected
    meant: str  # what it most likely stands for; nothing, while it is too short to tell
    is_optional: bool = False  # a stop word


def word_queries(leaves: list[Leaf], reading: Reading) -> list[q.Query]:
    """One query for each word. Stop words are asked for only where there is nothing else."""
    leaves = _without_the_word_paper(leaves, reading)
    run = []
    for leaf in leaves:
        parts = words(leaf.text)
        if len(parts) > 1:
            run.append(_compound(leaf, parts, reading))
        elif parts:
            run.append(_single_word(leaf, parts[0], reading))
    for group in _groups(run, LONGEST_LONG_FORM):
        _take_as_one_term(group, reading)
    if reading.is_wanted and run and not any(leaf.starred for leaf in leaves):
        _add_papers_named(leaves, run, reading)
    reading.words += [word.meant for word in run if word.meant]

    required = [word for word in run if not word.is_optional]
    return [q.Or(word.options) for word in required or run]


def _without_the_word_paper(leaves: list[Leaf], reading: Reading) -> list[Leaf]:
    """`the original LoRA paper` asks for LoRA, while `position paper` is a subject."""
    if not leaves or closed_up(leaves[-1].text) != "paper":
        return leaves
    named = [leaf for leaf in leaves[:-1] if closed_up(leaf.text) not in ("the", "original")]
    if len(named) == 1 and not reading.lexicon.is_ordinary(closed_up(named[0].text)):
        return named
    return leaves


def _single_word(leaf: Leaf, word: str, reading: Reading) -> _Word:
    lexicon = reading.lexicon
    is_prefix = _is_prefix(leaf, word, reading)
    is_author = reading.leniency is Leniency.WITH_AUTHORS
    if reading.is_wanted and not leaf.starred:
        # A word that no paper has is tried as an author, then as a beginning, then as a typo.
        if lexicon.knows(word) or rows_for(word) or (is_prefix and lexicon.completions(word)):
            if leaf.text.islower() and (likelier := lexicon.likelier_word(word)):
                reading.notes.append(f"{word} is rare here: did you mean {likelier}?")
        elif lexicon.papers_with(word, AUTHOR):
            reading.notes.append(f"{word}: found among the authors")
            is_author = True
        elif lexicon.completions(word):
            reading.notes.append(f"took {word} as {word}*")
            is_prefix = True
        else:
            word = _corrected(word, reading)
    is_stop_word = word in STOP_WORDS and not leaf.is_in_capitals

    options = []
    if not leaf.starred:
        options += _spellings(word, is_stop_word, reading)
        options += _long_form(leaf, word, reading)
    if is_author:
        options.append(q.Term(AUTHOR, word))
        reading.highlights.exact.add(word)
    if not is_prefix:
        return _Word(options, [word], word, is_optional=is_stop_word)

    # Even `the` may be on its way to `theory`, so a prefix is never optional.
    options.append(prefix_query(WORD, word))
    if len(word) > 1 or leaf.starred:
        reading.highlights.prefixes.add(word)
    return _Word(options, [word], lexicon.likeliest(word))


def _is_prefix(leaf: Leaf, word: str, reading: Reading) -> bool:
    if leaf.starred or reading.leniency is Leniency.AS_PREFIXES:
        return True
    # A word in capitals is finished: GP must not bring in GPU and GPT, nor SHAP every shape.
    if leaf.is_in_capitals and reading.lexicon.papers_with(word):
        return False
    return reading.is_prefix(leaf)


def _corrected(word: str, reading: Reading) -> str:
    lexicon = reading.lexicon
    if not lexicon.has_stem_of(word) and (correction := lexicon.correction(word)):
        reading.notes.append(f"corrected {word} to {correction}")
        return correction
    return word


def _spellings(word: str, is_stop_word: bool, reading: Reading) -> list[q.Query]:
    """The word's stem and, for a compound closed up, its hyphenated and spaced spellings."""
    splits = reading.lexicon.splits(word)
    if not is_stop_word:
        reading.highlights.phrases.update([(stem(word),), *splits])
    options = [q.Term(TEXT, stem(word))]
    if reading.lexicon.papers_with(word + COMPOUND_MARK):
        options.append(q.Term(WORD, word + COMPOUND_MARK, GUESS_WEIGHT))
    return options + [q.Phrase(TEXT, pair, boost=GUESS_WEIGHT) for pair in splits]


def _long_form(leaf: Leaf, word: str, reading: Reading) -> list[q.Query]:
    """Where the word is an acronym that is safe to expand, the phrase that it stands for."""
    glossary = reading.lexicon.glossary
    acronym = stem(word)
    in_capitals = leaf.is_in_capitals
    if word in STOP_WORDS and not (in_capitals and glossary.is_common(acronym)):
        return []
    # Acronyms are kept by their stems, but what SHAPE stands for is nothing to `shapely`.
    if not in_capitals and len(word) > len(acronym) + 1:
        return []
    if len(word) > LONGEST_ACRONYM:  # It is shouted.
        in_capitals = False
    if long_form := glossary.long_form(acronym, in_capitals):
        stems = stem_each(long_form.split())
        reading.highlights.phrases.add(stems)
        reading.long_forms[acronym] = stems
        is_corrected = word != closed_up(leaf.text)
        reading.note_expansion(word if is_corrected else leaf.text, long_form)
        # A phrase scores the sum of its words, but this one stands for one word.
        return [q.Phrase(TEXT, stems, boost=1 / len(stems))]
    if in_capitals and glossary.is_ambiguous(acronym) and not rows_for(word):
        rivals = ", ".join(rival.text for rival in glossary.long_forms(acronym)[:RIVAL_LONG_FORMS])
        reading.notes.append(f"{leaf.text} has several meanings, so none was added: {rivals}")
    return []


def _compound(leaf: Leaf, parts: list[str], reading: Reading) -> _Word:
    """`fine-tuning`, `SE(3)`, `pass@k`: the parts in a row, however joined, or closed up."""
    lexicon = reading.lexicon
    ends_in_number = parts[-1].isdigit()  # GPT-2 is finished, and only a star says otherwise.
    is_prefix = leaf.starred if ends_in_number else reading.is_prefix(leaf)
    if reading.is_wanted and not (lexicon.knows("".join(parts)) or rows_for(leaf.text)):
        whole = len(parts) - 1 if is_prefix and lexicon.completions(parts[-1]) else len(parts)
        parts = [_corrected(part, reading) for part in parts[:whole]] + parts[whole:]
    stems = stem_each(parts)
    closed = "".join(parts)
    reading.highlights.phrases.update([stems, (stem(closed),)])

    options = [
        q.Phrase(TEXT, stems),
        q.Term(TEXT, stem(closed), boost=len(parts)),  # One word stands for them all.
    ]
    if is_prefix:
        finished = q.Phrase(TEXT, stems[:-1], boost=GUESS_WEIGHT)
        options.append(q.And([finished, prefix_query(WORD, closed)]))
    if reading.leniency is Leniency.WITH_AUTHORS:
        options.append(q.Phrase(AUTHOR, parts))
    elif reading.leniency is Leniency.AS_PREFIXES:
        options.append(q.And([prefix_query(WORD, part) for part in parts]))
        reading.highlights.prefixes.update(parts)
    options += _long_form(leaf, closed, reading)
    meant = [*parts[:-1], lexicon.likeliest(parts[-1])] if is_prefix else parts
    return _Word(options, parts, "-".join(filter(None, meant)))


def _groups(run: list[_Word], longest: int) -> Iterator[list[_Word]]:
    for first in range(len(run)):
        for stop in range(first + 1, min(first + longest, len(run)) + 1):
            yield run[first:stop]


def _take_as_one_term(group: list[_Word], reading: Reading) -> None:
    """Their closed spelling, and their acronym, may match in place of the words."""
    parts = tuple(part for word in group for part in word.parts)
    if not 1 < len(parts) <= LONGEST_LONG_FORM:
        return
    lexicon = reading.lexicon
    closed = "".join(parts)
    is_compound = len(group) > 1 and lexicon.is_hyphenated(closed)
    if is_compound:
        reading.highlights.phrases.add(stem_each(parts))
        reading.compounds.append(closed + COMPOUND_MARK)
        for word in group:  # In `out-of-distribution`, `out` and `of` are no stop words.
            word.is_optional = False
    if parts[-1] in STOP_WORDS:
        return
    # `over smoothing` may be closed up, as it is hyphenated; `in formation` is not `information`.
    may_be_closed = len(group) == 2 and (is_compound or parts[0] not in STOP_WORDS)
    if may_be_closed and lexicon.has_stem_of(closed):
        _add_stand_in(group, stem(closed), reading)
    if acronym := lexicon.glossary.acronym(parts):
        _add_stand_in(group, stem(acronym.lower()), reading)
        reading.note_expansion(" ".join(parts), acronym)


def _add_stand_in(group: list[_Word], term: str, reading: Reading) -> None:
    """`(a AND b) OR ab` equals `(a OR ab) AND (b OR ab)`, in which groups may overlap."""
    reading.highlights.phrases.add((term,))
    for word in group:
        word.options.append(q.Term(TEXT, term, boost=1 / len(group)))  # It is scored once in all.


def _add_papers_named(leaves: list[Leaf], run: list[_Word], reading: Reading) -> None:
    """A paper may never use the name that it is known by: ResNet's own does not."""
    papers = reading.lexicon.papers
    typed = " ".join(leaf.text for leaf in leaves)
    corrected = _as_corrected(run)
    whole = typed if closed_up(typed) == closed_up(corrected) or rows_for(typed) else corrected
    reading.named += papers.called(name_terms(whole))
    reading.titled.append(papers.called([title_term(whole)]))

    for group in _groups(run, LONGEST_KNOWN_NAME):
        is_whole = len(group) == len(run)
        known = papers_called(whole if is_whole else _as_corrected(group), reading.lexicon)
        if not known:
            continue
        if is_whole:
            reading.known_by_all += known.docs
            reading.notes += known.notes
            run[-1].meant = _as_corrected(run[-1:])
        reading.known_by_some += known.docs
        option = MaskQuery.of(known.docs, papers.snapshot.size)
        for word in group:
            word.options.append(option)


def _as_corrected(group: list[_Word]) -> str:
    return " ".join("-".join(word.parts) for word in group)

"""What is never expanded or corrected: quotations, and the words after `title:` or `author:`."""

from whoosh import query as q

from index.search.analysis import stem, stem_each, words
from index.search.query.queries import one_of, phrase, quoted_phrase
from index.search.query.side import QuerySide
from index.search.query.tree import Leaf, QueryField
from index.search.schema import AUTHOR, TEXT, TITLE, WORD


def literal_query(leaf: Leaf, side: QuerySide) -> q.Query:
    parts = words(leaf.text)
    if not parts:
        return q.NullQuery
    if leaf.field is QueryField.AUTHOR:
        return _author(leaf, parts, side)
    return _text(leaf, parts, side)


def _author(leaf: Leaf, parts: list[str], side: QuerySide) -> q.Query:
    *others, last = parts
    side.highlights.exact.update(parts)
    options = [phrase(AUTHOR, parts)]
    if others:  # Files also put the surname first.
        options.append(phrase(AUTHOR, [last, *others]))

    # Li is a whole name, and must not bring in Lin and Liu.
    is_whole_name = len(last) > 1 and side.vocabulary.has(AUTHOR, last)
    if leaf.starred or (side.is_prefix(leaf) and not is_whole_name):
        required = [q.Term(AUTHOR, part) for part in others]
        required.append(side.prefix_query(AUTHOR, last))
        options.append(q.And(required))
    return one_of(options)


def _text(leaf: Leaf, parts: list[str], side: QuerySide) -> q.Query:
    field = TITLE if leaf.field is QueryField.TITLE else TEXT
    is_prefix = side.is_prefix(leaf)
    if leaf.quoted and len(parts) == 1 and not is_prefix:
        return _exact_word(field, parts[0], side)

    stems = stem_each(parts)
    side.highlights.add_phrase(stems)
    side.terms.phrases.append(stems)
    if is_prefix:
        return _unfinished_phrase(field, stems, parts[-1], side)
    if leaf.quoted:
        return quoted_phrase(field, parts)
    return phrase(field, stems)


def _exact_word(field: str, word: str, side: QuerySide) -> q.Query:
    side.highlights.exact.add(word)
    as_spelled = q.Term(WORD, word)
    in_field = q.Term(field, stem(word))
    return q.And([as_spelled, in_field])


def _unfinished_phrase(field: str, stems: tuple[str, ...], prefix: str, side: QuerySide) -> q.Query:
    *finished, last = stems
    side.highlights.prefixes.add(prefix)
    options = [phrase(field, stems)]
    for completion in side.vocabulary.completion_stems(prefix):
        if completion != last:
            completed = [*finished, completion]
            options.append(phrase(field, completed, side.weights.guess))
    if not finished:
        # Titles are indexed only as stems.
        prefix_field = TITLE if field == TITLE else WORD
        options.append(side.prefix_query(prefix_field, prefix))
    return one_of(options)

"""What is never expanded or corrected: quotations, and the words after `title:` or `author:`."""

from whoosh import query as q

from index.indexing.contents.schema import AUTHOR, TEXT, TITLE, WORD
from index.search.query.authors import Author
from index.search.query.lexicon import Lexicon
from index.search.query.names import LONGEST_NAME
from index.search.query.queries import one_of, phrase, quoted_phrase
from index.search.query.side import GUESS_WEIGHT, QuerySide
from index.search.query.tree import Leaf, Node, QueryField, is_plain
from index.text.terms.analysis import closed_up, stem, stem_each, words


def literal_query(leaf: Leaf, side: QuerySide) -> q.Query:
    parts = words(leaf.text)
    if not parts:
        return q.NullQuery
    if leaf.field is QueryField.AUTHOR:
        return _author(leaf, parts, side)
    return _text(leaf, parts, side)


def hint_for_a_quoted_name(leaf: Leaf, lexicon: Lexicon) -> str | None:
    chunks = leaf.text.split()
    if leaf.field is not None or not 2 <= len(chunks) <= LONGEST_NAME:
        return None
    if not lexicon.names.is_surname(closed_up(chunks[-1])) or not lexicon.authors.person(chunks):
        return None
    return f"for the papers of {leaf.text}, leave the quotes out"


def with_whole_names(nodes: list[Node], lexicon: Lexicon) -> list[Node]:
    """Joins `author:Song Han`, which is what a shell leaves of `author:"Song Han"`."""
    joined: list[Node] = []
    for node in nodes:
        before = joined[-1] if joined else None
        if is_plain(node) and isinstance(before, Leaf) and _is_one_name(before, node, lexicon):
            joined[-1] = before._replace(text=f"{before.text} {node.text}", quoted=True)
        else:
            joined.append(node)
    return joined


def _is_one_name(before: Leaf, word: Leaf, lexicon: Lexicon) -> bool:
    if before.field is not QueryField.AUTHOR or before.quoted or before.starred:
        return False
    is_surname = lexicon.names.is_surname(closed_up(word.text))
    return is_surname and lexicon.authors.person([before.text, word.text]) is not None


def _author(leaf: Leaf, parts: list[str], side: QuerySide) -> q.Query:
    side.highlights.exact.update(parts)
    if person := _person(leaf, side):
        side.terms.names_a_person = True
        return person.papers()
    return _words_of_a_name(leaf, parts, side)


def _person(leaf: Leaf, side: QuerySide) -> Author | None:
    chunks = leaf.text.split()
    if len(chunks) < 2:
        return None
    authors = side.lexicon.authors
    person = authors.person(chunks)
    if person is None and side.is_prefix(leaf):
        return authors.with_surname_start(chunks[0], chunks[-1])
    return person


def _words_of_a_name(leaf: Leaf, parts: list[str], side: QuerySide) -> q.Query:
    *others, last = parts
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
    side.terms.words += [*parts[:-1], side.vocabulary.likeliest(parts[-1])] if is_prefix else parts
    if leaf.quoted and len(parts) == 1 and not is_prefix:
        return _exact_word(field, parts[0], side)

    stems = stem_each(parts)
    side.highlights.add_phrase(stems)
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
            options.append(phrase(field, completed, GUESS_WEIGHT))
    if not finished:
        # Titles are indexed only as stems.
        prefix_field = TITLE if field == TITLE else WORD
        options.append(side.prefix_query(prefix_field, prefix))
    return one_of(options)

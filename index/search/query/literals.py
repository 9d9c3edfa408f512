"""What is never expanded or corrected: quotations, and the words after `title:` or `author:`."""

from whoosh import query as q

from index.indexing.contents.schema import AUTHOR, TEXT, TITLE, WORD
from index.search.query.reading import GUESS_WEIGHT, Reading, prefix_query
from index.search.query.tree import Leaf, QueryField
from index.text.terms.analysis import singular_and_plural, stem, stem_each, words


def literal_query(leaf: Leaf, reading: Reading) -> q.Query:
    parts = words(leaf.text)
    if not parts:
        return q.NullQuery
    if leaf.field is QueryField.AUTHOR:
        reading.highlights.exact.update(parts)
        return _person(leaf, reading) or _words_of_a_name(leaf, parts, reading)
    field = TITLE if leaf.field is QueryField.TITLE else TEXT
    if reading.is_prefix(leaf):
        return _unfinished_phrase(field, parts, reading)

    reading.words += parts
    stems = stem_each(parts)
    if leaf.quoted and len(parts) == 1:
        reading.highlights.exact.update(parts)
        return q.And([q.Term(WORD, parts[0]), q.Term(field, stems[0])])
    reading.highlights.phrases.add(stems)
    required = [q.Phrase(field, stems)]
    if leaf.quoted:
        # Only stems have positions, so the spellings are asked for apart. Otherwise
        # `physical information` would do for "physics informed".
        for word in dict.fromkeys(parts):
            forms = [q.Term(WORD, form) for form in singular_and_plural(word)]
            required.append(q.ConstantScoreQuery(q.Or(forms)))
    return q.And(required)


def _person(leaf: Leaf, reading: Reading) -> q.Query | None:
    chunks = leaf.text.split()
    if len(chunks) < 2:
        return None
    authors = reading.lexicon.authors
    person = authors.person(chunks)
    if person is None and reading.is_prefix(leaf):
        person = authors.with_surname_start(chunks[0], chunks[-1])
    if person is None:
        return None
    reading.names_a_person = True
    return person.papers()


def _words_of_a_name(leaf: Leaf, parts: list[str], reading: Reading) -> q.Query:
    *others, last = parts
    options = [q.Phrase(AUTHOR, parts)]
    if others:  # Files also put the surname first.
        options.append(q.Phrase(AUTHOR, [last, *others]))
    # Li is a whole name, and must not bring in Lin and Liu.
    is_whole_name = len(last) > 1 and reading.lexicon.papers_with(last, AUTHOR)
    if leaf.starred or (reading.is_prefix(leaf) and not is_whole_name):
        finished = [q.Term(AUTHOR, part) for part in others]
        options.append(q.And([*finished, prefix_query(AUTHOR, last)]))
    return q.Or(options)


def _unfinished_phrase(field: str, parts: list[str], reading: Reading) -> q.Query:
    *finished, prefix = parts
    stems = stem_each(parts)
    reading.words += [*finished, reading.lexicon.likeliest(prefix)]
    reading.highlights.phrases.add(stems)
    reading.highlights.prefixes.add(prefix)
    options = [q.Phrase(field, stems)]
    for completed in dict.fromkeys(map(stem, reading.lexicon.completed_words(prefix))):
        if completed != stems[-1]:
            options.append(q.Phrase(field, [*stems[:-1], completed], boost=GUESS_WEIGHT))
    if not finished:  # Titles are indexed only as stems.
        options.append(prefix_query(TITLE if field == TITLE else WORD, prefix))
    return q.Or(options)

"""Turns a parsed query into Whoosh queries: what must match, what only raises a score, and what to say of it."""

from enum import Enum
from itertools import groupby, pairwise

from whoosh import query as q

from index.search.acronyms import MOST_WORDS, Acronyms, closed_form
from index.search.analysis import JOINED, STOP_WORDS, stem, words
from index.search.filters import Filters
from index.search.highlight import Highlights
from index.search.schema import AUTHOR, NAME, TEXT, TITLE, WORD
from index.search.syntax import FILTER_FIELDS, Group, Leaf, Node
from index.search.vocabulary import Vocabulary

TITLE_WEIGHT = 0.6
PAIR_WEIGHT = 0.5  # Neighbours in the query that are neighbours in the paper.
SPELLING_WEIGHT = 1.0  # `physics-informed` itself comes before `physical information`, which has the same stems.
EXACT_WEIGHT = 0.3  # Likewise `optimization` before `optimism`.
COMPLETION_WEIGHT = 0.5
NAME_BONUS = 100.0  # The paper that is called what was typed comes first.
PREFIX_SCORE = 0.1
SHORTEST_RANKED_PREFIX = 3


class Reading(Enum):
    """How loosely words are taken. Each is tried only when the one before finds nothing."""

    AS_TYPED = ""
    WITH_AUTHORS = "also looked among the authors"
    AS_PREFIXES = "no exact match: took each word as a beginning"


def phrase(field: str, terms: list[str], boost: float = 1.0) -> q.Query:
    return q.Term(field, terms[0], boost) if len(terms) == 1 else q.Phrase(field, terms, boost=boost)


def _prefix(field: str, text: str) -> q.Query:
    return q.ConstantScoreQuery(q.Prefix(field, text), PREFIX_SCORE)


def _one_of(options: list[q.Query]) -> q.Query:
    return options[0] if len(options) == 1 else q.Or(options)


def _in_capitals(text: str) -> bool:
    return sum(map(str.isupper, text)) >= 2


def _is_plain(node: Node) -> bool:
    return isinstance(node, Leaf) and not (node.field or node.quoted)


class Plan:
    """One reading of one query."""

    def __init__(
        self, tree: Node | None, reading: Reading, vocabulary: Vocabulary, acronyms: Acronyms, filters: Filters
    ) -> None:
        self._reading, self._vocabulary, self._acronyms, self._filters = reading, vocabulary, acronyms, filters
        self.notes: list[str] = []
        self.highlights = Highlights()
        self.bonuses: list[q.Query] = []
        # The top level in three parts, so that a fallback can ask for fewer of the words and keep the rest.
        self.words, self._conditions, self._exclusions = self._conjunction(tree, wanted=True)

    def query(self, *, with_words: bool = True) -> q.Query:
        return self._joined(self.words * with_words, self._conditions, self._exclusions)

    @staticmethod
    def _joined(words: list[q.Query], conditions: list[q.Query], exclusions: list[q.Query]) -> q.Query:
        required = q.And([*words, *conditions] or [q.Every()])
        return q.AndNot(required, q.Or(exclusions)) if exclusions else required

    def _conjunction(self, node: Node | None, wanted: bool) -> tuple[list[q.Query], list[q.Query], list[q.Query]]:
        children = (
            () if node is None else node.children if isinstance(node, Group) and node.operator == "and" else (node,)
        )
        clauses, conditions, exclusions = [], [], []
        for plain, run in groupby(children, _is_plain):
            if plain:
                clauses += self._words([leaf for leaf in run if isinstance(leaf, Leaf)], wanted)
                continue
            for child in run:
                if isinstance(child, Group) and child.operator == "not":
                    exclusions.append(self._node(child.children[0], not wanted))
                else:
                    conditions.append(self._node(child, wanted))
        return clauses, conditions, exclusions

    def _node(self, node: Node, wanted: bool) -> q.Query:
        if isinstance(node, Group) and node.operator == "or":
            return q.Or([self._node(child, wanted) for child in node.children])
        if isinstance(node, Group) or _is_plain(node):
            return self._joined(*self._conjunction(node, wanted))
        if node.field in FILTER_FIELDS:
            query, note = self._filters.query(node)
            self.notes += [note] if note else []
            return query
        return self._literal(node, wanted) if words(node.text) else q.NullQuery

    def _literal(self, leaf: Leaf, wanted: bool) -> q.Query:
        """A quoted word or phrase, or one after `title:` or `author:`: never expanded or corrected."""
        highlights = self.highlights if wanted else Highlights()
        parts = words(leaf.text)
        growing = leaf.starred or (leaf.unfinished and wanted)
        if leaf.field == "author":
            highlights.exact.update(parts)
            # Files write names both ways round.
            options = [phrase(AUTHOR, list(order)) for order in {tuple(parts), (*parts[-1:], *parts[:-1])}]
            if growing and (leaf.starred or not self._vocabulary.has(AUTHOR, parts[-1]) or len(parts[-1]) < 2):
                options.append(q.And([*(q.Term(AUTHOR, part) for part in parts[:-1]), _prefix(AUTHOR, parts[-1])]))
            return _one_of(options)
        field, stems = TITLE if leaf.field else TEXT, [stem(part) for part in parts]
        if leaf.quoted and len(parts) == 1 and not growing:
            highlights.exact.add(parts[0])
            return q.And([q.Term(WORD, parts[0]), q.Term(field, stems[0])])
        highlights.phrases.add(tuple(stems))
        if wanted and field == TEXT:
            self.bonuses.append(phrase(TITLE, stems, TITLE_WEIGHT))
        options = [phrase(field, stems)]
        if growing:
            highlights.prefixes.add(parts[-1])
            endings = {stem(word) for word in self._vocabulary.completions(parts[-1])} - {stems[-1]}
            options += [phrase(field, [*stems[:-1], ending], COMPLETION_WEIGHT) for ending in sorted(endings)]
            options += [_prefix(TITLE if leaf.field else WORD, parts[0])] if len(parts) == 1 else []
        return _one_of(options)

    def _words(self, leaves: list[Leaf], wanted: bool) -> list[q.Query]:
        """A run of plain words, as one clause each. Neighbours may be a compound, or the long form of an acronym."""
        highlights = self.highlights if wanted else Highlights()
        spelled = [(leaf, parts) for leaf in leaves if (parts := words(leaf.text))]
        options: list[list[q.Query]] = []
        likeliest: list[list[str]] = []  # for each word, the stems that it most likely stands for
        for leaf, parts in spelled:
            found, stems = (self._compound if len(parts) > 1 else self._word)(leaf, parts, wanted, highlights)
            options.append(found)
            likeliest.append(stems)

        # (a AND b) OR ab is (a OR ab) AND (b OR ab), which lets such spans overlap.
        for first in range(len(spelled)):
            parts = []
            for last in range(first, len(spelled)):
                parts += spelled[last][1]
                if len(parts) > MOST_WORDS:
                    break
                for term in self._standing_for(parts, is_pair=last == first + 1, wanted=wanted):
                    highlights.phrases.add((term,))
                    for clause in options[first : last + 1]:
                        clause.append(q.Term(TEXT, term, 1 / (last + 1 - first)))

        needed = [len(parts) > 1 or parts[0] not in STOP_WORDS or _in_capitals(leaf.text) or leaf.starred
                  for leaf, parts in spelled]  # fmt: skip
        if spelled and spelled[-1][0].unfinished:
            needed[-1] = True  # `the` may be on its way to `theory`.
        if wanted and spelled:
            self.bonuses.append(q.Term(NAME, "".join(part for _, parts in spelled for part in parts), NAME_BONUS))
            self.bonuses += [
                q.Term(WORD, left[-1] + right[0] + JOINED, SPELLING_WEIGHT)
                for (_, left), (_, right) in pairwise(spelled)
            ]
            self.bonuses += [
                q.Phrase(TEXT, [left[-1], right[0]], boost=PAIR_WEIGHT)
                for (left, a), (right, b) in pairwise(zip(likeliest, needed, strict=True))
                if a and b and left and right
            ]
        return [_one_of(clause) for clause, need in zip(options, needed, strict=True) if need or not any(needed)]

    def _standing_for(self, parts: list[str], is_pair: bool, wanted: bool) -> list[str]:
        """The single stems that may replace these words: their closed spelling, and their acronym."""
        if len(parts) < 2 or parts[0] in STOP_WORDS or parts[-1] in STOP_WORDS:
            return []
        closed = stem("".join(parts))
        terms = [closed] if is_pair and self._vocabulary.has(TEXT, closed) else []
        if short := self._acronyms.short_form(closed_form(parts)):
            terms.append(stem(short.lower()))
            self.notes.append(f"{' '.join(parts)}: also {'' if wanted else 'without '}{short}")
        return terms

    def _compound(
        self, leaf: Leaf, parts: list[str], wanted: bool, highlights: Highlights
    ) -> tuple[list[q.Query], list[str]]:
        """`fine-tuning`, `SE(3)`, `pass@k`: the parts in a row, however they are joined, or closed up."""
        if wanted and not (leaf.unfinished or leaf.starred):
            parts = [self._corrected(part) or part for part in parts] if not self._is_known("".join(parts)) else parts
        elif wanted and not self._vocabulary.completions("".join(parts)):
            last = parts[-1] if self._vocabulary.completions(parts[-1]) else self._corrected(parts[-1]) or parts[-1]
            parts = [*(self._corrected(part) or part for part in parts[:-1]), last]
        stems, closed = [stem(part) for part in parts], "".join(parts)
        options = [q.Phrase(TEXT, stems), q.Term(TEXT, stem(closed), len(parts))]
        highlights.phrases |= {tuple(stems), (stem(closed),)}
        if wanted:
            self.bonuses += [q.Phrase(TITLE, stems, boost=TITLE_WEIGHT), q.Term(WORD, closed + JOINED, SPELLING_WEIGHT)]
        if self._reading is Reading.AS_PREFIXES and wanted:
            options.append(q.And([_prefix(WORD, part) for part in parts]))
            highlights.prefixes.update(parts)
        elif leaf.starred or (leaf.unfinished and wanted and not parts[-1].isdigit()):
            options.append(q.And([phrase(TEXT, stems[:-1], COMPLETION_WEIGHT), _prefix(WORD, closed)]))
        if self._reading is Reading.WITH_AUTHORS:
            options.append(q.Phrase(AUTHOR, parts))
        return options + self._spelled_out(leaf, closed, wanted, highlights), stems

    def _word(
        self, leaf: Leaf, parts: list[str], wanted: bool, highlights: Highlights
    ) -> tuple[list[q.Query], list[str]]:
        vocabulary, word = self._vocabulary, parts[0]
        # An acronym in capitals is finished: GP must not bring in GPU and GPT.
        finished = not leaf.unfinished or (_in_capitals(leaf.text) and self._is_common_acronym(word))
        growing = leaf.starred or (wanted and (not finished or self._reading is Reading.AS_PREFIXES))
        with_authors = self._reading is Reading.WITH_AUTHORS
        if wanted and not leaf.starred and not self._is_known(word) and not (growing and vocabulary.completions(word)):
            if vocabulary.has(AUTHOR, word):
                with_authors = True
                self.notes.append(f"{word}: found among the authors")
            elif vocabulary.completions(word):
                growing = True
                self.notes.append(f"took {word} as {word}*")
            else:
                word = self._corrected(word) or word

        elif wanted and leaf.text.islower() and (likelier := vocabulary.likelier_word(word)):
            self.notes.append(f"{word} is rare here: did you mean {likelier}?")

        term = stem(word)
        options = [q.Term(TEXT, term)] if not leaf.starred or vocabulary.has(WORD, word) else []
        if options and (word not in STOP_WORDS or _in_capitals(leaf.text)):
            highlights.phrases.add((term,))
            self.bonuses += [q.Term(TITLE, term, TITLE_WEIGHT), q.Term(WORD, word, EXACT_WEIGHT)] * wanted
        if vocabulary.has(WORD, word + JOINED):
            options.append(q.Term(WORD, word + JOINED, COMPLETION_WEIGHT))
        for pair in vocabulary.splits(word):
            options.append(q.Phrase(TEXT, pair, boost=COMPLETION_WEIGHT))
            highlights.phrases.add(tuple(pair))
        if with_authors:
            options.append(q.Term(AUTHOR, word))
            highlights.exact.add(word)
        options += self._spelled_out(leaf, word, wanted, highlights)
        if not growing:
            return options, [term]
        options.append(_prefix(WORD, word))
        if len(word) > 1 or leaf.starred:
            highlights.prefixes.add(word)
        if len(word) < SHORTEST_RANKED_PREFIX or not wanted:
            return options, []
        endings = list(dict.fromkeys(stem(w) for w in vocabulary.completions(word) if not w.endswith(JOINED)))
        self.bonuses += [q.Term(TEXT, ending, COMPLETION_WEIGHT) for ending in endings if ending != term]
        return options, [term] if word in vocabulary.completions(word) or not endings else endings[:1]

    def _is_known(self, word: str) -> bool:
        vocabulary = self._vocabulary
        return (
            vocabulary.has(TEXT, stem(word))
            or vocabulary.has(WORD, word + JOINED)
            or any(map(vocabulary.has_phrase, vocabulary.splits(word)))
        )

    def _is_common_acronym(self, word: str) -> bool:
        return bool(self._acronyms.meanings(stem(word))) and self._vocabulary.is_common(word)

    def _corrected(self, word: str) -> str | None:
        if self._vocabulary.has(TEXT, stem(word)) or not (correction := self._vocabulary.correction(word)):
            return None
        self.notes.append(f"corrected {word} to {correction}")
        return correction

    def _spelled_out(self, leaf: Leaf, word: str, wanted: bool, highlights: Highlights) -> list[q.Query]:
        key, in_capitals = stem(word), _in_capitals(leaf.text)
        if leaf.starred or (word in STOP_WORDS and not in_capitals):
            return []
        if long_form := self._acronyms.long_form(key, in_capitals):
            stems = [stem(part) for part in long_form.split()]
            highlights.phrases.add(tuple(stems))
            self.notes.append(f"{leaf.text}: also {'' if wanted else 'without '}{long_form}")
            return [phrase(TEXT, stems, 1 / len(stems))]
        if in_capitals and self._acronyms.is_ambiguous(key):
            meanings = ", ".join(meaning.long_form for meaning in self._acronyms.meanings(key)[:2])
            self.notes.append(f"{leaf.text} has several meanings, so none was added: {meanings}")
        return []

"""What one typed word may match: its spellings, its completions, its correction, and the long form of its acronym."""

from enum import Enum
from typing import NamedTuple

from whoosh import query as q

from index.search.analysis import JOINED, STOP_WORDS, singular_and_plural, stem, words
from index.search.highlight import Highlights
from index.search.query.acronyms import Acronyms, closed_form
from index.search.query.syntax import Leaf
from index.search.query.vocabulary import Vocabulary
from index.search.schema import AUTHOR, TEXT, TITLE, WORD

TITLE_WEIGHT = 0.6
HYPHENATED_WEIGHT = (
    1.0  # `physics-informed` itself comes before `physical information`, which has the same stems.
)
EXACT_WEIGHT = 0.3  # Likewise `optimization` before `optimism`.
GUESS_WEIGHT = 0.5  # completions, and other spellings of a compound
PREFIX_SCORE = 0.1
SHORTEST_RANKED_PREFIX = 3


class Reading(Enum):
    """How loosely words are taken, and the note that says so. Each is tried only when the one before finds nothing."""

    AS_TYPED = ""
    WITH_AUTHORS = "also looked among the authors"
    AS_PREFIXES = "no exact match: took each word as a beginning"


class Clause(NamedTuple):
    options: list[q.Query]  # A paper must match one of these.
    parts: list[str]  # the word, or the parts of a compound, as corrected
    stems: list[str]  # what it most likely stands for; nothing, while it is too short to tell
    is_filler: bool = False  # a stop word, which need not be there


def phrase(field: str, terms: list[str], boost: float = 1.0) -> q.Query:
    return (
        q.Term(field, terms[0], boost) if len(terms) == 1 else q.Phrase(field, terms, boost=boost)
    )


def quoted_phrase(field: str, parts: list[str]) -> q.Query:
    """Positions are kept for stems only, so the spellings are asked for apart: else `physical information` would do
    for "physics informed"."""
    spelled = [
        q.Or([q.Term(WORD, form) for form in singular_and_plural(part)])
        for part in dict.fromkeys(parts)
    ]
    return q.And([phrase(field, list(map(stem, parts))), *map(q.ConstantScoreQuery, spelled)])


def one_of(options: list[q.Query]) -> q.Query:
    return options[0] if len(options) == 1 else q.Or(options)


def _prefix(field: str, text: str) -> q.Query:
    return q.ConstantScoreQuery(q.Prefix(field, text), PREFIX_SCORE)


def _in_capitals(leaf: Leaf) -> bool:
    return sum(map(str.isupper, leaf.text)) >= 2


class Clauses:
    """Gathers on the way what raises a score, what to highlight and what to tell the user.

    With `wanted` false the words are being excluded, and then nothing is guessed: no completion and no correction.
    """

    def __init__(
        self, vocabulary: Vocabulary, acronyms: Acronyms, reading: Reading, *, wanted: bool
    ) -> None:
        self._vocabulary, self._acronyms, self.wanted = vocabulary, acronyms, wanted
        self._reading = reading if wanted else Reading.AS_TYPED
        self._also = "also" if wanted else "also without"
        self.bonuses: list[q.Query] = []
        self.highlights = Highlights()
        self.notes: list[str] = []

    def _is_growing(self, leaf: Leaf) -> bool:
        return leaf.starred or (leaf.unfinished and self.wanted)

    def author(self, leaf: Leaf) -> q.Query:
        *others, last = parts = words(leaf.text)
        self.highlights.exact.update(parts)
        options = [
            phrase(AUTHOR, parts),
            *[phrase(AUTHOR, [last, *others])] * bool(others),
        ]  # Files write both.
        # Li is a whole name, and must not bring in Lin and Liu.
        if leaf.starred or (
            self._is_growing(leaf) and (len(last) < 2 or not self._vocabulary.has(AUTHOR, last))
        ):
            options.append(
                q.And([*(q.Term(AUTHOR, part) for part in others), _prefix(AUTHOR, last)])
            )
        return one_of(options)

    def literal(self, leaf: Leaf) -> q.Query:
        """A quoted word or phrase, or one after `title:`. It is never expanded or corrected."""
        parts, field = words(leaf.text), TITLE if leaf.field else TEXT
        stems = list(map(stem, parts))
        if leaf.quoted and len(parts) == 1 and not self._is_growing(leaf):
            self.highlights.exact.add(parts[0])
            return q.And([q.Term(WORD, parts[0]), q.Term(field, stems[0])])
        self.highlights.phrases.add(tuple(stems))
        self.bonuses.append(phrase(TITLE, stems, TITLE_WEIGHT))
        if not self._is_growing(leaf):
            return quoted_phrase(field, parts) if leaf.quoted else phrase(field, stems)
        self.highlights.prefixes.add(parts[-1])
        endings = [ending for ending in self._endings(parts[-1]) if ending != stems[-1]]
        options = [
            phrase(field, stems),
            *(phrase(field, [*stems[:-1], end], GUESS_WEIGHT) for end in endings),
        ]
        return one_of(
            options + [_prefix(TITLE if leaf.field else WORD, parts[0])] * (len(parts) == 1)
        )

    def plain(self, leaf: Leaf) -> Clause:
        parts = words(leaf.text)
        return self._compound(leaf, parts) if len(parts) > 1 else self._word(leaf, parts[0])

    def note_compound(self, parts: list[str]) -> bool:
        """Whether papers hyphenate these words; those that do are raised."""
        if is_compound := self._vocabulary.is_hyphenated(closed := "".join(parts)):
            self.bonuses.append(q.Term(WORD, closed + JOINED, HYPHENATED_WEIGHT))
            self.highlights.phrases.add(tuple(map(stem, parts)))
        return is_compound

    def standing_for(self, parts: list[str], *, is_pair: bool) -> list[str]:
        """The single stems that may replace several words: their closed spelling, and their acronym."""
        if len(parts) < 2 or parts[-1] in STOP_WORDS:
            return []
        closed = stem("".join(parts))
        # `over smoothing` is `oversmoothing` if papers also hyphenate it, but `in formation` is not `information`.
        may_close = parts[0] not in STOP_WORDS or self._vocabulary.is_hyphenated("".join(parts))
        terms = [closed] if is_pair and may_close and self._vocabulary.has(TEXT, closed) else []
        if short := self._acronyms.short_form(closed_form(parts)):
            terms.append(stem(short.lower()))
            self.notes.append(f"{' '.join(parts)}: {self._also} {short}")
        self.highlights.phrases.update((term,) for term in terms)
        return terms

    def _compound(self, leaf: Leaf, parts: list[str]) -> Clause:
        """`fine-tuning`, `SE(3)`, `pass@k`: the parts in a row, however they are joined, or closed up."""
        growing = leaf.starred or (self._is_growing(leaf) and not parts[-1].isdigit())
        if self.wanted and not self._vocabulary.knows("".join(parts)):
            unfinished = growing and bool(self._vocabulary.completions(parts[-1]))
            parts = [
                *map(self._corrected, parts[:-1]),
                parts[-1] if unfinished else self._corrected(parts[-1]),
            ]
        stems, closed = list(map(stem, parts)), "".join(parts)
        options = [q.Phrase(TEXT, stems), q.Term(TEXT, stem(closed), len(parts))]
        self.highlights.phrases |= {tuple(stems), (stem(closed),)}
        self.bonuses += [
            q.Phrase(TITLE, stems, boost=TITLE_WEIGHT),
            q.Term(WORD, closed + JOINED, HYPHENATED_WEIGHT),
        ]
        if growing:
            options.append(q.And([phrase(TEXT, stems[:-1], GUESS_WEIGHT), _prefix(WORD, closed)]))
        if self._reading is Reading.WITH_AUTHORS:
            options.append(q.Phrase(AUTHOR, parts))
        elif self._reading is Reading.AS_PREFIXES:
            options.append(q.And([_prefix(WORD, part) for part in parts]))
            self.highlights.prefixes.update(parts)
        return Clause(options + self._spelled_out(leaf, closed), parts, stems)

    def _word(self, leaf: Leaf, word: str) -> Clause:
        # A common acronym in capitals is finished: GP must not bring in GPU and GPT.
        is_acronym = _in_capitals(leaf) and self._acronyms.is_common(stem(word))
        growing = (
            leaf.starred
            or (self._is_growing(leaf) and not is_acronym)
            or self._reading is Reading.AS_PREFIXES
        )
        is_author = self._reading is Reading.WITH_AUTHORS
        if self.wanted and not leaf.starred:
            if self._vocabulary.knows(word) or (growing and self._vocabulary.completions(word)):
                if leaf.text.islower() and (likelier := self._vocabulary.likelier_word(word)):
                    self.notes.append(f"{word} is rare here: did you mean {likelier}?")
            elif self._vocabulary.has(AUTHOR, word):
                is_author = True
                self.notes.append(f"{word}: found among the authors")
            elif self._vocabulary.completions(word):
                growing = True
                self.notes.append(f"took {word} as {word}*")
            else:
                word = self._corrected(word)

        is_stop_word = word in STOP_WORDS and not _in_capitals(leaf)
        options = (
            []
            if leaf.starred
            else self._spellings(word, is_stop_word) + self._spelled_out(leaf, word)
        )
        if is_author:
            options.append(q.Term(AUTHOR, word))
            self.highlights.exact.add(word)
        if growing:  # Even `the` may be on its way to `theory`, so it is no filler.
            return Clause([*options, _prefix(WORD, word)], [word], self._completed(leaf, word))
        return Clause(options, [word], [stem(word)], is_stop_word)

    def _spellings(self, word: str, is_stop_word: bool) -> list[q.Query]:
        """The word's stem and, where it is a compound closed up, the hyphenated and spaced spellings."""
        term, pairs = stem(word), self._vocabulary.splits(word)
        if not is_stop_word:
            self.highlights.phrases.update([(term,), *map(tuple, pairs)])
            self.bonuses += [q.Term(TITLE, term, TITLE_WEIGHT), q.Term(WORD, word, EXACT_WEIGHT)]
        hyphenated = [q.Term(WORD, word + JOINED, GUESS_WEIGHT)] * self._vocabulary.has(
            WORD, word + JOINED
        )
        return [
            q.Term(TEXT, term),
            *hyphenated,
            *(q.Phrase(TEXT, pair, boost=GUESS_WEIGHT) for pair in pairs),
        ]

    def _endings(self, prefix: str) -> list[str]:
        return list(
            dict.fromkeys(
                stem(w) for w in self._vocabulary.completions(prefix) if not w.endswith(JOINED)
            )
        )

    def _completed(self, leaf: Leaf, prefix: str) -> list[str]:
        """Every completion matches, and the commonest few are scored. Returns the likeliest stem."""
        if len(prefix) > 1 or leaf.starred:
            self.highlights.prefixes.add(prefix)
        if len(prefix) < SHORTEST_RANKED_PREFIX:
            return []
        endings = self._endings(prefix)
        self.bonuses += [
            q.Term(TEXT, end, GUESS_WEIGHT)
            for end in endings
            if leaf.starred or end != stem(prefix)
        ]
        return (
            [stem(prefix)]
            if prefix in self._vocabulary.completions(prefix) or not endings
            else endings[:1]
        )

    def _corrected(self, word: str) -> str:
        if self._vocabulary.has(TEXT, stem(word)) or not (
            correction := self._vocabulary.correction(word)
        ):
            return word
        self.notes.append(f"corrected {word} to {correction}")
        return correction

    def _spelled_out(self, leaf: Leaf, word: str) -> list[q.Query]:
        key, in_capitals = stem(word), _in_capitals(leaf)
        if word in STOP_WORDS and not (in_capitals and self._acronyms.is_common(key)):
            return []
        if long_form := self._acronyms.long_form(key, in_capitals):
            stems = list(map(stem, long_form.split()))
            self.highlights.phrases.add(tuple(stems))
            self.notes.append(f"{leaf.text}: {self._also} {long_form}")
            return [phrase(TEXT, stems, 1 / len(stems))]
        if in_capitals and self._acronyms.is_ambiguous(key):
            meanings = ", ".join(meaning.long_form for meaning in self._acronyms.meanings(key)[:2])
            self.notes.append(f"{leaf.text} has several meanings, so none was added: {meanings}")
        return []

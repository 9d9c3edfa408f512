"""An abstract, taken apart as the picker needs it."""

from bisect import bisect_left
from dataclasses import dataclass

from index.text.headline.acronyms import defined_acronyms, spelled_out
from index.text.headline.main_sentence import READ_AT_MOST, main_sentence_number
from index.text.headline.picker.tagger import Tag, Tagger
from index.text.headline.sentences import split_sentences
from index.text.headline.tidy import tidied
from index.text.headline.tokens import Token, stems_in, tokenize

Span = slice  # of tokens


@dataclass(frozen=True)
class Abstract:
    text: str
    """On one line, and tidied."""
    tokens: list[Token]
    tags: list[Tag]
    sentence_of: list[int]
    """For each token, the number of its sentence."""
    sentences: list[str]
    main_sentence: int | None
    long_forms: dict[str, str]
    name: str | None
    name_stems: set[str]

    def text_of(self, span: Span) -> str:
        return self.text[self.tokens[span.start].start : self.tokens[span.stop - 1].end]

    def stems_of(self, span: Span) -> list[str]:
        return [stem for token in self.tokens[span] for stem in token.stems]

    def text_before(self, place: int) -> str:
        """What a token's sentence has before it."""
        opening = bisect_left(self.sentence_of, self.sentence_of[place])
        return self.text[self.tokens[opening].start : self.tokens[place].start]


def take_apart(text: str, name: str | None, tagger: Tagger) -> Abstract:
    text = text.strip()[:READ_AT_MOST]
    sentences = [" ".join(sentence.split()) for sentence in split_sentences(text)]
    long_forms = defined_acronyms(" ".join(sentences))
    sentences = [spelled_out(sentence, long_forms, name) for sentence in sentences]
    plain_sentences = [tidied(sentence, name) for sentence in sentences]
    tokens = []
    sentence_of = []
    offset = 0
    for number, sentence in enumerate(plain_sentences):
        for token in tokenize(sentence):
            tokens.append(token.moved(offset))
            sentence_of.append(number)
        offset += len(sentence) + 1
    return Abstract(
        text=" ".join(plain_sentences),
        tokens=tokens,
        tags=tagger.tags(tokens),
        sentence_of=sentence_of,
        sentences=plain_sentences,
        main_sentence=main_sentence_number(sentences, name),
        long_forms=long_forms,
        name=name,
        name_stems=stems_in(name or ""),
    )

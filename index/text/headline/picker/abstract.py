"""An abstract, taken apart as the picker needs it."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass

from index.text.headline.acronyms import defined_acronyms, spelled_out
from index.text.headline.main_sentence import READ_AT_MOST, main_sentence_number
from index.text.headline.picker.tagger import Tag, Tagger
from index.text.headline.sentences import split_sentences
from index.text.headline.tokens import Token, stems_in, tokenize
from index.text.headline.wording.contribution import Wording
from index.text.headline.wording.options import wordings_of
from index.text.headline.wording.shorten import without_asides


@dataclass(frozen=True)
class Abstract:
    text: str
    """On one line, without bracketed acronyms and citations."""
    tokens: list[Token]
    tags: list[Tag]
    sentence_of: list[int]
    """For each token, the number of its sentence."""
    sentences: list[str]
    wordings: list[Wording]
    main_sentence: int | None
    long_forms: dict[str, str]
    name: str | None
    name_stems: set[str]

    def sentence_around(self, place: int) -> range:
        """The numbers of the tokens in the same sentence as this one."""
        sentence = self.sentence_of[place]
        first = bisect_left(self.sentence_of, sentence)
        return range(first, bisect_right(self.sentence_of, sentence))


def take_apart(text: str, name: str | None, tagger: Tagger) -> Abstract:
    text = text.strip()[:READ_AT_MOST]
    sentences = [" ".join(sentence.split()) for sentence in split_sentences(text)]
    long_forms = defined_acronyms(" ".join(sentences))
    sentences = [spelled_out(sentence, long_forms, name) for sentence in sentences]
    wordings = wordings_of(sentences, name)
    plain_sentences = [without_asides(sentence) for sentence in sentences]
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
        sentences=sentences,
        wordings=wordings,
        main_sentence=main_sentence_number(wordings),
        long_forms=long_forms,
        name=name,
        name_stems=stems_in(name or ""),
    )

"""Finds the sentence that says what a paper does. Quick enough for every cursor move."""

from index.text.headline.sentences import split_sentences
from index.text.headline.wording.contribution import Wording
from index.text.headline.wording.options import wordings_of

READ_AT_MOST = 4000  # characters
# Below this are afterthoughts, such as "we also evaluate".
_LEAST_WEIGHT = 0


def main_sentence(text: str, name: str | None) -> tuple[int, int] | None:
    """Its start and end in `text`, or None if no sentence speaks of the paper itself."""
    sentences = split_sentences(text[:READ_AT_MOST])
    if len(text) > READ_AT_MOST:
        sentences = sentences[:-1]  # It may be cut off.
    # A clause from which the name cannot be taken makes no headline, but its sentence will do here.
    unnamed = wordings_of(sentences, None) if name else []
    number = main_sentence_number(wordings_of(sentences, name) + unnamed)
    if number is None:
        return None
    end = 0
    for sentence in sentences[: number + 1]:
        end = text.index(sentence, end) + len(sentence)
    return end - len(sentences[number]), end


def main_sentence_number(wordings: list[Wording]) -> int | None:
    weighty = [wording for wording in wordings if wording.weight >= _LEAST_WEIGHT]
    if not weighty:
        return None
    return max(weighty, key=lambda wording: wording.weight).sentence

"""Shortens a sentence without understanding it, so in any language."""

from index.text.headline.tokens import tokenize

_SHORTEST_LAST_WORD = 4  # Shorter ones are mostly articles, prepositions and variables.


def cut_at_word(sentence: str, length: int) -> str:
    """With an ellipsis. Brackets and formulas are kept whole or left out."""
    sentence = sentence.rstrip(".。:, ") or sentence
    if len(sentence) <= length:
        return sentence
    for token in reversed(tokenize(sentence)):
        is_word = token.text.replace("-", "").isalpha() and len(token.text) >= _SHORTEST_LAST_WORD
        if token.end < length and is_word and token.stems:
            return sentence[: token.end] + "…"
    return sentence[: length - 1] + "…"

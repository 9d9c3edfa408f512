"""The part of a headline that says what the paper does, before it is cut to fit."""

from typing import NamedTuple

from index.text.headline.endings import Ending, endings_of
from index.text.headline.picker.tagger import Tag
from index.text.headline.soundness import sound_length
from index.text.headline.tokens import Token
from index.text.headline.wording.contribution import Form


class Clause(NamedTuple):
    text: str
    tokens: list[Token]
    endings: list[Ending]
    cost: float
    """How much less surely than the best clause it says what the paper does, in title words."""

    def from_token(self, first: int) -> "Clause":
        shift = self.tokens[first].start
        tokens = [token.moved(-shift) for token in self.tokens[first:]]
        endings = [Ending(end - shift, pause) for end, pause in self.endings if end > shift]
        return Clause(self.text[shift:], tokens, endings, self.cost)


def sound_endings(
    text: str, tokens: list[Token], tags: list[Tag], form: Form, name: str | None
) -> list[Ending]:
    limit = sound_length(text, tokens, tags, form, name)
    endings = [ending for ending in endings_of(tokens, tags, form) if ending.end <= limit]
    if text.endswith("?"):
        endings = [ending for ending in endings if ending.end == len(text)]
    return [ending for ending in endings if not _has_open_pair(text[: ending.end])]


def _has_open_pair(text: str) -> bool:
    has_open_quote = text.count("“") > text.count("”") or text.count('"') % 2 == 1
    return has_open_quote or text.count("(") != text.count(")")

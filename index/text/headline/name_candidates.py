"""Every stretch of an abstract that could be its method's name, with the features that tell.

A feature is a label such as `first near before: dubbed`. Its weight is trained, so a phrasing needs
no rule here.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from index.text.headline.sentences import split_sentences
from index.text.headline.word_kinds import FUNCTION_WORDS, is_coined, is_common
from index.text.ordinary_words import ordinary_words

LONGEST_NAME = 50  # characters
_MOST_WORDS = 5
_READ_AT_MOST = 4000  # characters; names are introduced early
_MOST_MENTIONS_READ = 8
_NEARBY = 10  # tokens
_ENDING = r"-(?:[a-z]+ed|like|style|free|driven|specific|aware|type|level|only)\b(?!-)"
_JOINT = r"(?:[-‑–&@^]|\.(?=\d|[A-Z]{2}\w)|\++-|\*-)"  # GPT-3.5, pass@k, A*-Net
_TOKEN = re.compile(
    rf"""
      {_ENDING}                           # of SockNet-based
    | \w+ (?: (?!{_ENDING}) {_JOINT} \w+ )*
      (?: \++(?!\w) | [*#!](?=[ ,)]) )?   # PointNet++, RRT*
    | \S
    """,
    re.VERBOSE,
)
_INNER_WORDS = frozenset("and of the then is to &".split())
_AUTHORS_VOICE = frozenset(["we", "our", "paper"])
_LINK = re.compile(r"(?:://|github\.)\S+")
_RUN = re.compile(r"(.)\1+")


class _Mention(NamedTuple):
    sentence: int  # its number
    before: list[str]  # the sentence's tokens nearby, the nearest first
    after: list[str]


def name_candidates(text: str) -> dict[str, set[str]]:
    """Each one's features, in order of appearance."""
    abstract = _Abstract(text[:_READ_AT_MOST])
    return {
        name: {*abstract.facts_of(name), *_spelling(name), *_surroundings(mentions)}
        for name, mentions in abstract.mentions.items()
        if not abstract.prefers_short_form_of(name)
    }


class _Abstract:
    def __init__(self, text: str) -> None:
        sentences = split_sentences(text)
        self.mentions: dict[str, list[_Mention]] = defaultdict(list)
        for number, sentence in enumerate(sentences):
            for name, before, after in _stretches(sentence):
                self.mentions[name].append(_Mention(number, before, after))
        self._most_mentions = max(map(len, self.mentions.values()), default=0)
        self._words = [set(_TOKEN.findall(sentence)) for sentence in sentences]
        self._prose = _LINK.sub("", text)
        self._link_parts = set(re.split("[/.]", "/".join(_LINK.findall(text)).lower()))

        # The background ends where the authors first speak of their own work.
        is_own = [any(word.lower() in _AUTHORS_VOICE for word in each) for each in self._words]
        self._background_end = is_own.index(True) if any(is_own) else 0
        self._coined = [name for name in self.mentions if " " not in name and is_coined(name)]
        self._coined_later = [
            name for name in self._coined if self.mentions[name][0].sentence >= self._background_end
        ]

    def prefers_short_form_of(self, name: str) -> bool:
        return " " in name and self._mentions_of_short_form(name) > len(self.mentions[name]) + 1

    def facts_of(self, name: str) -> list[str]:
        """Each weighs differently for a phrase, a coined word and any other word."""
        mentions = self.mentions[name]
        first, last = mentions[0].sentence, mentions[-1].sentence
        order = self._coined_later.index(name) if name in self._coined_later else None
        facts = {
            "": "",
            "mentions": min(len(mentions), 5),
            "most mentioned": len(mentions) == self._most_mentions,
            "after the background": _within(first - self._background_end, -1, 3),
            "last after the background": _within(last - self._background_end, -1, 1),
            "first sentence": first == 0,
            "sentences left": min(len(self._words) - 1 - last, 3),
            "order": order and min(order, 3),
            "length": min(len(name), 6),
            "in lower case": any(name.lower() in each for each in self._words),
            "starts another": any(other.startswith(f"{name}-") for other in self._coined),
            "is ordinary": name.lower() in ordinary_words(),
            "in a link, and outside": (name.lower() in self._link_parts, name in self._prose),
            "mentions of its short form": min(self._mentions_of_short_form(name), 2),
            "spelled nearby": _is_spelled_nearby(name, mentions[0]),
        }
        kind = "phrase" if " " in name else "coined" if name in self._coined else "word"
        return [f"{kind} {fact}: {value}" for fact, value in facts.items()]

    def _mentions_of_short_form(self, name: str) -> int:
        first = self.mentions[name][0]
        nearby = self.mentions.keys() & {*first.before, *first.after}
        short = [other for other in nearby if len(other) < len(name) and _spells(other, name)]
        return max((len(self.mentions[other]) for other in short), default=0)


def _spelling(name: str) -> Iterator[str]:
    yield f"shape: {_shape(name)[:6]}"
    yield f"ending: {name[-3:].lower()}"
    yield from (f"part: {part.lower()}" for part in re.split("[ -]", name))


def _surroundings(mentions: list[_Mention]) -> Iterator[str]:
    yield from (f"first {feature}" for feature in _neighbours(mentions[0], _NEARBY))
    for mention in mentions[:_MOST_MENTIONS_READ]:
        yield from _neighbours(mention)


def _stretches(sentence: str) -> Iterator[tuple[str, list[str], list[str]]]:
    """Runs of capitalised or odd words, and a plain word that is described: `darner, a sorter`."""
    found = list(_TOKEN.finditer(sentence))
    tokens = [token[0] for token in found]
    for start, token in enumerate(tokens):
        is_described = token.isalpha() and tokens[start + 1 : start + 3] in (
            [",", "a"],
            [",", "an"],
        )
        if not _is_marked(token) and not is_described:
            continue
        for end in range(start, min(start + _MOST_WORDS, len(tokens))):
            if end > start and not _is_marked(tokens[end]):
                if tokens[end] in _INNER_WORDS or tokens[end].startswith("-"):
                    continue
                break
            name = sentence[found[start].start() : found[end].end()]
            if 1 < len(name) <= LONGEST_NAME and not _belongs_to_everyone(name):
                yield name, tokens[:start][::-1][:_NEARBY], tokens[end + 1 :][:_NEARBY]


def _is_marked(token: str) -> bool:
    return token[0].isalnum() and (token[0].isupper() or is_coined(token))


def _belongs_to_everyone(name: str) -> bool:
    return is_common(name) or (name.istitle() and name.lower() in FUNCTION_WORDS)


def _neighbours(mention: _Mention, reach: int = 0) -> Iterator[str]:
    for side, tokens in (("before", mention.before), ("after", mention.after)):
        forms = [*map(_form, tokens[: max(reach, 3)]), "|"]
        for length in (1, 2, 3):
            yield f"{side}: {' '.join(forms[:length])}"
        yield from (f"near {side}: {form}" for form in forms[:reach])


def _form(token: str) -> str:
    """Of a name, only its kind says anything about its neighbour."""
    if is_coined(token):
        return "XX"
    is_name = token[0].isupper() and token.lower() not in FUNCTION_WORDS
    return "Xx" if is_name else "0" if token[0].isdigit() else token.lower()


def _shape(name: str) -> str:
    """`Xx-X0` for `Sock-GPT4`."""
    kinds = (
        "X" if c.isupper() else "x" if c.isalpha() else "0" if c.isdigit() else c for c in name
    )
    return _RUN.sub(r"\1", "".join(kinds))


def _is_spelled_nearby(name: str, mention: _Mention) -> bool:
    sides = (mention.before[::-1], mention.after)
    return any(_spells(name, " ".join(side)) for side in sides)


def _spells(short: str, long: str) -> bool:
    """Whether the capitals of `short` are, in order, initials of words in `long`."""
    capitals = [letter for letter in short if letter.isupper()]
    # Each `in` goes on from where the last one stopped, which checks the order.
    initials = (word[0].upper() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]", long))
    return len(capitals) > 1 and all(capital in initials for capital in capitals)


def _within(value: int, least: int, most: int) -> int:
    return max(least, min(value, most))

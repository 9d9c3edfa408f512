"""The name that a paper gives its own method.

Without a title, every stretch of the abstract that could be a name is a candidate, with features
such as `first near before: dubbed`. Their weights are trained, so a phrasing needs no rule here.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from math import fsum
from pathlib import Path
from typing import NamedTuple

from index.text.headline.main_sentence import PROPOSE, READ_AT_MOST, split_sentences
from index.text.headline.weights import weights_by_feature
from index.text.terms.acronyms import initials, spells
from index.text.word_kinds import (
    AUTHORS_VOICE,
    FUNCTION_WORDS,
    is_coined,
    is_common,
    ordinary_words,
)

WEIGHTS_FILE = Path(__file__).with_name("name_weights.tsv")  # `tests/training/method_names.py`

# A little under even odds, because some of the abstracts that taught "no name" do have one.
_LEAST_LOG_ODDS = -0.8
_GENRES = frozenset(
    """position survey review tutorial demo poster abstract editorial preface erratum correction
    comment note paper chapter part keynote perspective opinion reply proceedings introduction
    re""".split()
)
_ANNOUNCEMENT = re.compile(
    rf"""
    [ ] (?: (?:{PROPOSE}) e?s? | called | named | dubbed | termed ) [ ]
    (?: (?P<name> \w[\w+-]*+ ) (?= ,[ ] | [ ]\( | \.[ ] )   # SockNet, a sorter
      | (?:the[ ]|an?[ ])? (?:novel[ ]|new[ ])?
        (?:[A-Z][\w-]*+[ ]){{2,7}}+                         # Paired Sock Matching
        \( (?P<acronym> \w[\w+-]*+ ) \)                     # (PaSM)
    )
    """,
    re.VERBOSE,
)

_LONGEST_NAME = 50  # characters
_MOST_WORDS = 5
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
_LINK = re.compile(r"(?:://|github\.)\S+")
_WORD_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]")


def method_name(text: str, title: str | None = None) -> str | None:
    """The name, as `text` or `title` spells it. Both are readable text."""
    if title:
        return _name_in_title(title, text) or _announced_name(text)
    return _likeliest_name(text)


def _name_in_title(title: str, text: str) -> str | None:
    before_colon, colon, _ = title.partition(": ")
    name = before_colon.strip(" \"“”'‘’")
    words = name.split()
    if not colon or not 0 < len(words) <= _MOST_WORDS or len(name) > _LONGEST_NAME:
        return None
    if name.endswith("?") or name.isdecimal() or words[0].lower() in _GENRES:
        return None
    return name if _is_name_and_not_phrase(name, text) else None


def _is_name_and_not_phrase(name: str, text: str) -> bool:
    """Tell "Mask S-CNN" from "Less Is More" and "Rethinking LLMs"."""
    words = name.split()
    if len(words) == 1:
        return True
    # Only a name keeps its capitals in running text.
    if name in text and not words[-1].islower():
        return True
    if len(words) > 3 or words[0].endswith("ing"):
        return False
    if any(word.lower() in FUNCTION_WORDS for word in words):
        return False
    return any(map(_is_own_coinage, words))


def _announced_name(text: str) -> str | None:
    """A titled paper needs no name to be listed, so one search for the plainest wording will do."""
    found = _ANNOUNCEMENT.search(text)
    if not found:
        return None
    name = found["name"] or found["acronym"]
    return name if _is_own_coinage(name) else None


def _is_own_coinage(word: str) -> bool:
    return is_coined(word) and not is_common(word)


def _likeliest_name(text: str) -> str | None:
    weights = weights_by_feature(WEIGHTS_FILE)
    log_odds = {
        name: fsum(weights.get(feature, 0) for feature in features)
        for name, features in name_candidates(text).items()
    }
    best = max(log_odds, key=log_odds.__getitem__, default=None)
    return best if best and log_odds[best] >= _LEAST_LOG_ODDS else None


class _Mention(NamedTuple):
    sentence: int  # its number
    before: list[str]  # the sentence's tokens nearby, the nearest first
    after: list[str]


def name_candidates(text: str) -> dict[str, set[str]]:
    """Each one's features, in order of appearance."""
    abstract = _Abstract(text[:READ_AT_MOST])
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
        is_own = [any(word.lower() in AUTHORS_VOICE for word in each) for each in self._words]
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
        sides = (mentions[0].before[::-1], mentions[0].after)
        order = self._coined_later.index(name) if name in self._coined_later else None
        facts = {
            "": "",
            "mentions": min(len(mentions), 5),
            "most mentioned": len(mentions) == self._most_mentions,
            "after the background": max(-1, min(first - self._background_end, 3)),
            "last after the background": max(-1, min(last - self._background_end, 1)),
            "first sentence": first == 0,
            "sentences left": min(len(self._words) - 1 - last, 3),
            "order": order and min(order, 3),
            "length": min(len(name), 6),
            "in lower case": any(name.lower() in each for each in self._words),
            "starts another": any(other.startswith(f"{name}-") for other in self._coined),
            "is ordinary": name.lower() in ordinary_words(),
            "in a link, and outside": (name.lower() in self._link_parts, name in self._prose),
            "mentions of its short form": min(self._mentions_of_short_form(name), 2),
            "spelled nearby": any(_abbreviates(name, " ".join(side)) for side in sides),
        }
        kind = "phrase" if " " in name else "coined" if name in self._coined else "word"
        return [f"{kind} {fact}: {value}" for fact, value in facts.items()]

    def _mentions_of_short_form(self, name: str) -> int:
        first = self.mentions[name][0]
        nearby = self.mentions.keys() & {*first.before, *first.after}
        short = [other for other in nearby if len(other) < len(name) and _abbreviates(other, name)]
        return max((len(self.mentions[other]) for other in short), default=0)


def _spelling(name: str) -> Iterator[str]:
    shape = "".join(kind for kind, _ in groupby(name, _kind_of_character))  # Sock-GPT4 is Xx-X0.
    yield f"shape: {shape[:6]}"
    yield f"ending: {name[-3:].lower()}"
    yield from (f"part: {part.lower()}" for part in re.split("[ -]", name))


def _kind_of_character(char: str) -> str:
    if char.isupper():
        return "X"
    if char.isalpha():
        return "x"
    return "0" if char.isdigit() else char


def _surroundings(mentions: list[_Mention]) -> Iterator[str]:
    yield from (f"first {feature}" for feature in _neighbours(mentions[0], _NEARBY))
    for mention in mentions[:_MOST_MENTIONS_READ]:
        yield from _neighbours(mention)


def _stretches(sentence: str) -> Iterator[tuple[str, list[str], list[str]]]:
    """Runs of capitalised or odd words, and a plain word that is described: `darner, a sorter`."""
    found = list(_TOKEN.finditer(sentence))
    tokens = [token[0] for token in found]
    for start, token in enumerate(tokens):
        following = tokens[start + 1 : start + 3]
        is_described = token.isalpha() and following in ([",", "a"], [",", "an"])
        if not _is_marked(token) and not is_described:
            continue
        for end in range(start, min(start + _MOST_WORDS, len(tokens))):
            if end > start and not _is_marked(tokens[end]):
                if tokens[end] in _INNER_WORDS or tokens[end].startswith("-"):
                    continue
                break
            name = sentence[found[start].start() : found[end].end()]
            if 1 < len(name) <= _LONGEST_NAME and not _belongs_to_everyone(name):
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


def _abbreviates(short: str, long: str) -> bool:
    """Whether the capitals of `short` are, in order, initials of words in `long`."""
    capitals = [letter for letter in short if letter.isupper()]
    return len(capitals) > 1 and spells(initials(_WORD_PART.findall(long)).upper(), capitals)

"""Finds everything in an abstract that could be a name."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from index.text.headline.vocabulary import FUNCTION_WORDS, is_coined

OFFER = (
    r"(?:propos|introduc|present|develop|design|releas|creat|construct|describ|curat|contribut|devis)"
    r"(?:e|es|s|ed|ing)?"
)
_TOKEN = re.compile(
    r"\w+(?:(?:[-‑–/&@^]|\.(?=\d|[A-Z]{2}\w)|\++-|\*-)\w+)*(?:\++(?!\w)|[*#!](?=[ ,)]))?"
)
_MODIFIER = re.compile(r"-(?:[a-z]+ed|like|style|free|driven|specific|aware|type|level|only)$")
_QUANTITY = re.compile(r"[\d.,/–-]+(?:[kKMBTx]|st|nd|rd|th|ms|dB|GB|-[a-z-]+)?\+?")
_LONGEST_NAME = 6
_ABBREVIATION = re.compile(r"[”’\"]?(?: [a-z]+)? \(([^\s(),;]+)[),;]")
_JOINED_BY_SMALL_WORDS = re.compile(
    r"[A-Z][\w’'-]*(?: (?:(?:and|of|the|then|is|&) )?[A-Z][\w’'-]*){1,5}"
)


class Mention(NamedTuple):
    name: str
    sentence: str
    start: int
    number: int
    """The sentence's place in the abstract."""

    @property
    def end(self) -> int:
        return self.start + len(self.name)


def find_mentions(parts: list[str]) -> dict[str, list[Mention]]:
    """The mentions in these sentences, by name, in order of appearance. An acronym and its plural are one name."""
    groups: dict[str, list[Mention]] = defaultdict(list)
    for number, sentence in enumerate(parts):
        for name, start in _candidates(sentence):
            singular = name[:-1] if name.endswith("s") and name[-2:-1].isupper() else name
            groups[singular].append(Mention(name, sentence, start, number))
    _fold_long_names(groups)
    return groups


def _fold_long_names(groups: dict[str, list[Mention]]) -> None:
    """In `Long Name (LN)` the name is LN, unless the abstract goes on to use the long one."""
    for name, mentions in list(groups.items()):
        first = mentions[0]
        short = _ABBREVIATION.match(first.sentence, first.end)
        if short and len(short[1]) < len(name) and is_coined(short[1]):
            uses = len(groups.get(short[1]) or groups.get(short[1].removesuffix("s")) or ())
            if len(mentions) <= uses and (
                " " in name or name.count("-") > 1 or not is_coined(name)
            ):
                del groups[name]


def _candidates(sentence: str) -> Iterator[tuple[str, int]]:
    """Odd or capitalised words, runs of them, and plain words that are introduced as a name is."""
    runs: list[list[tuple[int, int]]] = []
    for token in _TOKEN.finditer(sentence):
        word, start = token[0], token.start()
        if word.isascii() and word.islower() and word.replace("-", "").isalpha():
            if sentence.startswith((", a ", ", an "), token.end()) and _is_introduced(
                sentence, start
            ):
                yield word, start
            continue
        word = _MODIFIER.sub("", word) if is_coined(word.partition("-")[0]) else word
        is_adverb = word.endswith("ly") and word.istitle() and sentence.startswith(",", token.end())
        if (is_adverb or word.lower() in FUNCTION_WORDS) and (start == 0 or len(word) == 1):
            continue
        if runs and runs[-1][-1][1] + 1 == start and sentence[start - 1] == " ":
            runs[-1].append((start, start + len(word)))
        elif not _QUANTITY.fullmatch(word) and sentence[max(0, start - 1) : start] not in (
            "/",
            ".",
        ):
            runs.append([(start, start + len(word))])
    for phrase in _JOINED_BY_SMALL_WORDS.finditer(sentence):
        is_one_name = re.search(" [a-z&]|[’']s ", phrase[0]) and not any(
            map(is_coined, phrase[0].split())
        )
        if is_one_name and _is_introduced(sentence, phrase.start()):
            yield phrase[0], phrase.start()
            runs = [run for run in runs if not phrase.start() <= run[0][0] < phrase.end()]
    for run in runs:
        if 1 < len(run) <= _LONGEST_NAME:
            yield sentence[run[0][0] : run[-1][1]], run[0][0]
        for start, end in run:
            word = sentence[start:end]
            if (
                len(word) > 1
                and (len(run) == 1 or is_coined(word))
                and not _QUANTITY.fullmatch(word)
            ):
                yield word, start


def _is_introduced(sentence: str, start: int) -> bool:
    before = sentence[max(0, start - 30) : start]
    return bool(re.search(rf"\b(?:{OFFER}|called|named|dubbed|termed) (?:the )?[“\"]?$", before))

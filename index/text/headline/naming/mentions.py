"""Finds everything in an abstract that could be a name."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from index.text.headline.word_kinds import FUNCTION_WORDS, is_coined

OFFER_VERB = (
    "(?:propos|introduc|present|develop|design|releas|creat|construct|describ|curat|contribut"
    "|devis)(?:e|es|s|ed|ing)?"
)
_INTRODUCTION = re.compile(rf"\b(?:{OFFER_VERB}|called|named|dubbed|termed) (?:the )?[“\"]?$")
_LONGEST_INTRODUCTION = 30
_WORD = re.compile(
    r"""
    \w+
    (?: (?: [-‑–/&@^] | \.(?=\d|[A-Z]{2}\w) | \++- | \*- ) \w+ )*   # GPT-3.5, pass@k, A*-Net
    (?: \++(?!\w) | [*#!](?=[ ,)]) )?                               # PointNet++, RRT*
    """,
    re.VERBOSE,
)
_ADJECTIVE_ENDING = re.compile(
    r"-(?:[a-z]+ed|like|style|free|driven|specific|aware|type|level|only)$"
)
_QUANTITY = re.compile(r"[\d.,/–-]+(?:[kKMBTx]|st|nd|rd|th|ms|dB|GB|-[a-z-]+)?\+?")
_MOST_WORDS = 6
_CAPITALISED_PHRASE = re.compile(
    r"""
    [A-Z][\w’'-]*
    (?: [ ] (?:(?:and|of|the|then|is|&)[ ])? [A-Z][\w’'-]* ){1,5}
    """,
    re.VERBOSE,
)
_SMALL_WORD_OR_POSSESSIVE = re.compile(" [a-z&]|[’']s ")
_SHORT_FORM = re.compile(r"[”’\"]?(?: [a-z]+)? \((?P<name>[^\s(),;]+)[),;]")


class Mention(NamedTuple):
    name: str
    start: int
    sentence: str
    sentence_number: int

    @property
    def end(self) -> int:
        return self.start + len(self.name)

    def before(self, length: int) -> str:
        return self.sentence[max(0, self.start - length) : self.start]

    def after(self) -> str:
        return self.sentence[self.end :]


class _Stretch(NamedTuple):
    """A word or a phrase of a sentence."""

    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def find_mentions(sentences: list[str]) -> dict[str, list[Mention]]:
    """The mentions of each name, in order of appearance. An acronym's plural is the same name."""
    by_name: dict[str, list[Mention]] = defaultdict(list)
    for number, sentence in enumerate(sentences):
        for name, start in _possible_names(sentence):
            by_name[_singular(name)].append(Mention(name, start, sentence, number))
    for name in list(by_name):
        if _gives_way_to_short_form(name, by_name):
            del by_name[name]
    return by_name


def _singular(name: str) -> str:
    without_s = name.removesuffix("s")
    return without_s if without_s[-1:].isupper() else name


def _gives_way_to_short_form(name: str, by_name: dict[str, list[Mention]]) -> bool:
    """In `Long Name (LN)` the name is LN, unless the abstract goes on to use the long one."""
    mentions = by_name[name]
    found = _SHORT_FORM.match(mentions[0].after())
    if not found:
        return False
    short = found["name"]
    if len(short) >= len(name) or not is_coined(short):
        return False
    short_mentions = by_name.get(short) or by_name.get(short.removesuffix("s"), [])
    if len(mentions) > len(short_mentions):
        return False
    return " " in name or name.count("-") > 1 or not is_coined(name)


def _possible_names(sentence: str) -> Iterator[_Stretch]:
    """Odd or capitalised words, runs of them, and plain words that are introduced as a name is."""
    marked_words = []
    for word in _WORD.finditer(sentence):
        if _is_plain(word.group()):
            if _is_introduced_and_described(word):
                yield _Stretch(word.group(), word.start())
        elif marked := _marked_word(word):
            marked_words.append(marked)
    phrases = _introduced_phrases(sentence)
    yield from phrases
    for run in _runs(marked_words, sentence):
        if not any(phrase.start <= run[0].start < phrase.end for phrase in phrases):
            yield from _names_in_run(run)


def _is_plain(word: str) -> bool:
    return word.isascii() and word.islower() and word.replace("-", "").isalpha()


def _is_introduced_and_described(word: re.Match[str]) -> bool:
    """As in "we present darner, a sorter"."""
    is_described = word.string.startswith((", a ", ", an "), word.end())
    return is_described and _is_introduced(word.string, word.start())


def _is_introduced(sentence: str, start: int) -> bool:
    before = sentence[max(0, start - _LONGEST_INTRODUCTION) : start]
    return _INTRODUCTION.search(before) is not None


def _marked_word(found: re.Match[str]) -> _Stretch | None:
    """The word without an ending like "-based", unless grammar alone explains its capital."""
    word = found.group()
    first_part, _, _ = word.partition("-")
    if is_coined(first_part):
        word = _ADJECTIVE_ENDING.sub("", word)
    if found.start() == 0 or len(word) == 1:
        comma_follows = found.string.startswith(",", found.end())
        is_adverb = comma_follows and word.endswith("ly") and word.istitle()
        if is_adverb or word.lower() in FUNCTION_WORDS:
            return None
    return _Stretch(word, found.start())


def _introduced_phrases(sentence: str) -> list[_Stretch]:
    """Names such as "Divide and Conquer", which their small words would split into two runs."""
    phrases = []
    for found in _CAPITALISED_PHRASE.finditer(sentence):
        phrase = found.group()
        if not _SMALL_WORD_OR_POSSESSIVE.search(phrase) or any(map(is_coined, phrase.split())):
            continue
        if _is_introduced(sentence, found.start()):
            phrases.append(_Stretch(phrase, found.start()))
    return phrases


def _runs(words: list[_Stretch], sentence: str) -> list[list[_Stretch]]:
    """Groups the words that have only a space between them."""
    runs: list[list[_Stretch]] = []
    run_end = None
    for word in words:
        previous = sentence[word.start - 1] if word.start else ""
        is_within_address = previous in ("/", ".")
        if previous == " " and run_end == word.start - 1:
            runs[-1].append(word)
        elif is_within_address or _QUANTITY.fullmatch(word.text):
            continue
        else:
            runs.append([word])
        run_end = word.end
    return runs


def _names_in_run(run: list[_Stretch]) -> Iterator[_Stretch]:
    if 1 < len(run) <= _MOST_WORDS:
        phrase = " ".join(word.text for word in run)
        yield _Stretch(phrase, run[0].start)
    for word in run:
        stands_alone = len(run) == 1 or is_coined(word.text)
        if stands_alone and len(word.text) > 1 and not _QUANTITY.fullmatch(word.text):
            yield word

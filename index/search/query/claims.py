"""How strongly a paper claims a nickname as its own."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from index.model import Paper
from index.search.analysis import closed_up, stems_of, words

IS_ITS_NAME = 2.0
TITLE_OPENS_WITH_IT = 1.5  # with the long form
TITLE_HOLDS_IT = 0.7
ANNOUNCED = 1.2  # "we propose Sock Matching (SoMa)"
EXPLAINED = 0.8  # "we train SoMa, a sorter"
TAKEN_FOR_GRANTED = 1.5  # "SoMa is slow. We speed it up"
A_MENTION = 0.05
MOST_MENTIONS = 4
STRONGEST_CLAIM = IS_ITS_NAME + ANNOUNCED + MOST_MENTIONS * A_MENTION

LOOKED_BACK = 160  # characters
LONGEST_APPOSITION = 7  # words between the verb and the name, beside the long form

_LAST_ANNOUNCING_VERB = re.compile(
    r".*\b(?:(?:propos|introduc|nam|dubb)e[sd]?|(?:present|call|term|coin|develop)(?:s|ed)?|dub)\b",
    re.DOTALL,
)
_EARLIER_SENTENCES = re.compile(r".*[.?!]\s", re.DOTALL)
# After one of these comes what the proposal is for, or like, and no longer the proposal itself.
_TURNS_AWAY = frozenset(
    """and by for from in including into like of on over than that to using via which with
    within""".split()
)
_ENDS_A_NAME = re.compile(r"[),:.]| \(")
_OPENS_AN_EXPLANATION = re.compile(r", (?:an?|that|which) |: | \([A-Z]")
_OWN_WORK = re.compile(r"\b(?:we|our|this (?:paper|work))\b", re.IGNORECASE)


class Nickname(NamedTuple):
    word: str  # closed up
    long_form: tuple[str, ...]  # stems; none where it is no acronym


def claim(paper: Paper, nickname: Nickname) -> float:
    by_title = _by_title(paper, nickname)
    mentions = _mentions(paper.text, nickname.word)
    by_abstract = max((_by_mention(mention, nickname) for mention in mentions), default=0)
    if not (by_title or by_abstract):
        return 0
    total = by_title + by_abstract + A_MENTION * min(len(mentions), MOST_MENTIONS)
    if by_title < IS_ITS_NAME and _takes_for_granted(paper.text, nickname):
        return total - TAKEN_FOR_GRANTED
    return total


def _takes_for_granted(text: str, nickname: Nickname) -> bool:
    """Whether it speaks of the thing before it speaks of its own work."""
    background = _OWN_WORK.split(text, maxsplit=1)[0]
    if _mentions(background, nickname.word):
        return True
    return bool(nickname.long_form) and _spaced(nickname.long_form) in _spaced(stems_of(background))


def _spaced(stems: Iterable[str]) -> str:
    return f" {' '.join(stems)} "


def _by_title(paper: Paper, nickname: Nickname) -> float:
    if closed_up(paper.name or "") == nickname.word:
        return IS_ITS_NAME
    if not nickname.long_form:
        return 0
    title = _spaced(stems_of(paper.title or ""))
    long_form = _spaced(nickname.long_form)
    if title.startswith(long_form):
        return TITLE_OPENS_WITH_IT
    return TITLE_HOLDS_IT if long_form in title else 0


def _mentions(text: str, word: str) -> list[re.Match[str]]:
    """Those with a capital, as a name has. `GPT-3` is a mention of `gpt3`."""
    spelled = "-?".join(map(re.escape, word))
    found = re.finditer(rf"(?<![\w/-]){spelled}s?(?![\w-])", text, re.IGNORECASE)
    return [mention for mention in found if not mention[0].islower()]


def _by_mention(mention: re.Match[str], nickname: Nickname) -> float:
    text = mention.string
    before = text[max(mention.start() - LOOKED_BACK, 0) : mention.start()]
    sentence = _EARLIER_SENTENCES.sub("", before, count=1)
    if _ENDS_A_NAME.match(text, mention.end()) and _announces(sentence, nickname):
        return ANNOUNCED
    is_defined = bool(nickname.long_form) and sentence.endswith("(")
    if is_defined or _OPENS_AN_EXPLANATION.match(text, mention.end()):
        return EXPLAINED
    return 0


def _announces(sentence: str, nickname: Nickname) -> bool:
    """Whether the start of a sentence leads up to the name of what the paper proposes."""
    verb = _LAST_ANNOUNCING_VERB.match(sentence)
    if verb is None:
        return False
    between = words(sentence[verb.end() :])
    if nickname.long_form and sentence.endswith("("):
        between = between[: -len(nickname.long_form)]
    return len(between) <= LONGEST_APPOSITION and _TURNS_AWAY.isdisjoint(between)

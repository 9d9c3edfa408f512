"""Everything that could be an abstract's own name, with its clues."""

import re
from collections import Counter

from index.text.headline.naming.clues import Clue, true_clues
from index.text.headline.naming.context_clues import AUTHORS_VOICE, context_clues
from index.text.headline.naming.mentions import Mention, find_mentions
from index.text.headline.naming.spelling import address_pattern, spelling_clues, spells
from index.text.headline.sentences import split_sentences
from index.text.headline.word_kinds import is_coined, is_common

LONGEST_NAME = 50
# Names are introduced early, and weighing them takes time that grows faster than the text.
_READ_AT_MOST = 4000

_ADDRESS = re.compile(r"(?:://|github\.)\S+")
_REPOSITORY = re.compile(
    r"""
    github\. (?: com/[\w.-]+ | io(?:/projects?)? ) /
    (?P<name> \w++ (?:-[A-Z]\w*+)? )
    (?!-)   # with more hyphens it is a description
    """,
    re.VERBOSE,
)
_YEAR = re.compile(r"\d{2}")

# Without any of these, a word may have its capital only because it opens a sentence.
_SIGNS_OF_NAME = {Clue.OFFERED, Clue.CHRISTENED, Clue.COINED, Clue.MID_SENTENCE, Clue.DESCRIBED}
_SIGNS_OF_OWNERSHIP = {Clue.OFFERED_BY_AUTHORS, Clue.CHRISTENED, Clue.OURS}
_SIGNS_OF_INTRODUCTION = {Clue.OFFERED, Clue.CHRISTENED, Clue.LONG_NAME_OFFERED}

CluesByName = dict[str, set[Clue]]


def name_candidates(text: str) -> CluesByName:
    """In order of appearance."""
    text = text[:_READ_AT_MOST]
    candidates = _mentioned_candidates(text)
    _add_order_of_introduction(candidates)
    _add_other_spellings(candidates, text)
    _add_comparisons(candidates)
    _add_repositories(candidates, text)
    return {
        name: clues
        for name, clues in candidates.items()
        if len(name) <= LONGEST_NAME and not is_common(name)
    }


def _mentioned_candidates(text: str) -> CluesByName:
    sentences = split_sentences(text)
    background_end = _background_end(sentences)
    by_name = find_mentions(sentences)
    counts = [len(mentions) for name, mentions in by_name.items() if not is_common(name)]
    highest_count = max(counts, default=0)

    candidates = {}
    for mentions in by_name.values():
        clues = context_clues(mentions)
        name = _usual_spelling(mentions)
        clues |= spelling_clues(name)
        is_only_in_background = mentions[-1].sentence_number < background_end
        if _is_ruled_out(clues, is_only_in_background):
            continue
        clues |= _spread_clues(mentions, background_end, len(sentences))
        if any(mention.name != name for mention in mentions):
            clues.discard(Clue.PLURAL)
        if len(mentions) == highest_count and highest_count > 1:
            clues.add(Clue.MOST_MENTIONED)
        if Clue.THREE_TIMES in clues and len(name) <= 3:
            clues.add(Clue.SHORT_BUT_REPEATED)
        candidates[name] = clues
    return candidates


def _background_end(sentences: list[str]) -> int:
    """The number of the first sentence in which the authors speak of their own work."""
    for number, sentence in enumerate(sentences):
        if AUTHORS_VOICE.search(sentence):
            return number
    return 0


def _usual_spelling(mentions: list[Mention]) -> str:
    """The singular or the plural, whichever is more frequent. The singular wins a tie."""
    counts = Counter(mention.name for mention in mentions)
    shortest_first = sorted(counts, key=len)
    return max(shortest_first, key=lambda name: counts[name])


def _is_ruled_out(clues: set[Clue], is_only_in_background: bool) -> bool:
    if clues.isdisjoint(_SIGNS_OF_NAME):
        return True
    if Clue.SOMEONE_ELSES in clues and clues.isdisjoint(_SIGNS_OF_OWNERSHIP):
        return True
    return is_only_in_background and clues.isdisjoint({Clue.CHRISTENED, Clue.DESCRIBED})


def _spread_clues(mentions: list[Mention], background_end: int, sentence_count: int) -> set[Clue]:
    count = len(mentions)
    first = mentions[0].sentence_number
    last = mentions[-1].sentence_number
    last_but_one = sentence_count - 2
    return true_clues(
        {
            Clue.TWICE: count >= 2,
            Clue.THREE_TIMES: count >= 3,
            Clue.FIVE_TIMES: count >= 5,
            Clue.IN_FIRST_SENTENCE: first == 0,
            Clue.IN_BACKGROUND: first < background_end,
            Clue.RIGHT_AFTER_BACKGROUND: first == background_end,
            Clue.REPEATED_AFTER_BACKGROUND: first >= background_end and count >= 3,
            Clue.ONLY_LATE: first >= last_but_one and first > background_end + 1,
            Clue.UNTIL_THE_END: last >= last_but_one and last > first,
        }
    )


def _add_order_of_introduction(candidates: CluesByName) -> None:
    order = Clue.INTRODUCED_FIRST
    for name, clues in candidates.items():
        if clues & _SIGNS_OF_INTRODUCTION and not is_common(name):
            clues.add(order)
            order = Clue.INTRODUCED_LATER


def _add_other_spellings(candidates: CluesByName, text: str) -> None:
    addresses = " ".join(_ADDRESS.findall(text)).lower()
    for name, clues in candidates.items():
        if _is_in_address(name, addresses):
            clues.add(Clue.IN_LINK)
        if _is_also_in_lower_case(name, text):
            clues.add(Clue.ALSO_IN_LOWER_CASE)


def _is_in_address(name: str, addresses: str) -> bool:
    if not addresses or len(name) <= 2:
        return False
    whole_part = rf"[/.]{address_pattern(name)}(?:[/ .]|$)"
    return re.search(whole_part, addresses) is not None


def _is_also_in_lower_case(name: str, text: str) -> bool:
    if " " in name or is_coined(name):
        return False
    word_outside_address = rf"\b{re.escape(name.lower())}\b(?![/.]\w)"
    return re.search(word_outside_address, text) is not None


def _add_comparisons(candidates: CluesByName) -> None:
    new_words = [name for name, clues in candidates.items() if _is_new_word(name, clues)]
    if new_words:
        candidates[new_words[0]].add(Clue.FIRST_COINED_WORD)
    if len(new_words) == 1:
        candidates[new_words[0]].add(Clue.ONLY_COINED_WORD)
    for name, clues in candidates.items():
        for other in new_words:
            if other == name:
                continue
            if other.startswith(name):
                clues.add(Clue.STEM_OF_ANOTHER)
            if other in name:
                clues.add(Clue.EXTENDS_ANOTHER)
            if len(other) < len(name) and spells(other, name):
                clues.add(Clue.HAS_SHORT_FORM)


def _is_new_word(name: str, clues: set[Clue]) -> bool:
    if Clue.SEVERAL_WORDS in clues or Clue.IN_BACKGROUND in clues:
        return False
    return Clue.COINED in clues and not is_common(name)


def _add_repositories(candidates: CluesByName, text: str) -> None:
    """Some abstracts name their method only in the address of its code."""
    for repository in _REPOSITORY.findall(text):
        if not is_coined(repository) or _YEAR.search(repository):
            continue
        patterns = [address_pattern(name) for name in candidates if is_coined(name)]
        if not any(re.search(pattern, repository.lower()) for pattern in patterns):
            candidates[repository] = {Clue.ONLY_IN_LINK} | spelling_clues(repository)

"""A note that can be edited in several places at once, and merged in any order.

Each word keeps the name that it got when it was typed, and a note knows which names it has seen.
So a word that one side lacks was deleted there if that side has seen it, and is new otherwise.
Nothing is kept of deleted words.
"""

import os
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from index.text.patterns import lazy_pattern

PARAGRAPH_BREAK = "\n\n"
# Words that came without names are numbered from here, apart from any that their edit typed.
FIRST_UNNAMED = 10**9
EVERY_NUMBER = 2 * FIRST_UNNAMED

_UNSPACED = "\u2e80-\ud7ff"  # Chinese, Japanese and Korean
_WORD = lazy_pattern(rf"\s*(?:[^\W{_UNSPACED}]+|\S)|\s+")
_LETTER = lazy_pattern(rf"[^\W{_UNSPACED}]")
_ENDS_OF_SENTENCES = (".", "?", "!", "。")


class WordName(NamedTuple):
    edit: int  # the time at which that edit began
    number: int


class Word(NamedTuple):
    name: WordName
    text: str  # with the white space before it


class Note(NamedTuple):
    words: tuple[Word, ...] = ()
    seen: tuple[tuple[int, int], ...] = ()
    """Each edit that went into it, oldest first, with the first number that it has not seen."""

    @property
    def text(self) -> str:
        text = "".join([word.text for word in self.words])
        return text if text.strip() else ""

    @property
    def edits(self) -> list[int]:
        return [edit for edit, _ in self.seen]

    @property
    def changed(self) -> int:
        return self.seen[-1][0] if self.seen else 0


def plain_note(text: str, changed: int, earlier: Iterable[int] = ()) -> Note:
    """One whose words have no names. It replaces all that the `earlier` edits wrote."""
    numbered = enumerate(_WORD.findall(text), FIRST_UNNAMED)
    words = tuple(Word(WordName(changed, number), word) for number, word in numbered)
    return Note(words, tuple((edit, EVERY_NUMBER) for edit in sorted({changed, *earlier})))


def next_edit(note: Note, now: int) -> int:
    """After its last, which may come from a fast clock. Two machines must not choose the same."""
    return now if now > note.changed else note.changed + 1 + int.from_bytes(os.urandom(3))


def edited(note: Note, text: str, edit: int) -> Note:
    """One `edit` may go through many texts, as while it is being typed."""
    if text == note.text:
        return note
    seen = dict(note.seen)
    number = seen.get(edit, 0)
    typed = _WORD.findall(text)
    old_places = dict(_kept_words([word.text for word in note.words], typed))
    words = []
    for place, word in enumerate(typed):
        if place in old_places:
            words.append(Word(note.words[old_places[place]].name, word))
        else:
            words.append(Word(WordName(edit, number), word))
            number += 1
    seen[edit] = number + 1  # A deletion must count too.
    return Note(tuple(words), tuple(sorted(seen.items())))


def _kept_words(old: list[str], new: list[str]) -> Iterator[tuple[int, int]]:
    """The new and the old place of each. A sentence that was written anew keeps none."""
    old_starts, new_starts = _sentence_starts(old), _sentence_starts(new)
    old, new = [word.strip() for word in old], [word.strip() for word in new]
    sentences = SequenceMatcher(
        a=[tuple(old[start:end]) for start, end in pairwise(old_starts)],
        b=[tuple(new[start:end]) for start, end in pairwise(new_starts)],
        autojunk=False,
    )
    for _, old_first, old_last, new_first, new_last in sentences.get_opcodes():
        old_start, new_start = old_starts[old_first], new_starts[new_first]
        was, now = old[old_start : old_starts[old_last]], new[new_start : new_starts[new_last]]
        for new_place, old_place in _kept_in_passage(was, now):
            yield new_start + new_place, old_start + old_place


def _kept_in_passage(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    start = len(os.path.commonprefix([old, new]))  # noqa: RUF071 - Of lists. It spares the slow part.
    pairs = [(place, place) for place in range(start)]
    for block in SequenceMatcher(a=old[start:], b=new[start:]).get_matching_blocks():
        pairs += [(start + block.b + step, start + block.a + step) for step in range(block.size)]
    kept = sum(old[place].isalnum() for _, place in pairs)
    counts = [sum(map(str.isalnum, words)) for words in (old, new)]
    # Or else two new sentences would be threaded on the `the` that they share.
    is_written_anew = kept < min(counts) and 2 * kept <= counts[0]
    return [] if is_written_anew else pairs


def _sentence_starts(words: list[str]) -> list[int]:
    """And then the end of the last."""
    starts = [
        place
        for place, (before, word) in enumerate(pairwise(words), 1)
        if "\n" in word or (before.endswith(_ENDS_OF_SENTENCES) and word[0].isspace())
    ]
    return [0, *starts, len(words)]


def sentences_only_in(note: Note, *others: Note) -> list[str]:
    elsewhere = {sentence for other in others for sentence in _sentences(other)}
    return [sentence for sentence in _sentences(note) if sentence and sentence not in elsewhere]


def _sentences(note: Note) -> list[str]:
    words = [word.text for word in note.words]
    return ["".join(words[start:end]).strip() for start, end in pairwise(_sentence_starts(words))]


class _Insertion(NamedTuple):
    """What only one side has between two words that both have. They sort as they are to stand."""

    deleted_before: int  # What follows a replaced word must follow its replacement.
    words: list[Word]


def merged(one: Note, other: Note, *, drop_repeats: bool = True) -> Note:
    """With `drop_repeats`, what both sides typed in one place stands there once."""
    if one == other:
        return one
    sides = sorted((one, other), key=lambda note: (sum(dict(note.seen).values()), note))[::-1]
    common = {word.name for word in one.words} & {word.name for word in other.words}
    ours, theirs = _insertions(one, other, common), _insertions(other, one, common)
    words: list[Word] = []
    for anchor in (None, *(word for word in sides[0].words if word.name in common)):
        words += [anchor] if anchor else []
        name = anchor.name if anchor else None
        first, second = (each.words for each in sorted([ours[name], theirs[name]]))
        repeats = _repeats(first, second) if drop_repeats else set()
        words += [word for word in first + second if word.name not in repeats]
    seen = dict(sorted(one.seen + other.seen))  # The higher number of an edit comes last.
    return Note(tuple(_spaced(words, sides)), tuple(seen.items()))


def _insertions(
    note: Note, other: Note, common: set[WordName]
) -> dict[WordName | None, _Insertion]:
    """By the common word before each."""
    seen = dict(other.seen)
    anchor = None
    found: dict[WordName | None, _Insertion] = {anchor: _Insertion(0, [])}
    for word in note.words:
        if word.name in common:
            anchor = word.name
            found[anchor] = _Insertion(0, [])
        elif word.name.number >= seen.get(word.name.edit, 0):
            found[anchor].words.append(word)
        elif not found[anchor].words:
            found[anchor] = _Insertion(found[anchor].deleted_before + 1, [])
    return found


def _repeats(first: list[Word], second: list[Word]) -> set[WordName]:
    """Of two equal paragraphs always the later, so that no two merges drop one each."""
    ours, theirs = _paragraphs(first), _paragraphs(second)
    in_both = filter(None, ours.keys() & theirs)
    return {name for text in in_both for name in max(ours[text], theirs[text])}


def _paragraphs(words: list[Word]) -> dict[str, list[WordName]]:
    starts = [place for place, word in enumerate(words) if PARAGRAPH_BREAK in word.text]
    paragraphs = [words[start:end] for start, end in pairwise([0, *starts, len(words)])]
    return {Note(tuple(each)).text.strip(): [word.name for word in each] for each in paragraphs}


def _spaced(words: list[Word], sides: list[Note]) -> Iterator[Word]:
    """Each with the space that it had after the same word, or else with one that fits."""
    texts: dict[tuple[WordName | None, WordName], str] = {}
    widest: dict[WordName, str] = {}
    for side in reversed(sides):
        for before, word in zip((None, *side.words), side.words, strict=False):
            texts[before.name if before else None, word.name] = word.text
            widest[word.name] = max(word.text, widest.get(word.name, ""), key=len)
    for before, word in zip((None, *words), words, strict=False):
        if (pair := (before.name if before else None, word.name)) in texts:
            text = texts[pair]
        elif before is None:
            text = word.text.lstrip()
        elif (None, word.name) in texts:
            text = PARAGRAPH_BREAK + word.text.lstrip()
        else:
            text = widest[word.name]
            if _LETTER.match(text) and _LETTER.match(before.text[-1:]):
                text = f" {text}"  # Or else the two would fuse.
        yield Word(word.name, text)


def as_runs(note: Note) -> list[tuple[int, int, list[str]]]:
    """For storing: an edit, a number, and the words that count on from there."""
    runs: list[tuple[int, int, list[str]]] = []
    expected = None
    for (edit, number), text in note.words:
        if (edit, number) != expected:
            runs.append((edit, number, []))
        runs[-1][2].append(text)
        expected = (edit, number + 1)
    return runs


def from_runs(runs: Iterable[tuple[int, int, list[str]]], seen: Iterable[list[int]]) -> Note:
    """Raises `ValueError` or `TypeError` unless they are a note's."""
    words = [
        Word(WordName(edit, number), text)
        for edit, first, texts in runs
        for number, text in enumerate(texts, first)
    ]
    counts = dict(sorted((edit, count) for edit, count in seen))
    are_whole_numbers = all(type(each) is int for pair in counts.items() for each in pair)
    are_seen = all(name.number < counts.get(name.edit, 0) for name, _ in words)
    if not (are_whole_numbers and are_seen and len(dict(words)) == len(words)):
        raise ValueError("not a note")
    return Note(tuple(words), tuple(counts.items()))

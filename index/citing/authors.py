"""Whether an entry's authors are a paper's, however their names are shortened or spelled."""

from difflib import SequenceMatcher
from itertools import product
from typing import NamedTuple

from index.identity.evidence import Author, Evidence
from index.model.ids import essence
from index.text.safe import shortened

RESPELLED = 0.8  # the share of their letters that two spellings of a name have in common
MOST_NAMED = 3

# Those that do not start as the full name does.
_NICKNAMES = dict(
    pair.split("=")
    for pair in """
    andy=andrew bill=william bob=robert dima=dmitry drew=andrew gabe=gabriel jack=john jake=jacob
    jim=james jimmy=james joe=joseph kate=katherine katie=katherine kostas=konstantinos
    liz=elizabeth mike=michael misha=mikhail sasha=alexander ted=edward tom=thomas tony=anthony
    """.split()
)


class AuthorsCompared(NamedTuple):
    strangers: list[str]  # in the entry alone
    missing: list[str]
    places: list[int]  # among the paper's authors, of each of the others

    @property
    def reason(self) -> str:
        """Empty where they agree."""
        reasons = []
        if self.strangers:
            reasons.append(f"not on the paper: {shortened(self.strangers, MOST_NAMED, '; ')}")
        if self.missing:
            reasons.append(f"missing: {shortened(self.missing, MOST_NAMED, '; ')}")
        is_in_order = self.places == sorted(self.places)
        return "; ".join(reasons) if reasons or is_in_order else "in another order"


def compare_authors(entry: Evidence, paper: Evidence) -> AuthorsCompared:
    """After `and others` any may be missing."""
    places: list[int] = []
    strangers = []
    for author in entry.authors:
        after_the_last = places[-1] + 1 if places else 0
        in_turn = [*range(after_the_last, len(paper.authors)), *range(after_the_last)]
        free = (place for place in in_turn if place not in places)
        place = next((each for each in free if _is_one_person(author, paper.authors[each])), None)
        if place is None:
            strangers.append(author.written)
        else:
            places.append(place)
    missing = [each.written for place, each in enumerate(paper.authors) if place not in places]
    if any(record.has_more_authors for record in entry.records):
        missing = [paper.authors[0].written] if 0 not in places and paper.authors else []
    if any(record.has_more_authors for record in paper.records):
        strangers = strangers if missing else []
    return AuthorsCompared(strangers, missing, places)


def are_one_team(entry: Evidence, paper: Evidence) -> bool:
    """A publication may have gained authors, but has the same first one."""
    if not entry.authors or not paper.authors:
        return False
    has_one_lead = _is_one_person(entry.authors[0], paper.authors[0])
    return has_one_lead and not compare_authors(entry, paper).strangers


def _is_one_person(one: Author, other: Author) -> bool:
    if one.words == other.words:
        return True
    if len(_in_full(one) & _in_full(other)) > 1 and one.surname == other.surname:
        return True
    if one.may_be(other):
        ours, theirs = one.words - other.words, other.words - one.words
        share_a_given_name = len([word for word in one.words & other.words if len(word) > 1]) > 1
        if share_a_given_name or not ours or not theirs:
            return True
        return any(_is_one_given_name(*pair) for pair in product(ours, theirs))
    letters, other_letters = _closed_up(one), _closed_up(other)
    is_only_spaced_apart = sorted(letters) == sorted(other_letters)  # Vanderberg, van der Berg
    return is_only_spaced_apart or _are_spelled_alike(letters, other_letters)


def _in_full(author: Author) -> set[str]:
    """Without initials."""
    return {_NICKNAMES.get(word, word) for word in author.words if len(word) > 1}


def _closed_up(author: Author) -> str:
    return "".join(sorted(map(essence, author.written.replace(",", " ").split())))


def _is_one_given_name(one: str, other: str) -> bool:
    """`Yue` is not `Yiming`, though each may be `Y`."""
    shorter, longer = sorted([one, other], key=len)
    if len(shorter) <= 2 and not set(shorter[1:]) & set("aeiou"):  # initials, such as `JP`
        return shorter[0] == longer[0]
    return longer.startswith(shorter[:3]) or _are_spelled_alike(one, other)


def _are_spelled_alike(one: str, other: str) -> bool:
    letters = SequenceMatcher(a=one, b=other)
    return letters.quick_ratio() >= RESPELLED and letters.ratio() >= RESPELLED

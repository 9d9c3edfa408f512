"""Everything that can speak for or against a name. In the examples, X is the name."""

from enum import StrEnum, auto


class Clue(StrEnum):
    # What stands before any mention.
    OFFERED = auto()  # introduces X
    OFFERED_BY_AUTHORS = auto()  # we introduce X
    CHRISTENED = auto()  # dubbed X
    AFTER_KIND = auto()  # a method, X
    OURS = auto()  # our X
    RIVAL = auto()  # better than X
    AFTER_PREPOSITION = auto()  # on X
    LISTED = auto()  # Y and X
    IN_RESULT = auto()  # results show that X
    AFTER_COMMA = auto()
    OBJECT = auto()  # evaluate X, of X
    OPENS_SENTENCE = auto()
    MID_SENTENCE = auto()

    # What follows any mention.
    DESCRIBED = auto()  # X, a sorter
    DESCRIBED_WITHOUT_COMMA = auto()  # X a sorter
    ACTS = auto()  # X sorts
    WINS = auto()  # X outperforms
    CITED = auto()  # X (Smith et al.)
    MODIFIES = auto()  # X-based
    BEFORE_KIND = auto()  # X framework
    RESOURCE = auto()  # X dataset
    COMPONENT = auto()  # X module

    # Some of those count again at the first mention.
    FIRST_RIVAL = auto()
    FIRST_AFTER_PREPOSITION = auto()
    FIRST_LISTED = auto()
    FIRST_MODIFIES = auto()
    FIRST_DESCRIBED = auto()
    FIRST_ACTS = auto()

    # What only the first mention tells.
    SOMEONE_ELSES = auto()  # cited, or given as an example
    OPENS_ABSTRACT = auto()
    IN_OFFER = auto()  # anywhere after "we propose"
    AFTERTHOUGHT = auto()  # we also propose X
    INITIALS_NEARBY = auto()  # words near it spell it
    WITHIN_LONG_NAME = auto()  # X Sock Matching (XSM)
    ABBREVIATED = auto()  # X (shorter)
    SPELLED_OUT = auto()  # X (Something Longer)

    # The long name, where the first mention is `Long Name (X)`.
    ABBREVIATION = auto()
    LONG_NAME_OFFERED = auto()  # we propose Long Name (X)
    LONG_NAME_NEAR_OFFER = auto()  # we propose a sorter based on Long Name (X)
    LONG_NAME_CHRISTENED = auto()  # called Long Name (X)
    LONG_NAME_CAPITALISED = auto()
    LONG_NAME_OF_KIND = auto()  # Sock Network (X)
    LONG_NAME_OF_COMPONENT = auto()  # Sock Module (X)

    # How it is spelled.
    COINED = auto()
    MIXED_CASE = auto()  # SockNet
    HYPHENATED = auto()
    LOWER_CASE_TAIL = auto()  # Sock-wise
    SIZED = auto()  # Sock-7B
    PLURAL = auto()  # SNs
    TWO_LETTERS = auto()  # or fewer
    THREE_LETTERS = auto()
    SEVERAL_WORDS = auto()
    THREE_WORDS = auto()  # or more

    # How often and where it is mentioned. The background ends with the authors' first "we".
    TWICE = auto()  # or more, as with the next two
    THREE_TIMES = auto()
    FIVE_TIMES = auto()
    SHORT_BUT_REPEATED = auto()
    IN_FIRST_SENTENCE = auto()
    IN_BACKGROUND = auto()
    RIGHT_AFTER_BACKGROUND = auto()
    REPEATED_AFTER_BACKGROUND = auto()
    ONLY_LATE = auto()
    UNTIL_THE_END = auto()

    # What the rest of the abstract tells.
    IN_LINK = auto()
    ONLY_IN_LINK = auto()
    ALSO_IN_LOWER_CASE = auto()
    MOST_MENTIONED = auto()
    INTRODUCED_FIRST = auto()
    INTRODUCED_LATER = auto()
    FIRST_COINED_WORD = auto()
    ONLY_COINED_WORD = auto()
    STEM_OF_ANOTHER = auto()  # X, beside X-Large
    EXTENDS_ANOTHER = auto()  # X-Large, beside X
    HAS_SHORT_FORM = auto()


def true_clues(facts: dict[Clue, bool]) -> set[Clue]:
    return {clue for clue, holds in facts.items() if holds}

"""Tells a mistyped command from a search: `serach` is one, and `marl` is not."""

from argparse import Namespace

from index.errors import Problem
from tui.cli.commands import COMMANDS

SHORTEST_SLIP = 3  # letters
RAREST_WORD = 30_000  # One paper in so many may have the same slip.


def refuse_slip(arguments: Namespace) -> None:
    word = "".join(arguments.query[:1])
    meant = [name for name in COMMANDS if _is_one_edit_from(word.lower(), name)]
    if meant and len(word) >= SHORTEST_SLIP and not _is_in_papers(word, arguments):
        cure = f"To look for that word: paperpane search {word}"
        raise Problem(f"'{word}' is not a command; did you mean {' or '.join(meant)}? {cure}")


def _is_in_papers(word: str, arguments: Namespace) -> bool:
    from tui.cli.opening import opened_library

    with opened_library(Namespace(**vars(arguments) | {"project": None})) as library:
        library.bring_up_to_date()
        counts = library.with_repair(lambda: [len(library.search(q)) for q in (f'"{word}"', "")])
    with_the_word, in_all = counts
    return with_the_word > in_all // RAREST_WORD


def _is_one_edit_from(word: str, name: str) -> bool:
    """At most a letter is added, dropped, changed, or swapped with the next."""
    while word and name and word[0] == name[0]:
        word, name = word[1:], name[1:]
    is_swapped = word[:2] == name[1::-1] and word[2:] == name[2:]
    return is_swapped or word[1:] in (name, name[1:]) or word == name[1:]

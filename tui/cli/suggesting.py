"""The command `suggest`: for one project, or as one digest for them all."""

import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, TextIO

from index.errors import Problem
from index.library import Library
from index.model import Brief
from tui.cli.arguments import existing_paths
from tui.cli.opening import with_current_library
from tui.cli.output import DONE, NOTHING_FOUND, print_json, styled, tell
from tui.cli.printing import answer_with, listing_json, listing_lines
from tui.labels import counted, triage_advice

if TYPE_CHECKING:
    from index.library import Listing

NOTHING_TODAY = "Nothing today"


@with_current_library
def suggest(library: Library, arguments: Namespace) -> int:
    query = " ".join(arguments.query)
    if arguments.all_projects:
        if arguments.like:
            raise Problem("--like goes by its files and not by projects; leave out --all-projects")
        answer = _digest_as_json if arguments.json else _digest_as_text
        return answer(library, query, arguments)
    pool = library.search(query)
    if arguments.like:
        brief = read_brief(library, arguments.like)
        closest = library.closest_to(brief, pool, arguments.limit)
        return answer_with(library, query, closest, arguments, exhausted=False)
    if (digest := library.digest(pool, query)) is not None:
        if not len(digest) and not arguments.json:
            tell(f"{NOTHING_TODAY}: {'; '.join(digest.notes) or 'no paper is new'}.")
            return NOTHING_FOUND
        return answer_with(library, query, digest, arguments, exhausted=not len(digest))
    turn = library.triage(pool, query).suggestions()
    if advice := triage_advice(turn.tally):
        turn.unjudged.notes.append(advice)
    return answer_with(library, query, turn.unjudged, arguments, exhausted=turn.is_exhausted)


def read_brief(library: Library, files: list[str]) -> Brief:
    """`-` stands for standard input."""
    paths = existing_paths(name for name in files if name != "-")
    with TemporaryDirectory() as folder:
        if "-" in files:
            paths.append(Path(folder, "standard input"))
            paths[-1].write_text(_text_from(sys.stdin), encoding="utf-8")
        return library.read_brief(paths)


@cache  # A command is run again after a repair of the index.
def _text_from(stream: TextIO) -> str:
    if not (text := stream.read()).strip():
        raise Problem("standard input holds no text to compare papers with")
    return text


def _digest_as_text(library: Library, query: str, arguments: Namespace) -> int:
    blocks = {}
    total = 0
    for name, listing in _of_each_project(library, query):
        total += len(listing)
        if len(listing):
            heading = styled(f"{name}: {counted(len(listing))}", "bold")
            blocks[name] = f"{heading}\n{listing_lines(library, listing, arguments.limit)}"
        else:
            blocks[name] = f"{name}: nothing\n"
    if not total:
        tell(f"{NOTHING_TODAY} for {', '.join(blocks)}.")
        return NOTHING_FOUND
    print("\n".join(blocks.values()), end="")
    return DONE


def _digest_as_json(library: Library, query: str, arguments: Namespace) -> int:
    total = 0
    venues: Counter[str] = Counter()
    notes: list[str] = []
    hits: list[object] = []
    for name, listing in _of_each_project(library, query):
        own = listing_json(library, query, listing, arguments.limit, arguments.fields)
        total += own["total"]
        venues.update(own["venues"])
        notes += [f"{name}: {note}" for note in own["notes"]]
        hits += [hit | {"project": name} for hit in own["hits"]]
    answer = {"query": query, "total": total, "venues": venues, "notes": notes, "hits": hits}
    print_json(answer | {"exhausted": not total})
    return DONE if total else NOTHING_FOUND


def _of_each_project(library: Library, query: str) -> Iterator[tuple[str, "Listing"]]:
    """Those that have a taste. The library is in each one until the next is asked for."""
    has_any = False
    for project in library.projects.in_use():
        library.projects.enter(project.name)
        if library.has_taste():
            has_any = True
            pool = library.search(query)
            listing = library.digest(pool, query)
            if listing is None:
                listing = library.triage(pool, query).suggestions().unjudged
            yield project.name, listing
    if not has_any:
        raise Problem("no project has a taste yet; keep a few papers first")

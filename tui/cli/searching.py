"""The commands that find and print papers: venues, search, show, similar."""

import sys
from argparse import Namespace
from functools import partial

from index.errors import Problem
from index.library import Library
from index.model import Paper
from index.text.safe import safe_text
from tui.cli.opening import named_paper, with_current_library
from tui.cli.output import DONE, NOTHING_FOUND, UNUSABLE, NotFound, print_json, tell
from tui.cli.printing import answer_with, edition_counts, print_paper

WIDEST_VENUE = 60


@with_current_library
def venues(library: Library, arguments: Namespace) -> int:
    counts = edition_counts(library.search(""))
    if arguments.json:
        print_json(counts)
    else:
        width = min(max(map(len, counts), default=0), WIDEST_VENUE)
        for label, papers in counts.items():
            print(f"{label:<{width}} {papers:>7,}")
    return DONE if counts else NOTHING_FOUND


@with_current_library
def search(library: Library, arguments: Namespace) -> int:
    def answer(query: str) -> int:
        listing = library.search(query, prose=arguments.any)
        if arguments.sort:
            listing = listing.sorted_by(arguments.sort)
        return answer_with(library, query, listing, arguments)

    def answer_from_latest(query: str) -> int:
        library.catch_up()
        return answer(query)

    if not arguments.stdin:
        return answer(" ".join(arguments.query))
    if arguments.query:
        raise Problem("--stdin reads its queries from standard input; give none here")
    for line in sys.stdin:
        library.with_repair(partial(answer_from_latest, line.rstrip("\r\n")))
        if not arguments.json:
            print(flush=True)
    return DONE


@with_current_library
def similar(library: Library, arguments: Namespace) -> int:
    try:
        paper = named_paper(library, arguments.id)
    except NotFound:
        if arguments.json:
            notes = ["no paper has this id"]
            print_json(
                {"query": arguments.id, "total": 0, "venues": {}, "notes": notes, "hits": []}
            )
        raise
    listing = library.similar(paper, arguments.limit or None)
    return answer_with(library, arguments.id, listing, arguments)


@with_current_library
def show(library: Library, arguments: Namespace) -> int:
    try:
        paper = named_paper(library, arguments.id)
    except NotFound:
        if arguments.json:
            print_json(None)
        raise
    abstract = safe_text(paper.raw) if arguments.raw else paper.text
    if arguments.json:
        print_json(library.as_json(paper))
    elif arguments.raw:
        print(abstract)
    else:
        print_paper(library, paper)
    if arguments.copy:
        return _copy(library, paper, abstract or paper.headline)
    return DONE


def _copy(library: Library, paper: Paper, text: str) -> int:
    from tui.config import load_config
    from tui.system.clipboard import CopyStatus, copy

    sys.stdout.flush()
    config = load_config(library.home.config)
    outcome = copy(text, route=config.clipboard)
    for line in (*config.mistakes, outcome.message):
        tell(line)
    if outcome.status is CopyStatus.TOO_LONG:
        tell(f"Save it as a file instead: paperpane export id:{paper.id} --output {paper.id}.txt")
    return DONE if outcome.status in (CopyStatus.COPIED, CopyStatus.SENT) else UNUSABLE

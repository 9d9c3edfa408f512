"""The commands that find and print papers: venues, search, show, similar."""

import sys
from argparse import Namespace
from functools import partial

from index.errors import Problem
from index.library import Library
from index.model import Paper
from index.text.safe import safe_text
from tui.cli.naming import papers_meant
from tui.cli.opening import settings, with_current_library
from tui.cli.output import DONE, NOTHING_FOUND, UNUSABLE, NotFound, print_json, print_paged, tell
from tui.cli.printing import answer_with, edition_counts, paper_json, paper_text

WIDEST_VENUE = 60
BETWEEN_PAPERS = "\n\n---\n\n"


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
    query = " ".join(arguments.paper)
    try:
        papers = papers_meant(library, arguments.paper)
    except NotFound:
        if arguments.json:
            notes = ["no paper has this id, or fits these words"]
            print_json({"query": query, "total": 0, "venues": {}, "notes": notes, "hits": []})
        raise
    if len(papers) != 1:
        raise Problem("similar takes one paper; for several, keep them and use `suggest`")
    if not papers[0].id.startswith(query):
        tell(f"Like {papers[0].headline} · {papers[0].edition.label}")
    listing = library.similar(papers[0], arguments.limit)
    return answer_with(library, query, listing, arguments)


@with_current_library
def show(library: Library, arguments: Namespace) -> int:
    try:
        papers = papers_meant(library, arguments.paper)
        if not papers:
            raise NotFound("standard input holds no id")
    except NotFound:
        if arguments.json:
            print_json(None)
        raise
    abstracts = [safe_text(paper.raw) if arguments.raw else paper.text for paper in papers]
    if arguments.json:
        for paper in papers:
            print_json(paper_json(library, paper, arguments.fields))
    elif arguments.raw:
        print("\n\n".join(abstracts))
    else:
        print_paged(BETWEEN_PAPERS.join(paper_text(library, paper) for paper in papers))
    if arguments.copy:
        texts = [text or paper.headline for text, paper in zip(abstracts, papers, strict=True)]
        return _copy(library, papers[0], "\n\n".join(texts))
    return DONE


def _copy(library: Library, paper: Paper, text: str) -> int:
    from tui.system.clipboard import CopyStatus, copy

    sys.stdout.flush()
    outcome = copy(text, route=settings(library).clipboard)
    tell(outcome.message)
    if outcome.status is CopyStatus.TOO_LONG:
        tell(f"Save it as a file instead: paperpane export id:{paper.id} --output {paper.id}.txt")
    return DONE if outcome.status in (CopyStatus.COPIED, CopyStatus.SENT) else UNUSABLE

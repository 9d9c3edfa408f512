"""The commands that find and print papers: venues, search, show, similar, suggest."""

import sys
import textwrap
from argparse import Namespace
from functools import partial

from index.errors import Problem
from index.export.marked_paper import paper_json
from index.library import Library
from index.model import Paper
from index.search.results import Results
from index.text.safe import safe_text
from tui.cli.opening import bring_up_to_date, mending, named_paper, with_library
from tui.cli.output import (
    DONE,
    NOTHING_FOUND,
    UNUSABLE,
    NotFound,
    columns,
    is_screen,
    print_json,
    styled,
    tell,
)
from tui.labels import DECISION_NAMES, DECISION_SIGNS, counted, short_edition

MEASURE = 88


@with_library()
def venues(library: Library, arguments: Namespace) -> int:
    counts = _venue_counts(library.search(""))
    if arguments.json:
        print_json(counts)
    else:
        width = min(max(map(len, counts), default=0), 60)
        for label, papers in counts.items():
            print(f"{label:<{width}} {papers:>7,}")
    return DONE if counts else NOTHING_FOUND


@with_library()
def search(library: Library, arguments: Namespace) -> int:
    def answer(query: str) -> int:
        results = library.search(query, prose=arguments.any)
        return _print_results(
            library, query, results.sorted_by(arguments.sort or results.sort), arguments
        )

    def answer_latest(query: str) -> int:
        if (
            library.refresh()
        ):  # The new commit may be half an import, or the cache may have been deleted.
            bring_up_to_date(library)
        return answer(query)

    if not arguments.stdin:
        return answer(" ".join(arguments.query))
    if arguments.query:
        raise Problem("--stdin reads its queries from standard input; give none here")
    for line in sys.stdin:
        mending(library, partial(answer_latest, line.rstrip("\r\n")))
        if not arguments.json:
            print(flush=True)
    return DONE


@with_library()
def similar(library: Library, arguments: Namespace) -> int:
    if (paper := library.find(arguments.id)) is None and arguments.json:
        print_json(
            {
                "query": arguments.id,
                "total": 0,
                "venues": {},
                "notes": ["no paper has this id"],
                "hits": [],
            }
        )
    results = library.similar(paper or named_paper(library, arguments.id), arguments.limit or None)
    return _print_results(library, arguments.id, results, arguments)


@with_library()
def suggest(library: Library, arguments: Namespace) -> int:
    query = " ".join(arguments.query)
    results = library.suggest(library.search(query))
    if len(results) and results.reasons is None:
        results.notes.append("nothing is kept yet, so these are in the search's own order")
    return _print_results(library, query, results, arguments)


def _venue_counts(results: Results) -> dict[str, int]:
    counts: dict[str, int] = {}
    for edition, papers in results.editions().items():
        counts[edition.label] = counts.get(edition.label, 0) + papers
    return counts


def _print_results(library: Library, query: str, results: Results, arguments: Namespace) -> int:
    papers = list(results.top(arguments.limit or None))
    reasons = {paper.id: results.reasons(paper) for paper in papers} if results.reasons else {}
    if arguments.json:
        hits = [paper_json(paper, library.marks.get(paper.id)) for paper in papers]
        if reasons:
            hits = [hit | {"because": reasons[hit["id"]]} for hit in hits]
        counts = _venue_counts(results)
        print_json(
            {
                "query": query,
                "total": len(results),
                "venues": counts,
                "notes": results.notes,
                "hits": hits,
            }
        )
        return DONE if papers else NOTHING_FOUND
    if results.notes:
        tell("; ".join(results.notes))
    width = max((len(short_edition(paper)) for paper in papers), default=0)
    for paper in papers:
        sign = DECISION_SIGNS[library.marks.get(paper.id).decision]
        lead = f"{paper.id} {sign} {short_edition(paper):<{width}}  "
        headline = paper.headline
        if is_screen(sys.stdout) and len(headline) > (
            room := max(columns(sys.stdout) - len(lead), 20)
        ):
            headline = f"{headline[: room - 1]}…"
        print(styled(lead, "dim") + headline)
        if reasons.get(paper.id):
            print(" " * len(lead) + styled(", ".join(reasons[paper.id]), "dim"))
    sys.stdout.flush()
    if len(papers) < len(results):
        tell(f"{len(papers):,} of {counted(len(results))}; --limit 0 prints them all.")
    elif not papers:
        tell("Nothing found.")
    return DONE if papers else NOTHING_FOUND


@with_library()
def show(library: Library, arguments: Namespace) -> int:
    try:
        paper = named_paper(library, arguments.id)
    except NotFound:
        if arguments.json:
            print_json(None)
        raise
    abstract = safe_text(paper.raw) if arguments.raw else paper.text
    if arguments.json:
        print_json(paper_json(paper, library.marks.get(paper.id)))
    elif arguments.raw:
        print(abstract)
    else:
        _print_paper(library, paper)
    return _copy(library, paper, abstract or paper.headline) if arguments.copy else DONE


def _print_paper(library: Library, paper: Paper) -> None:
    def wrapped(text: str) -> str:
        width = min(MEASURE, columns(sys.stdout)) if is_screen(sys.stdout) else None
        return "\n".join(textwrap.fill(line, width) for line in text.split("\n")) if width else text

    marks = library.marks.get(paper.id)
    facts = [*paper.byline, marks.decision and DECISION_NAMES[marks.decision], paper.id]
    head = [
        styled(wrapped(paper.title or paper.name or ""), "bold"),
        wrapped(", ".join(paper.authors)),
        styled(" · ".join(filter(None, facts)), "dim"),
    ]
    links = [
        styled(link, "link") for link in dict.fromkeys(filter(None, (paper.url, *paper.links)))
    ]
    own = [" ".join(f"#{tag}" for tag in marks.tags), marks.note and wrapped(f"Note: {marks.note}")]
    blocks = ("\n".join(filter(None, lines)) for lines in (head, [wrapped(paper.text)], links, own))
    print("\n\n".join(filter(None, blocks)))


def _copy(library: Library, paper: Paper, text: str) -> int:
    from tui.config import load_config
    from tui.system.clipboard import copy

    sys.stdout.flush()
    config = load_config(library.home.config)
    outcome = copy(text, route=config.clipboard)
    for line in (*config.mistakes, outcome.message):
        tell(line)
    if outcome.status == "too_long":
        tell(f"Save it as a file instead: paperpane export id:{paper.id} --output {paper.id}.txt")
    return DONE if outcome.status in ("copied", "sent") else UNUSABLE

"""How the commands print a list of papers, and one paper."""

import sys
import textwrap
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from index.library import Library
from index.model import DECISION_NAMES, DECISION_SIGNS, Paper
from tui.cli.output import columns, is_screen, styled, tell
from tui.labels import MEASURE, background, counted, facts, short_edition

if TYPE_CHECKING:
    from index.library import Listing

SHORTEST_HEADLINE = 20


def edition_counts(listing: "Listing") -> dict[str, int]:
    counts: Counter[str] = Counter()
    for edition, papers in listing.editions().items():
        counts[edition.label] += papers  # "X 2026" of no year and "X" of 2026 share a label.
    return counts


def listing_json(
    library: Library, query: str, listing: "Listing", papers: Sequence[Paper]
) -> dict[str, object]:
    hits = []
    for paper in papers:
        hit = library.as_json(paper)
        if listing.has_reasons:
            hit["because"] = listing.reasons(paper)
        hits.append(hit)
    return {
        "query": query,
        "total": len(listing),
        "venues": edition_counts(listing),
        "notes": listing.notes,
        "hits": hits,
    }


def print_listing(library: Library, listing: "Listing", papers: Sequence[Paper]) -> None:
    if listing.notes:
        tell("; ".join(listing.notes))
    width = max((len(short_edition(paper)) for paper in papers), default=0)
    for paper in papers:
        sign = DECISION_SIGNS[library.marks.of(paper).decision]
        lead = f"{paper.id} {sign} {short_edition(paper):<{width}}  "
        print(styled(lead, "dim") + _fitted(paper.headline, after=len(lead)))
        if reasons := listing.reasons(paper):
            print(" " * len(lead) + styled(", ".join(reasons), "dim"))
    sys.stdout.flush()
    if len(papers) < len(listing):
        tell(f"{len(papers):,} of {counted(len(listing))}; --limit 0 prints them all.")
    elif not papers:
        tell("Nothing found.")


def print_paper(library: Library, paper: Paper) -> None:
    marks = library.marks.of(paper)
    byline = paper.byline + facts(paper, library.score_rank(paper))
    if marks.decision:
        byline.append(DECISION_NAMES[marks.decision])
    if marks.kept_in:
        byline.append(f"kept in {', '.join(marks.kept_in)}")
    byline.append(paper.id)
    head = [
        styled(_wrapped(paper.title or paper.name or ""), "bold"),
        _wrapped(", ".join(paper.authors)),
        styled(" · ".join(byline), "dim"),
    ]
    foot = [styled(_wrapped(line), "dim") for line in background(paper) if line]
    links = dict.fromkeys(filter(None, [*paper.all_links, paper.pdf]))
    foot += [styled(link, "link") for link in links]
    own = [" ".join(f"#{tag}" for tag in marks.tags)]
    if marks.note:
        own.append(_wrapped(f"Note: {marks.note}"))

    blocks = []
    for lines in (head, [_wrapped(paper.text)], foot, own):
        if block := "\n".join(line for line in lines if line):
            blocks.append(block)
    print("\n\n".join(blocks))


def _fitted(headline: str, after: int) -> str:
    """Cut to the screen's line. A pipe gets it whole."""
    if not is_screen(sys.stdout):
        return headline
    room = max(columns(sys.stdout) - after, SHORTEST_HEADLINE)
    return headline if len(headline) <= room else f"{headline[: room - 1]}…"


def _wrapped(text: str) -> str:
    if not is_screen(sys.stdout):
        return text
    width = min(MEASURE, columns(sys.stdout))
    return "\n".join(textwrap.fill(line, width) for line in text.split("\n"))

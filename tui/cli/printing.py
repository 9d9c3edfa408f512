"""How the commands print a list of papers, and one paper."""

import sys
import textwrap
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from index.library import Library
from index.model import DECISION_NAMES, DECISION_SIGNS, Decision, Paper, Row
from tui.cli.output import DONE, NOTHING_FOUND, columns, is_screen, print_json, styled, tell
from tui.labels import MEASURE, background, counted, facts, short_edition

if TYPE_CHECKING:
    from index.library import Listing

SHORTEST_HEADLINE = 20


def edition_counts(listing: "Listing") -> dict[str, int]:
    counts: Counter[str] = Counter()
    for edition, papers in listing.editions().items():
        counts[edition.label] += papers  # "X 2026" of no year and "X" of 2026 share a label.
    return counts


def answer_with(
    library: Library, query: str, listing: "Listing", arguments: Namespace, **more_json: bool
) -> int:
    limit = arguments.limit or None
    if arguments.json:
        print_json(listing_json(library, query, listing, limit) | more_json)
    else:
        _print_listing(library, listing, limit)
    return DONE if len(listing) else NOTHING_FOUND


def listing_json(
    library: Library, query: str, listing: "Listing", limit: int | None
) -> dict[str, Any]:
    hits = []
    for paper in listing.top(limit):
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


def listing_lines(library: Library, listing: "Listing", limit: int | None) -> str:
    reasons = list(map(listing.reasons, listing.top(limit))) if listing.has_reasons else []
    return "".join(paper_lines(listing.rows(limit), library.marks.decisions(), reasons))


def _print_listing(library: Library, listing: "Listing", limit: int | None) -> None:
    lines = listing_lines(library, listing, limit)
    if listing.notes:
        tell("; ".join(listing.notes))
    sys.stdout.write(lines)
    sys.stdout.flush()
    if limit and limit < len(listing):
        tell(f"{limit:,} of {counted(len(listing))}; --limit 0 prints them all.")
    elif not lines:
        tell("Nothing found.")


def paper_lines(
    rows: Sequence[Row], decisions: Mapping[str, Decision], reasons: Sequence[list[str]]
) -> Iterator[str]:
    editions = {edition: short_edition(edition) for edition in {row.edition for row in rows}}
    width = max(map(len, editions.values()), default=0)
    is_on_screen = is_screen(sys.stdout)  # A pipe gets whole headlines, and no styles.
    for (id, exact_id, edition, headline), words in zip_longest(rows, reasons):
        lead = f"{id} {DECISION_SIGNS[decisions.get(exact_id)]} {editions[edition]:<{width}}  "
        if is_on_screen:
            yield f"{styled(lead, 'dim')}{fitted(headline, after=len(lead))}\n"
        else:
            yield f"{lead}{headline}\n"
        if words:
            yield f"{' ' * len(lead)}{styled(', '.join(words), 'dim')}\n"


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
        _wrapped(paper.author_line()),
        styled(" · ".join(byline), "dim"),
        *(_wrapped(session.label) for session in paper.sessions),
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


def fitted(headline: str, after: int) -> str:
    """Cut to the screen's line, if there is a screen."""
    if not is_screen(sys.stdout):
        return headline
    room = max(columns(sys.stdout) - after, SHORTEST_HEADLINE)
    return headline if len(headline) <= room else f"{headline[: room - 1]}…"


def _wrapped(text: str) -> str:
    if not is_screen(sys.stdout):
        return text
    width = min(MEASURE, columns(sys.stdout))
    return "\n".join(textwrap.fill(line, width) for line in text.split("\n"))

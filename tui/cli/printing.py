"""How the commands print a list of papers, and one paper."""

import os
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from index.errors import Problem
from index.library import Library
from index.model import DECISION_NAMES, DECISION_SIGNS, Decision, Paper, Row
from tui.cli.output import (
    DONE,
    NOTHING_FOUND,
    columns,
    is_screen,
    print_json,
    styled,
    tell,
    tell_notes,
)
from tui.labels import MEASURE, background, counted, facts, short_edition

if TYPE_CHECKING:
    from index.library import Listing

SHORTEST_HEADLINE = 20
USUAL_COLUMNS = 80
LONGEST_SURNAME = 10
MOST_WITH_AUTHORS = 1000  # lines; a longer listing does not wait for its papers to be read

_SOMETIMES_PRESENT = ("because", "kept_in", "project")


def edition_counts(listing: "Listing") -> dict[str, int]:
    counts: Counter[str] = Counter()
    for edition, papers in listing.editions().items():
        counts[edition.label] += papers  # "X 2026" of no year and "X" of 2026 share a label.
    return counts


def answer_with(
    library: Library, query: str, listing: "Listing", arguments: Namespace, **more_json: bool
) -> int:
    limit = arguments.limit
    if arguments.json:
        print_json(listing_json(library, query, listing, limit, arguments.fields) | more_json)
    else:
        _print_listing(library, listing, limit)
    return DONE if len(listing) else NOTHING_FOUND


def listing_json(
    library: Library,
    query: str,
    listing: "Listing",
    limit: int | None,
    fields: Sequence[str] | None = None,
) -> dict[str, Any]:
    hits = []
    for paper in listing.top(limit):
        more = {"because": listing.reasons(paper)} if listing.has_reasons else {}
        hits.append(paper_json(library, paper, fields, **more))
    return {
        "query": query,
        "total": len(listing),
        "venues": edition_counts(listing),
        "notes": listing.notes,
        "hits": hits,
    }


def paper_json(
    library: Library, paper: Paper, fields: Sequence[str] | None, **more: object
) -> dict[str, object]:
    whole = library.as_json(paper) | more
    if fields is None:
        return whole
    known = {**dict.fromkeys(_SOMETIMES_PRESENT), **whole}
    if unknown := [name for name in fields if name not in known]:
        raise Problem(f"a paper has no key '{unknown[0]}'; choose from {', '.join(known)}")
    return {name: known[name] for name in fields}


def listing_lines(library: Library, listing: "Listing", limit: int | None) -> str:
    reasons = list(map(listing.reasons, listing.top(limit))) if listing.has_reasons else []
    rows = listing.rows(limit)
    if is_screen(sys.stdout) and len(rows) <= MOST_WITH_AUTHORS:
        surnames = [
            _cut("".join(library.surnames(paper, 1)), LONGEST_SURNAME)
            for paper in listing.top(limit)
        ]
    else:
        surnames = []
    decisions = library.marks.decisions()
    return "".join(paper_lines(rows, decisions, reasons, surnames, listing.highlights.spans))


def _print_listing(library: Library, listing: "Listing", limit: int | None) -> None:
    lines = listing_lines(library, listing, limit)
    tell_notes(listing.notes)
    sys.stdout.write(lines)
    sys.stdout.flush()
    if limit and limit < len(listing):
        tell(f"{limit:,} of {counted(len(listing))}; -n 0 prints them all.")
    elif not lines:
        tell("Nothing found.")


def paper_lines(
    rows: Sequence[Row],
    decisions: Mapping[str, Decision],
    reasons: Sequence[list[str]] = (),
    surnames: Sequence[str] = (),
    matches: Callable[[str], Sequence[tuple[int, int]]] = lambda _: (),
) -> Iterator[str]:
    editions = {edition: short_edition(edition) for edition in {row.edition for row in rows}}
    width = max(map(len, editions.values()), default=0)
    surname_width = max(map(len, surnames), default=0)
    is_on_screen = is_screen(sys.stdout)  # A pipe gets whole headlines, and no styles.
    for (id, exact_id, edition, headline), words, surname in zip_longest(rows, reasons, surnames):
        lead = f"{id} {DECISION_SIGNS[decisions.get(exact_id)]} {editions[edition]:<{width}}  "
        if surname_width:
            lead = f"{lead[:-1]}{surname:<{surname_width}}  "
        if is_on_screen:
            shown = fitted(headline, after=len(lead))
            yield f"{styled(lead, 'dim')}{_highlighted(shown, matches(shown))}\n"
        else:
            yield f"{lead}{headline}\n"
        if words:
            yield f"{' ' * len(lead)}{styled(fitted(', '.join(words), after=len(lead)), 'dim')}\n"


def _highlighted(text: str, spans: Sequence[tuple[int, int]]) -> str:
    pieces = []
    done = 0
    for start, end in spans:
        start = max(start, done)
        pieces += [text[done:start], styled(text[start:end], "match")]
        done = max(done, end)
    return "".join([*pieces, text[done:]])


def paper_text(library: Library, paper: Paper) -> str:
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
        styled(_wrapped(" · ".join(byline)), "dim"),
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
    return "\n\n".join(blocks)


def fitted(headline: str, after: int) -> str:
    """Cut to the screen's line, if there is a screen."""
    if not is_screen(sys.stdout):
        return headline
    return _cut(headline, max(columns(sys.stdout) - after, SHORTEST_HEADLINE))


def _cut(text: str, room: int) -> str:
    return text if len(text) <= room else f"{text[: room - 1]}…"


def _wrapped(text: str) -> str:
    """At words. Without a terminal the width is that of fzf's preview, `COLUMNS`, or the usual."""
    import textwrap

    room = columns(sys.stdout) if is_screen(sys.stdout) else _width_of_no_terminal()
    wrapper = textwrap.TextWrapper(
        min(MEASURE, room), break_long_words=False, break_on_hyphens=False
    )
    return "\n".join(map(wrapper.fill, text.split("\n")))


def _width_of_no_terminal() -> int:
    stated = os.environ.get("FZF_PREVIEW_COLUMNS") or os.environ.get("COLUMNS") or ""
    return max(int(stated), SHORTEST_HEADLINE) if stated.isdecimal() else USUAL_COLUMNS

"""The command `suggest`: for one project, or as one digest for them all."""

from argparse import Namespace
from collections import Counter
from typing import TYPE_CHECKING, Any

from index.errors import Problem
from index.library import Library
from tui.cli.opening import with_current_library
from tui.cli.output import DONE, NOTHING_FOUND, print_json, styled, tell
from tui.cli.paths import existing_paths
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
        return _for_all_projects(library, query, arguments)
    pool = library.search(query)
    if arguments.like:
        brief = library.read_brief(existing_paths(arguments.like))
        closest = library.closest_to(brief, pool, arguments.limit or None)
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


def _for_all_projects(library: Library, query: str, arguments: Namespace) -> int:
    limit = arguments.limit or None
    answers: dict[str, dict[str, Any]] = {}
    blocks = []
    for project in library.projects.in_use():
        library.projects.enter(project.name)
        listing = _by_taste(library, query)
        if listing is None:
            continue
        answers[project.name] = listing_json(library, query, listing, limit)
        if len(listing):
            heading = styled(f"{project.name}: {counted(len(listing))}", "bold")
            blocks.append(f"{heading}\n{listing_lines(library, listing, limit)}")
        else:
            blocks.append(f"{project.name}: nothing\n")
    if not answers:
        raise Problem("no project has a taste yet; keep a few papers first")
    answer = _as_one_answer(query, answers)
    if arguments.json:
        print_json(answer)
    elif answer["total"]:
        print("\n".join(blocks), end="")
    else:
        tell(f"{NOTHING_TODAY} for {', '.join(answers)}.")
    return DONE if answer["total"] else NOTHING_FOUND


def _by_taste(library: Library, query: str) -> "Listing | None":
    """None where the current project has none."""
    if not library.has_taste():
        return None
    pool = library.search(query)
    digest = library.digest(pool, query)
    return library.triage(pool, query).suggestions().unjudged if digest is None else digest


def _as_one_answer(query: str, answers: dict[str, dict[str, Any]]) -> dict[str, object]:
    total = sum(answer["total"] for answer in answers.values())
    return {
        "query": query,
        "total": total,
        "venues": sum((Counter(answer["venues"]) for answer in answers.values()), Counter[str]()),
        "notes": [f"{name}: {note}" for name in answers for note in answers[name]["notes"]],
        "hits": [hit | {"project": name} for name in answers for hit in answers[name]["hits"]],
        "exhausted": not total,
    }

"""The commands for what the user made: mark, seen, note, tag, key, sync."""

import re
from argparse import Namespace

from index.errors import Problem
from index.home import absolute
from index.library import Library
from index.model import DECISION_NAMES, tags_among
from tui.cli.arguments import typed_path
from tui.cli.naming import START_OF_ID, paper_with_id, papers_with_ids
from tui.cli.opening import opened_library, with_current_library
from tui.cli.output import DONE, UNUSABLE, tell
from tui.labels import counted, short_path, sync_account

_SURELY_AN_ID = re.compile(r"[0-9a-f]{12}|(?=.*\d)(?=.*[a-f])[0-9a-f]{9,13}", re.IGNORECASE)


@with_current_library
def mark(library: Library, arguments: Namespace) -> int:
    papers = papers_with_ids(library, arguments.ids)
    decision = None if arguments.decision == "none" else arguments.decision
    library.marks.decide(papers, decision)
    project = library.projects.current
    where = "" if project.is_default else f" in {project.name}"
    tell(f"{DECISION_NAMES[decision]}{where}: {counted(len(papers))}.")
    return DONE


@with_current_library
def seen(library: Library, _: Namespace) -> int:
    tell(f"No longer new: {counted(library.clear_new())}.")
    return DONE


@with_current_library
def note(library: Library, arguments: Namespace) -> int:
    paper = paper_with_id(library, arguments.id)
    if arguments.text:
        library.marks.set_note(paper, " ".join(arguments.text))
    elif text := library.marks.of(paper).note:
        print(text)
    return DONE


@with_current_library
def tag(library: Library, arguments: Namespace) -> int:
    papers = papers_with_ids(library, [arguments.id])
    # A stored tag may be spelled like an id, and must be removable.
    held = {tag for paper in papers for tag in library.marks.of(paper).tags if arguments.remove}
    ids = [word for word in arguments.tags if word not in held and _is_id(library, word)]
    tags = [word for word in arguments.tags if word not in ids]
    papers = list(dict.fromkeys(papers + papers_with_ids(library, ids)))
    if arguments.remove and not tags:
        raise Problem("name the tags to remove")
    if arguments.remove:
        library.marks.remove_tags(papers, tags)
    elif tags:
        library.marks.add_tags(papers, tags)
    else:
        for name in tags_among(map(library.marks.of, papers)):
            print(name)
    return DONE


@with_current_library
def key(library: Library, arguments: Namespace) -> int:
    paper = paper_with_id(library, arguments.id)
    if arguments.key is None:
        print(library.citation_key(paper))
    else:
        library.change_citation_key(paper, arguments.key)
    return DONE


def sync(arguments: Namespace) -> int:
    chosen = None if arguments.folder is None else absolute(typed_path(arguments.folder))
    if arguments.off and chosen:
        raise Problem("--off takes no folder")
    with opened_library(arguments, syncs_first=False) as library:
        if chosen:
            earlier = library.sync.folder
            library.sync.start(chosen)
            if earlier and earlier != library.sync.folder:
                tell(f"No longer syncing through {short_path(earlier)}.")
        folder = library.sync.folder
        if arguments.off:
            library.sync.stop()
            tell(f"No longer syncing through {short_path(folder)}." if folder else "Sync is off.")
            return DONE
        if folder is None:
            raise Problem("no folder is set; run `paperpane sync FOLDER` once on each machine")
        outcome = library.sync.run()
        if outcome is None:
            return UNUSABLE
        library.bring_up_to_date()  # A corrected source is published as the library closes.
        tell(f"{sync_account(folder, outcome)}.")
        return DONE


def _is_id(library: Library, word: str) -> bool:
    """Tags such as `2026`, `face` and `decade` are spelled like the start of one."""
    if _SURELY_AN_ID.fullmatch(word):
        return True
    return START_OF_ID.fullmatch(word) is not None and library.find(word) is not None

"""The reader's actions on the library as a whole: fetching, syncing, its warnings and New row."""

from datetime import date
from functools import partial
from pathlib import Path

from index.errors import Problem
from index.home import absolute
from tui.config import load_config
from tui.context import Context
from tui.dialogs.dialog import Prompt
from tui.dialogs.files import completed_path
from tui.dialogs.menus import MenuItem, Palette
from tui.dialogs.page import Page, Passage
from tui.labels import counted, short_path, sync_account
from tui.reader.navigator import Navigator
from tui.reader.wording import missing_arxiv_id


def choose_fetch(context: Context, navigator: Navigator) -> None:
    """The usual requests to choose from, or any other typed out."""
    watcher = context.background.watcher
    assert watcher  # Actions wait for the library to open.

    def fetch(request: str) -> None:
        # Read again, so that a mirror can be mended without leaving the reader.
        watcher.fetch(request, load_config(context.library.home.config).mirrors)

    def as_typed(typed: str, found: list[MenuItem]) -> list[MenuItem]:
        return [MenuItem(f"Fetch {typed}", partial(fetch, typed))]

    if context.library.only:
        raise Problem("This run reads only what --from named; start paperpane without it to fetch")
    year = date.today().year
    choices = {
        f"iclr {year}": "One conference",
        f"neurips {year - 3}..{year}": "Some years of a conference",
        "arxiv cs.LG cs.CL": "Today's papers on arXiv",
    }
    the_field = {"all": "The whole field: 250,000 papers, 1.2 GB on disk"}
    choices = the_field | choices if watcher.is_sample else choices | the_field
    if navigator.view and (arxiv_id := missing_arxiv_id(context, navigator.view)):
        choices = {arxiv_id: "This paper, from arXiv"} | choices
    if not watcher.is_sample:
        choices[""] = "Refresh what was fetched before"
    items = [
        MenuItem(label, partial(fetch, request), detail=f"{request} ")
        for request, label in choices.items()
    ]
    hint = "choose one, or type your own or a web address"
    Palette(context, "Fetch", items, hint, as_typed).open()


def choose_sync_folder(context: Context) -> None:
    sync = context.library.sync

    def start(folder: Path) -> str:
        sync.start(folder)
        outcome = sync.run()
        return sync_account(folder, outcome) if outcome else "; ".join(sync.troubles)

    def named(typed: str) -> None:
        if typed:
            context.background.run(partial(start, absolute(typed)), context.say)
            context.say("Syncing…")
        else:
            sync.stop()
            context.say("Sync is off")

    explanation = (
        "A folder that Syncthing, Dropbox, git or rsync carries to your other machines. "
        "Name it once on each; with no name, sync is off."
    )
    in_use = short_path(sync.folder) if sync.folder else ""
    title = "Sync through a folder"
    Prompt(context, title, explanation, named, text=in_use, complete=completed_path).open()


def show_warnings(context: Context) -> None:
    rows = [("·", warning) for warning in context.warnings()]
    if not rows:
        raise Problem("There are no warnings")
    Page(context, "Warnings", [Passage("Everything else works as usual.", rows)]).open()


def clear_new(context: Context, navigator: Navigator) -> None:
    count = context.library.clear_new()
    if not count:
        raise Problem("Nothing is new")
    navigator.reload_if_changed()
    undo = context.keymap.label("undo")
    context.say(f"No longer new: {counted(count)}; {undo} undoes that")

"""The reader's way to set sync up, or to end it. Once it is set up it needs no keys."""

from pathlib import Path
from typing import TYPE_CHECKING

from index.home import absolute
from tui.context import Context
from tui.dialogs.files import completed_path
from tui.dialogs.prompt import Question, ask
from tui.labels import short_path, sync_account

if TYPE_CHECKING:
    from index.library import SyncOutcome

_ABOUT = (
    "A folder that Syncthing, Dropbox, git or rsync carries to your other machines. "
    "Name it once on each; with no name, sync is off."
)


def choose_sync_folder(context: Context) -> None:
    sync = context.library.sync

    def start(folder: Path) -> "SyncOutcome | None":
        sync.start(folder)
        return sync.run()

    def named(typed: str) -> None:
        if not typed:
            sync.stop()
            context.window.say("Sync is off")
            return
        folder = absolute(typed)

        def started(outcome: "SyncOutcome | None") -> None:
            context.window.say(
                sync_account(folder, outcome) if outcome else "; ".join(sync.troubles)
            )

        context.window.say("Syncing…")
        context.background.run(lambda: start(folder), started)

    in_use = short_path(sync.folder) if sync.folder else ""
    ask(context, Question("Sync through a folder", _ABOUT, in_use, complete=completed_path), named)

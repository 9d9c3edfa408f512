"""The command `sync`."""

from argparse import Namespace

from index.errors import Problem
from index.home import absolute
from tui.cli.opening import opened_library
from tui.cli.output import DONE, UNUSABLE, tell
from tui.labels import short_path, sync_account


def sync(arguments: Namespace) -> int:
    if arguments.folder == "":
        raise Problem("a path is empty")
    if arguments.off and arguments.folder:
        raise Problem("--off takes no folder")
    with opened_library(arguments, syncs_first=False) as library:
        if arguments.folder:
            earlier = library.sync.folder
            library.sync.start(absolute(arguments.folder))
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

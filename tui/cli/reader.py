"""`paperpane` with no command: opens the reader, where there is a terminal to draw it on."""

from argparse import Namespace

from index.errors import Problem
from index.home import find_home
from tui.cli.arguments import existing_paths
from tui.cli.output import DONE, UNUSABLE, has_terminal, tell
from tui.config import load_config

NO_TERMINAL = (
    "the reader needs a terminal (over SSH: ssh -t); without one, use `paperpane search QUERY`"
)


def reader(arguments: Namespace) -> int:
    only = existing_paths(arguments.only or ())
    if not has_terminal():
        raise Problem(NO_TERMINAL)
    from tui.app import PaperpaneApp
    from tui.system.terminal import read_any_bytes

    read_any_bytes()
    home = find_home()
    config = load_config(home.config)
    app = PaperpaneApp(home, config, only, arguments.first_query, arguments.project)
    try:
        app.run()
    finally:
        app.close_library()
    if app.return_value:
        tell(f"paperpane: {app.return_value}")
        return app.return_code or UNUSABLE
    return app.return_code or DONE

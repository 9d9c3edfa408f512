"""`paperpane` with no command: opens the reader, where there is a terminal to draw it on."""

import os
import sys
from argparse import Namespace

from index.errors import Problem
from index.home import find_home
from tui.cli.output import DONE, UNUSABLE, is_screen, tell
from tui.cli.paths import existing
from tui.config import load_config


def reader(arguments: Namespace) -> int:
    only = existing(arguments.only or ())
    if not all(map(is_screen, (sys.stdin, sys.stdout, sys.stderr))) or not os.environ.get(
        "TERM", os.name == "nt"
    ):
        raise Problem(
            "the reader needs a terminal (over SSH: ssh -t); without one, use `paperpane search QUERY`"
        )
    from tui.app import PaperpaneApp
    from tui.system.terminal import read_any_bytes

    read_any_bytes()
    home = find_home()
    app = PaperpaneApp(home, load_config(home.config), only, arguments.first_query)
    try:
        app.run()
    finally:
        app.session.close()
    if app.return_value:
        tell(f"paperpane: {app.return_value}")
        return UNUSABLE
    return app.return_code or DONE

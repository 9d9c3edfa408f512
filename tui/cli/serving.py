"""`paperpane mcp`: the library for coding agents, through the official package."""

from argparse import Namespace
from importlib.util import find_spec

from index.errors import Problem
from tui.cli.opening import opened_library
from tui.cli.output import DONE

NOT_INSTALLED = "this needs the extra `mcp`: in paperpane's folder, pip install '.[mcp]'"


def mcp(arguments: Namespace) -> int:
    if find_spec("mcp") is None:
        raise Problem(NOT_INSTALLED)
    from tui.cli.agent_tools import serve

    with opened_library(arguments, is_quiet=True) as library:
        serve(library)
    return DONE

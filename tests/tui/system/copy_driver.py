"""Stands in for the command: `copy_driver.py FOLDER ROUTE copy|check|remote`.

It copies FOLDER/text, leaves its answer in FOLDER/answer.json, and waits for a typed line.
"""

import dataclasses
import json
import sys
from pathlib import Path

from tui.config import Route
from tui.system.clipboard import copy
from tui.system.clipboard_check import check
from tui.system.environment import is_remote

folder, route, action = Path(sys.argv[1]), Route(sys.argv[2]), sys.argv[3]
actions = {
    "copy": lambda: copy((folder / "text").read_text(encoding="utf-8"), route=route),
    "check": lambda: check(route),
    "remote": is_remote,
}
print("before", flush=True)
(folder / "answer.json").write_text(json.dumps(actions[action](), default=dataclasses.asdict))
print("after", flush=True)
sys.stdin.readline()

"""Stands in for the command in the clipboard's tests: `copy_driver.py FOLDER ROUTE copy|check|remote`.

It copies FOLDER/text, leaves its answer in FOLDER/answer.json, and stays on the screen until a line is typed.
"""

import dataclasses
import json
import sys
from pathlib import Path

from tui.system.clipboard import copy, is_remote
from tui.system.clipboard_check import check

folder, route, action = Path(sys.argv[1]), sys.argv[2], sys.argv[3]
actions = {
    "copy": lambda: copy((folder / "text").read_text(encoding="utf-8"), route=route),
    "check": lambda: check(route),
    "remote": is_remote,
}
print("before", flush=True)
(folder / "answer.json").write_text(json.dumps(actions[action](), default=dataclasses.asdict))
print("after", flush=True)
sys.stdin.readline()

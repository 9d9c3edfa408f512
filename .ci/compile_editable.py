"""A build hook that byte-compiles a checkout installed in place, as pip does for other installs.

Where PYTHONDONTWRITEBYTECODE is set, as in many containers, every start would otherwise compile
paperpane again.
"""

import compileall
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileEditable(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, object]) -> None:
        if version == "editable":
            for package in ("index", "tui"):
                compileall.compile_dir(Path(self.root, package), quiet=2)

"""The config file. A mistake in it is named with its line and passed over: the rest of the file still counts."""

import re
import tomllib
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from index.errors import cause
from index.model import Mirrors
from index.text.safe import is_web_address
from tui.actions import ACTIONS

MOST_BROKEN_LINES = 20

_KEY = re.compile(
    r"\S|(?:(?:ctrl|shift)\+)*(?:up|down|left|right|home|end|page(?:up|down)|tab|enter|escape|space|backspace|delete"
    r"|insert|f[0-9]{1,2})|ctrl\+(?![chim])[a-z]"  # ctrl+c always quits; the others are Backspace, Tab and Enter
)


@dataclass
class Config:
    path: Path
    theme: str | None = None
    clipboard: str = "auto"
    keys: dict[str, tuple[str, ...]] = field(default_factory=dict)
    mirrors: Mirrors = field(default_factory=Mirrors)
    mistakes: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)

    def complain(self, name: str, mistake: str, table: str = "") -> None:
        """tomllib keeps no positions, so find the line that sets the name."""
        sets = re.compile(rf"""(?:^|[\[{{,.])\s*["']?{re.escape(name)}["']?\s*[=\].]""")
        start = next(
            (
                n
                for n, line in enumerate(self.lines)
                if table and re.match(rf"\s*\[?\s*{table}\b", line)
            ),
            0,
        )
        number = next(
            (n for n, line in enumerate(self.lines) if n >= start and sets.search(line)), start
        )
        self.mistakes.append(f"{self.path.name}, line {number + 1}: {mistake}")


def load_config(path: Path) -> Config:
    config = Config(path)
    try:
        data = path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return config
    except OSError as error:
        config.mistakes.append(f"{path}: {cause(error)}")
        return config
    encoding = "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
    config.lines = re.split(r"\r\n?|\n", data.decode(encoding, "replace"))
    for name, value in _parsed(config).items():
        if name == "theme" and isinstance(value, str):
            config.theme = value
        elif name == "clipboard":
            _set_clipboard(config, value)
        elif name == "keys" and isinstance(value, dict):
            for action, keys in value.items():
                _set_keys(config, action, keys)
        elif name == "fetch" and isinstance(value, dict):
            for mirror, address in value.items():
                _set_mirror(config, mirror, address)
        else:
            config.complain(
                name, f'\'{name}\' is not one of: theme = "…", clipboard = "…", [keys], [fetch]'
            )
    return config


def _parsed(config: Config) -> dict[str, Any]:
    """Blank out each line that is not TOML, until the rest is."""
    lines = list(config.lines)
    for _ in range(MOST_BROKEN_LINES):
        try:
            return tomllib.loads("\n".join(lines))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            reason, _, place = str(error).partition(" (at ")
            number = int(found[1]) if (found := re.match(r"line (\d+)", place)) else len(lines)
            while number > 1 and not lines[number - 1].strip():
                number -= 1
            config.mistakes.append(
                f"{config.path.name}, line {number}: {reason[:1].lower()}{reason[1:]}"
            )
            lines[number - 1] = ""
    return {}


def _set_clipboard(config: Config, route: Any) -> None:
    from tui.system.clipboard import (
        ROUTES,  # It brings in subprocess, which the first frame can do without.
    )

    if route in ROUTES:
        config.clipboard = route
    else:
        config.complain("clipboard", f"clipboard must be one of {', '.join(ROUTES)}")


def _set_keys(config: Config, action: str, value: Any) -> None:
    keys = value.split() if isinstance(value, str) else value
    if action not in ACTIONS:
        config.complain(action, f"'{action}' is not an action", "keys")
    elif not isinstance(keys, list) or not all(
        isinstance(key, str) and _KEY.fullmatch(key) for key in keys
    ):
        config.complain(action, f'{action} needs keys such as "c" or ["c", "ctrl+k"]', "keys")
    elif clash := next(
        (other for other, taken in config.keys.items() if set(taken) & set(keys)), None
    ):
        config.complain(action, f"{action} and {clash} cannot share a key", "keys")
    else:
        config.keys[action] = tuple(keys)


def _set_mirror(config: Config, mirror: str, address: Any) -> None:
    names = [item.name for item in fields(Mirrors)]
    if mirror not in names:
        config.complain(mirror, f"'{mirror}' is not one of {', '.join(names)}", "fetch")
    elif not (isinstance(address, str) and is_web_address(address)):
        config.complain(mirror, f"{mirror} needs an http or https address", "fetch")
    else:
        config.mirrors = replace(config.mirrors, **{mirror: address})

"""The config file. A mistake in it is named with its line, and the rest still counts."""

import json
import re
import tomllib
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import TypeGuard

from index.errors import cause
from index.model import Mirrors
from index.text.safe import is_web_address
from tui.actions import ACTIONS

_SETTINGS = 'theme = "…", clipboard = "…", [keys], [fetch]'

_KEY = re.compile(
    r"""
    \S                       # one character
    | ctrl\+ (?![chim])[a-z] # ctrl+c always quits; h, i and m arrive as Backspace, Tab and Enter
    | (?: ctrl\+ | shift\+ )*
      (?: up | down | left | right | home | end | pageup | pagedown
        | tab | enter | escape | space | backspace | delete | insert | f[0-9]{1,2} )
    """,
    re.VERBOSE,
)


class Route(StrEnum):
    """A way to the clipboard."""

    AUTO = "auto"
    SYSTEM = "system"
    TMUX = "tmux"
    SCREEN = "screen"
    OSC52 = "osc52"


@dataclass
class Config:
    path: Path
    theme: str | None = None
    clipboard: Route = Route.AUTO
    keys: dict[str, tuple[str, ...]] = field(default_factory=dict)
    mirrors: Mirrors = field(default_factory=Mirrors)
    mistakes: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)  # of the file, with the broken ones blank

    def complain(self, name: str, mistake: str, table: str = "") -> None:
        """Record a mistake, with the line that sets the name."""
        self.complain_of_line(self._line_numbers.get((table, name), 1), mistake)

    def complain_of_line(self, number: int, mistake: str) -> None:
        self.mistakes.append(f"{self.path.name}, line {number}: {mistake}")

    @cached_property
    def _line_numbers(self) -> dict[tuple[str, str], int]:
        from tui.toml_file import line_numbers

        return line_numbers(self.lines)


def load_config(path: Path) -> Config:
    try:
        data = path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return Config(path)
    except OSError as error:
        return Config(path, mistakes=[f"{path}: {cause(error)}"])
    text = data.decode(json.detect_encoding(data), "replace")
    config = Config(path, lines=re.split(r"\r\n?|\n", text))
    try:
        values = tomllib.loads("\n".join(config.lines))
    except (ValueError, RecursionError):  # the latter on thousands of nested brackets
        from tui.toml_file import read_around_broken_lines

        values, broken = read_around_broken_lines(config.lines)
        for number, reason in broken:
            config.complain_of_line(number, reason)
    for name, value in values.items():
        _set(config, name, value)
    return config


def _set(config: Config, name: str, value: object) -> None:
    if name == "theme" and isinstance(value, str):
        config.theme = value
    elif name == "clipboard" and isinstance(value, str) and value in list(Route):
        config.clipboard = Route(value)
    elif name == "clipboard":
        config.complain(name, f"clipboard must be one of {', '.join(Route)}")
    elif name == "keys" and isinstance(value, dict):
        for action, keys in value.items():
            _set_keys(config, action, keys)
    elif name == "fetch" and isinstance(value, dict):
        for mirror, address in value.items():
            _set_mirror(config, mirror, address)
    else:
        config.complain(name, f"'{name}' is not one of: {_SETTINGS}")


def _set_keys(config: Config, action: str, value: object) -> None:
    keys = value.split() if isinstance(value, str) else value
    if action not in ACTIONS:
        config.complain(action, f"'{action}' is not an action", "keys")
    elif not _is_list_of_keys(keys):
        config.complain(action, f'{action} needs keys such as "c" or ["c", "ctrl+k"]', "keys")
    elif other := _action_with_any_of(config, keys):
        config.complain(action, f"{action} and {other} cannot share a key", "keys")
    else:
        config.keys[action] = tuple(keys)


def _is_list_of_keys(value: object) -> TypeGuard[list[str]]:
    if not isinstance(value, list):
        return False
    return all(isinstance(key, str) and _KEY.fullmatch(key) for key in value)


def _action_with_any_of(config: Config, keys: list[str]) -> str | None:
    for action, taken in config.keys.items():
        if any(key in taken for key in keys):
            return action
    return None


def _set_mirror(config: Config, mirror: str, address: object) -> None:
    names = Mirrors._fields
    if mirror not in names:
        config.complain(mirror, f"'{mirror}' is not one of {', '.join(names)}", "fetch")
    elif isinstance(address, str) and is_web_address(address):
        config.mirrors = config.mirrors._replace(**{mirror: address})
    else:
        config.complain(mirror, f"{mirror} needs an http or https address", "fetch")

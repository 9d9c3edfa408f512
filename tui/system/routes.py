"""The ways to the clipboard. Apart from the copying itself, which start-up does not import."""

from enum import StrEnum


class Route(StrEnum):
    AUTO = "auto"
    SYSTEM = "system"
    TMUX = "tmux"
    SCREEN = "screen"
    OSC52 = "osc52"

    @property
    def setting(self) -> str:
        return f'clipboard = "{self}" in config.toml'


ROUTES = tuple(Route)
ROUTE_NAMES = ", ".join(Route)

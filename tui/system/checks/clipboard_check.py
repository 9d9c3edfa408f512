"""What `paperpane doctor` says about copying. It follows a copy's routes, and writes to none."""

from tui.system.checks.desktop_check import check_desktop
from tui.system.checks.diagnosis import Diagnosis
from tui.system.checks.terminal_check import check_terminal
from tui.system.checks.tmux_check import check_missing_tmux, check_tmux
from tui.system.clipboard import routes_to_try
from tui.system.routes import ROUTE_NAMES, ROUTES, Route
from tui.system.tmux import find_tmux


def check(route: str = Route.AUTO) -> list[Diagnosis]:
    if route not in ROUTES:
        text = f"The clipboard route must be one of {ROUTE_NAMES}"
        return [Diagnosis(False, text, Route.AUTO.setting)]
    diagnoses = []
    for candidate in routes_to_try(Route(route)):
        if candidate is Route.SYSTEM:
            desktop = check_desktop()
            diagnoses.append(desktop)
            if desktop.ok:
                break
        elif candidate is Route.TMUX:
            if server := find_tmux():
                diagnoses += check_tmux(server)
                break
            diagnoses.append(check_missing_tmux())
        else:
            diagnoses += check_terminal(candidate)
    return diagnoses

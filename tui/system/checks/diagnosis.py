"""One line of `paperpane doctor`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Diagnosis:
    ok: bool
    text: str
    # The exact setting or command. If the diagnosis is ok, it is what to try should trouble remain.
    fix: str = ""

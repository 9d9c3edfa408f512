"""One line of `paperpane doctor`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Diagnosis:
    """`fix` is the exact setting or command. On a diagnosis that is ok, it is what to try if copies still go missing."""

    ok: bool
    text: str
    fix: str = ""

"""One line that stands for an abstract without a title."""

import re


def headline(text: str, name: str | None) -> str:
    found = re.search(r"[Ww]e (?:propose|introduce|present) ([^.]+)", text)
    clause = " ".join((found[1] if found else text).split())[:140]
    return f"{name}: {clause.removeprefix(name + ', ')}" if name else clause

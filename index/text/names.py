"""The name that a paper gives its own method."""

import re


def method_name(text: str, title: str | None = None) -> str | None:
    if title:
        found = re.match(r"(\S+): ", title)
    else:
        found = re.search(r"[Ww]e (?:propose|introduce|present) (\w[\w-]*[A-Z][\w-]*),", text)
    return found[1] if found else None

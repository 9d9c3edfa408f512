"""Where the public lists are."""

import os
from dataclasses import fields, replace

from index.model import Mirrors


def in_effect(mirrors: Mirrors) -> Mirrors:
    """With PAPERPANE_FETCH_ICML and its like laid over them, and no closing slashes."""
    bases = {
        field.name: os.environ.get(f"PAPERPANE_FETCH_{field.name.upper()}")
        or getattr(mirrors, field.name)
        for field in fields(mirrors)
    }
    return replace(mirrors, **{name: base.strip().rstrip("/") for name, base in bases.items()})

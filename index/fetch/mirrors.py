"""Where the public lists are."""

import os

from index.model import Mirrors


def in_effect(mirrors: Mirrors) -> Mirrors:
    """With PAPERPANE_FETCH_ICML and its like laid over them, and no closing slashes."""
    bases = {}
    for name, configured in mirrors._asdict().items():
        base = os.environ.get(f"PAPERPANE_FETCH_{name.upper()}") or configured
        bases[name] = base.strip().rstrip("/")
    return Mirrors(**bases)

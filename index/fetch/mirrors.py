"""Where the public lists are."""

import os
from dataclasses import asdict

from index.model import Mirrors


def in_effect(mirrors: Mirrors) -> Mirrors:
    """With PAPERPANE_FETCH_ICML and its like laid over them, and no closing slashes."""
    bases = {}
    for name, configured in asdict(mirrors).items():
        base = os.environ.get(f"PAPERPANE_FETCH_{name.upper()}") or configured
        bases[name] = base.strip().rstrip("/")
    return Mirrors(**bases)

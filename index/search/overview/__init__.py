"""What a set of papers is made of: its years, its venues, its own topics and the rising ones."""

from index.search.overview.summary import overview

__all__ = ["overview"]

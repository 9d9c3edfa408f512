"""Keeps the library current: its sources, its latest index, and rebuilding after damage."""

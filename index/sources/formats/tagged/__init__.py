"""Formats with a tag and a value a line. Each is a row in `dialects`."""

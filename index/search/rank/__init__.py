"""Puts the papers that match in order."""

"""Checks, corrects and adds to the user's bibliographies."""

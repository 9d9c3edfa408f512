"""Carries marks between libraries, in the lines of a JSON Lines export."""

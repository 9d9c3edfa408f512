"""Carries facts between libraries: in the lines of a JSON Lines export, or by a synced folder."""

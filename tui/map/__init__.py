"""The map of a list: its areas, to open, list and triage."""

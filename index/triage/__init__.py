"""Triage without a screen: which paper is next, and when to stop."""

"""Screens that lie over the reader or triage: questions, the note editor and pages of text."""

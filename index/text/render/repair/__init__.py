"""Undoes what wrong encodings, PDF extraction and hard wrapping did to a text."""

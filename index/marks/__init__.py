"""Decisions, notes, tags and saved searches: the only data that must never be lost.

`editor` is what the door hands out; it adds undo to `store`. The store keeps its answers in
`cache`, and says what to read or change through `mark_rows`, `paper_copies` and `exchange`.
`storage` runs those on the file.
"""

"""Decisions, notes, tags, projects and saved searches: the only data that must never be lost.

`editor` and `projects` are what the door hands out; they add undo to `store`. The store keeps its
answers in `cache`, and says what to read or change through the `_rows` modules, `paper_copies`
and `exchange`. `storage` runs those on the file.
"""

"""Decisions, notes, tags and saved searches: the only data that must never be lost.

`store` is what the rest of paperpane calls. It keeps its answers in `cache`, and says what to read
or change through `mark_rows`, `paper_copies` and `exchange`. `database` runs those on the live
file, and calls `backups`, `migration` and `recovery` to keep that file safe. `schema` lists the
tables, and `rows` says what they may hold.
"""

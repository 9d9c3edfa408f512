"""All that the user decided, and which ids are which paper: the only data that must never be lost.

It is all `facts`, which `store` saves and a `snapshot` makes sense of. `editor` and `projects` are
what the door hands out. `exchange` carries facts between libraries, and `storage` is the file.
"""

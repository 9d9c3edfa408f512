"""Brings the live file up to this release's schema. The steps are the rows of `MIGRATIONS`."""

import sqlite3
from contextlib import closing
from pathlib import Path

from index.state.storage import backups, files, schema


def migrate(path: Path, connection: sqlite3.Connection) -> None:
    """Backs up a verified file, then migrates it in one transaction. Needs the writers' lock."""
    with connection:
        # From here on nobody can add a change that the backup would lack.
        connection.execute("BEGIN IMMEDIATE")
        # SQLite cannot copy from a connection that is writing.
        with closing(files.open_any_version(path)) as source:
            backups.keep_before_migration(path.parent, source)
        schema.make_current(connection)

"""Schemas that a later release might have. In the first, marks and searches gain a project."""

from index.marks.storage import rows, schema
from index.marks.storage.failures import MarksDamaged
from index.marks.storage.schema import ALIASES, HISTORY, PAPERS, STATE, Migration, Table


def in_project(parse):
    def parse_with_project(project, *cells):
        if not isinstance(project, str):
            raise MarksDamaged
        return parse(*cells)

    return parse_with_project


MARKS = Table(
    "marks",
    ("project", "paper", "field", "value", "changed"),
    in_project(rows.parse_mark),
    on_salvage="""
        ON CONFLICT (project, paper, field)
        DO UPDATE SET value = excluded.value, changed = excluded.changed
        WHERE excluded.changed > changed
    """,
)
SEARCHES = Table("searches", ("project", "name", "value"), in_project(rows.parse_search))
PROJECTS = Table("projects", ("name",), str)

# The defaults let today's store, which names no project, work on these tables.
WITH_PROJECTS = Migration(
    statements=(
        "ALTER TABLE marks RENAME TO old_marks",
        """CREATE TABLE marks (
            project TEXT DEFAULT 'default', paper TEXT, field TEXT, value TEXT NOT NULL,
            changed INTEGER NOT NULL, PRIMARY KEY (project, paper, field)
        ) WITHOUT ROWID""",
        "INSERT INTO marks SELECT 'default', * FROM old_marks",
        "DROP TABLE old_marks",
        "ALTER TABLE searches ADD COLUMN project TEXT NOT NULL DEFAULT 'default'",
        "CREATE TABLE projects (name TEXT PRIMARY KEY)",
        "INSERT INTO projects VALUES ('default')",
    ),
    tables=(MARKS, PAPERS, ALIASES, SEARCHES, HISTORY, STATE, PROJECTS),
)

# Shows in the marks how often it has run.
SIGNING_NOTES = WITH_PROJECTS._replace(
    statements=(
        """UPDATE marks SET value = rtrim(value, '"') || ' Signed."' WHERE field = 'note'""",
    )
)


def release(*migrations):
    """For a child process. A test's own process uses the fixture `upgrade`."""
    schema.MIGRATIONS.extend(migrations)

"""Schemas that a later release might have. In the first, marks gain an author."""

from index.state.facts import Topic
from index.state.storage import rows, schema
from index.state.storage.schema import Migration, Table


def with_author(parse):
    def parse_with_author(author, *cells):
        rows.parse_text(author)
        return parse(*cells)

    return parse_with_author


MARKS = Table(
    "marks",
    ("author", "subject", "name", "value", "changed"),
    with_author(schema.FACTS[Topic.MARKS].parse),
)
AUTHORS = Table("authors", ("name",), str)

# The defaults let today's store, which names no author, work on these tables.
WITH_AUTHORS = Migration(
    statements=(
        "ALTER TABLE marks RENAME TO old_marks",
        """CREATE TABLE marks (
            author TEXT DEFAULT 'me', subject TEXT, name TEXT, value TEXT NOT NULL,
            changed INTEGER NOT NULL, PRIMARY KEY (author, subject, name)
        ) WITHOUT ROWID""",
        "INSERT INTO marks SELECT 'me', * FROM old_marks",
        "DROP TABLE old_marks",
        "CREATE TABLE authors (name TEXT PRIMARY KEY)",
        "INSERT INTO authors VALUES ('me')",
    ),
    tables=(MARKS, AUTHORS, *schema.MIGRATIONS[-1].tables[1:]),
)

# Shows in the marks how often it has run.
SIGNING_NOTES = WITH_AUTHORS._replace(
    statements=("""UPDATE marks SET value = replace(value, '" code"', '" code Signed"')""",)
)


def release(*migrations):
    """For a child process. A test's own process uses the fixture `upgrade`."""
    schema.MIGRATIONS.extend(migrations)

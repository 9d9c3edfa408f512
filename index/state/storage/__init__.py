"""The SQLite file and its backups: the tables, and keeping them whole through any accident."""

"""From a file's own fields to a record: authors, venues, tracks and the rest."""

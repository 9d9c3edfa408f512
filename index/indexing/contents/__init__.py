"""What a commit of the index holds: its schema and tables, and the papers as read from it."""

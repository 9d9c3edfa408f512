"""A reading list or an accepted-papers list: in Markdown, as plain text, or as a web page."""

"""Papers and their marks as Markdown, BibTeX, RIS, CSV, JSON Lines or plain text."""

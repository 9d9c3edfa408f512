"""The query language by example, for the reader's help and for `search --help`."""

QUERY_EXAMPLES = (
    ("lora", "A name, title or link"),
    ("vaswani 2017", "An author and a year"),
    ('"world model"', "This exact phrase"),
    ("gan -survey", "Without the word survey"),
    ("gan OR vae", "Either word"),
    ("quantiz*", "Words that start so"),
    ("venue:icml26", "One venue, or its year"),
    ("year:2024..", "From 2024 on"),
    ("author:bengio", "Also title: track: tag:"),
    ("has:code", "Also pdf, note, session"),
    ("is:kept", "Also maybe, unread, new"),
)

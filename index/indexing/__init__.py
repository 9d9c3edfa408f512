"""Makes the index true to the source files: what changed, and how records become papers."""

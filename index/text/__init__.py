"""Raw abstract -> readable text with styled spans; names and headlines."""

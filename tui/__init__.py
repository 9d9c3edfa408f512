"""Everything that a terminal shows: the reader, the commands and the clipboard."""

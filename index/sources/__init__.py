"""Files to records. `read.read` is the way in; this file imports nothing, so that start-up stays quick."""

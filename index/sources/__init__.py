"""Files to records. `read.read` is the way in. This file imports nothing, for a quick start-up."""

"""From typed words to a plan of what must match."""

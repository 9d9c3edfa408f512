"""Which paper a mark belongs to."""

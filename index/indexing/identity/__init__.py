"""Which records are one paper, and which paper a mark belongs to."""

"""Plain lists of abstracts under a venue's heading."""

"""Everything that needs no terminal. `library` is the way in."""

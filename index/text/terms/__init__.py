"""The terms that the index holds for a text, made alike for papers and for queries."""

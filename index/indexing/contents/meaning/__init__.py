"""What a text is about, whatever its words: a vector for each stem, and their sum for a text."""

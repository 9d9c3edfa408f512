"""Works out how much each paper matters. `search.importance` reads the result."""

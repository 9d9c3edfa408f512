"""From what was typed to ranked papers.

`query` says what matches, `evaluate` finds it in the index, and `rank` says in what order.
`searcher` takes a query through all three.
"""

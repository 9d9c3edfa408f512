"""From what was typed to ranked papers.

`query` says what matches, the store finds it, and `rank` says in what order.
`searcher` takes a query through all three.
"""

"""Puts the papers that match in order.

`candidates` picks the few that may come first, `features` measures them, and the model in `trees`
scores them. `ranker` then applies what must hold whatever the model says.
"""

"""Puts the papers that match in order.

`candidates` picks the few that may come first, and `features` measures them. `ranker` scores them
by its model, and then applies what must hold whatever the model says.
"""

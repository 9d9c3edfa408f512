"""Downloads lists of papers: the only part of paperpane that touches the network.

The entry points are in `lists`. Nothing is imported here, because the HTTP library is slow to load.
"""

"""Downloads lists of papers: the only part of paperpane that touches the network.

The entry point is `run`. Nothing is imported here, because the HTTP library is slow to load.
"""

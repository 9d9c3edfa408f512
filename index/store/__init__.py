"""The Whoosh index on disk. Only this touches Whoosh's private names. It knows nothing of papers.

A `doc` is a document's number. A posting says that one term occurs in one document, and how often.
"""

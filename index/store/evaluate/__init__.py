"""Finds the documents that a Whoosh query object matches, with their BM25F scores, using NumPy.

A list of documents is an ascending array of their numbers, and a slot is an index into one.
"""

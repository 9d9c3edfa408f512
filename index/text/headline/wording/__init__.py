"""Finds and trims the clauses that a headline is made of."""

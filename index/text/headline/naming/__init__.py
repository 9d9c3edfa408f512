"""Finds what could be a name in an abstract, and the clues that speak for or against each."""

"""Learned from titled papers: which words and phrases of an abstract would be in its title."""

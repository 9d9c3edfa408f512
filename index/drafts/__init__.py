"""Reads a draft or a file of papers as what is sought, and finds what it cites already."""

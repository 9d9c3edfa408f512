"""Turns a raw abstract into readable text, and finds its method's name and its headline."""

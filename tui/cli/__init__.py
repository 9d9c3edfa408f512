"""Argument parsing and the one-shot commands. Textual is imported only to open the reader."""

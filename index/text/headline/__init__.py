"""A method's name, and one line that stands for an abstract without a title."""

"""A source's LaTeX, Markdown and HTML as readable text. `readable` is the way in."""

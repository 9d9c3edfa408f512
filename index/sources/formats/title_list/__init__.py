"""An accepted-papers list as a web page shows it: a title and its authors, in either order."""

"""ACL Anthology XML, arXiv's Atom, and the like."""

"""The makings of a list's map: its areas and their subtopics, what is rising, and who leads."""

"""Lists that people write or paste. They have no syntax, so a tagger tells what their lines are."""

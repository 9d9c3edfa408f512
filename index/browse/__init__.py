"""What a user looks through: lists of papers, the venue pane, and where they left off."""

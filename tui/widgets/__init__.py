"""What the screens are made of. Every pane draws its own lines, and repaints only the cells that changed."""

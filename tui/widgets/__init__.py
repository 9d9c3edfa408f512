"""What the screens are made of. Each draws its own lines, and repaints only what changed."""

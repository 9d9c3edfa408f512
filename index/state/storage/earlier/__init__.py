"""What only the files of earlier releases need: their rows, and turning them into facts."""

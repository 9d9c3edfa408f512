"""What the user made: decisions, notes, tags and saved searches. The only data that must never be lost."""

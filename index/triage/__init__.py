"""What interests the user, which paper is next, and when to stop. None of it needs a screen."""

"""The two things that every writer needs: a lock, and a file that appears whole or not at all."""

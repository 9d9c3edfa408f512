"""What can be done to the paper in front of the user, the same in the reader and in triage."""

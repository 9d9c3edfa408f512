"""What LaTeX's commands mean, and how a formula reads in Unicode."""

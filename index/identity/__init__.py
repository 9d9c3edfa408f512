"""How far two records are from being one work. Joining records and following marks both ask it."""

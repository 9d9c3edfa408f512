"""Keeps what the user stored with its paper, as the sources change and other machines are heard."""

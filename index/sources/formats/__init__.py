"""One module or folder for each syntax that a file can have."""

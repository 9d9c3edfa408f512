"""What `paperpane doctor` says about the way to the clipboard."""

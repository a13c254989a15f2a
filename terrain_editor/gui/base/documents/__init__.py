"""What is open, its undo history and its file."""

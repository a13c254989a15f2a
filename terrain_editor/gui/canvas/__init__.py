"""The view of the table from above, its tools, and the `Editor` that is handed to every feature."""

"""Starting the editor, and what it keeps between runs."""

"""Starts the editor, and puts the features together in its main window."""

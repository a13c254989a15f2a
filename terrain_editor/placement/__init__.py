"""Finds room on the table for pieces and courses."""

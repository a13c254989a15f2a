"""Printing and exporting one board."""

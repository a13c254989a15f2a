"""Reads and paints the user's photos and underlays, and makes pictures of boards."""

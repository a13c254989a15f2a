"""Searches for fair boards, and plans events."""

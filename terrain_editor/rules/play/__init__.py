"""Procedures that place terrain, as state machines which ask questions."""

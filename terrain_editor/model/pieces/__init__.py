"""Defines a piece of terrain, its parts, and what they do to a game."""

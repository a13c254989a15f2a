"""Sight, walking distance and the measures of a board."""

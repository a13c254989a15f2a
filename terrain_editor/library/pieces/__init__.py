"""Pieces are built here: their outlines, their parts, and courses for rivers and roads."""

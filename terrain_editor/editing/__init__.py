"""Edits of a layout: arranging and reshaping pieces, symmetry, courses, armies and plans.

Layouts are immutable, so each edit returns a changed copy. One that cannot be made raises
`TerrainError`, with the reason for the user.
"""

"""Builds the board out of triangles. Lengths are inches: x and y as on the table, and z up."""

"""Chooses points on a piece, and the tape readings that find them. Nothing here needs Qt."""

"""The parts of a piece are built here: their outlines, walls, openings and features."""

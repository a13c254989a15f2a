"""Paints layouts with a QPainter, the same way for the screen, pictures and paper."""

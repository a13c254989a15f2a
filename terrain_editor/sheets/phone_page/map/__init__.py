"""Draws a board's map as inline SVG. The page's style sheet gives it every colour."""

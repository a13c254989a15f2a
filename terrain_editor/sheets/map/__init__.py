"""Paints the map on a sheet, with its dimension lines and labels."""

"""The map on a sheet, with its dimension lines and labels."""

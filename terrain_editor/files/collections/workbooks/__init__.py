"""A reader for each kind of workbook. Their libraries are slow to load, so import one when needed."""

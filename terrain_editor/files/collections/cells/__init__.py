"""Reads single headings and cells, in the many ways that people write them."""

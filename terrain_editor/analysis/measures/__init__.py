"""The figures by which a board is judged."""

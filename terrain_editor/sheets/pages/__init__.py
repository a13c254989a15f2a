"""The printed pages of one board: its setup sheet, the parts of that, and its plans."""

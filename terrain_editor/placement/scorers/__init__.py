"""What makes a place good. Each scorer is a few lines that judge all of a piece's poses at once.

A scorer takes `Candidates` and returns a score for each pose. One that needs more than the board,
such as a point to aim at, is made by a function that takes it.
"""

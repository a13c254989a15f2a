"""Estimates what a piece would do to a board's measures in each of many poses, all at once.

`forecaster` is the way in. An estimate only chooses which move to try: every move that a search
keeps has been measured exactly.
"""

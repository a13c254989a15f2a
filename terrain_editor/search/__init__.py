"""The search for fair boards.

`fair`, `variations` and `room/` are the ways in. They take their moves from the `adviser`, which has
each one's effect from `forecast/`, and they keep a move only if it measures well.
"""

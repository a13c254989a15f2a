"""Draws a sheet's map in light, for a projector over the table or a screen laid flat.

`patches.py` says which part of the table is lit, and `alignment.py` where that part is on the display.
`staging.py` divides the sheet's map, or a change-over, into the stages of `stage.py`, and `painting.py`
paints one. `pattern.py` paints what the user lines up with the table.
"""

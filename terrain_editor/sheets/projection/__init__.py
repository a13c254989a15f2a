"""Draws a sheet's map in light, for a projector over the table or a screen laid flat.

`patches.py` says which part of the table is lit, and `alignment.py` where that part is on the display.
`stages.py` divides the sheet's map, or a change-over, into what is shown at one time, and `painting.py`
paints a stage. `pattern.py` paints what the user lines up with the table.
"""

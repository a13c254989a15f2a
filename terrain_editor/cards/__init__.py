"""Reads a layout card: a picture of a table from above, with its terrain drawn on it.

`picture/` opens the picture, finds the table's frame in it and straightens that. `seeing/` tells
ground from terrain and finds edges, and `pieces/` fits footprints to those. `reading` runs them in
order, `sorts` groups the pieces that no set names, and `board` makes a layout of the result.
`mission` reads the zones, `publication` knows a published layout, `cautions` says what was assumed,
and `request` does it all for a command.
"""

"""Who sees whom between points of the table.

`scene` turns a board into the `blocking` parts that its sight rule knows. `viewshed` looks from one
point, and `survey` between all the points of a grid, with the bit arithmetic of `shadows`.
"""

"""This package decides where a piece goes.

A `Room` says where the rules allow it, and `poses` proposes places.

The `scorers` say which are good, and the `Placer` picks the best that fits.

`places` and `conventions` set the placer up for common jobs.

`scenery` composes a board as a landscape.
"""

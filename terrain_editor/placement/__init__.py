"""Where a piece goes.

A `Room` says where the rules allow it, `poses` proposes places, the `scorers` say which are good,
and the `Placer` picks the best that fits. `places` and `habits` set the placer up for common jobs,
and `scenery` composes a board as a landscape.
"""

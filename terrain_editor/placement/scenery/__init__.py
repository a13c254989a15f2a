"""What makes a board look like a place.

`plan` gives the lie of the land, and `landscape` and `water` place terrain to suit it. `scenery`
then adds the roads, plots and clumps, which have no effect on the game.
"""

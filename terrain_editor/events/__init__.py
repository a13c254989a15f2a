"""Plans an event: a room of tables, each with its kit of terrain and a board for every round.

`request` says what the organiser wants, and `planner` makes it: `kits/` divides the club's
collection, and `boards/` makes the maps. `room_maps` tells which tables share one. `replanning` and
`changes/` alter an event that is planned.
"""

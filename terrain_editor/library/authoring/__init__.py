"""The edits by which a user makes a game of their own, each of which leaves the game sound.

`starting` gives the game to edit. The others change its `classes` of terrain, their `move_costs`,
its `standard_set` and its `mission_list`, and read a `drawn_mission` off the table.
"""

"""Plans an event: a room of tables, each with its kit of terrain and a board for every round.

`request` says what the organiser wants, and `planner` makes it. `kits`, `sharing` and `dealing`
divide the club's collection. `rounds`, `fitting` and `slots` make the boards. `forecast` tells what
a collection will do, and `late_changes` edits an event that is planned.
"""

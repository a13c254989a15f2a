"""Missions and deployment maps.

`known` has those that a board may be given, and `choice` picks one. `deployment` puts it on the
table, with its `objectives` and any `special_feature`. `evenness` tells whether it treats both sides alike.
"""

"""Lays out a board whose objectives are areas, by the habits of the designers of events.

`designer` drafts and reworks it. `roles` shares the pieces out, `centre` and `screens` put them
together, `habits` scores the places that `placing` tries, and `walls` turns the ruins. All of them
judge for player 1, by the `front`.
"""

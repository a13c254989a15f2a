"""Lays out a board whose objectives are areas, by the habits of the designers of events.

`designer` drafts and reworks it. `roles` shares the pieces out, and `centre` and `screens` put them
together. `placing` tries places at the angles that `stances` gives, `habits` scores those, and
`walls` turns the ruins. All of them judge for player 1, by the `front`.
"""

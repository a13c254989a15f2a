"""Reads a Warhammer 40,000 army list, and holds each of its units against its datasheet.

`reading` is the way in. `rosters` writes an army builder's file as text. `lines` takes each line
apart by the words in `vocabulary`, and `outline` gathers those under the `heading` into `entries`.
`units` makes a unit of each from the `datasheets`, with its `models`, `bases` and `wargear`, and
`links` joins them. `facts` puts the result into words.
"""

"""All that helps people to build a board on a real table.

`content/` says what is on a board's sheet, from the points that `tape/` chooses, and needs no Qt.
`phone_page/` draws that content as a web page. `pages/` and `map/` draw it on paper, out of the blocks
in `paper/`. `event/` adds an event's pack, `footprints/` the patterns at full size, and `export/`
the table of formats that a board can be written in.
"""

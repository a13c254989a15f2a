"""Reads and writes lists of owned terrain, as people keep them in spreadsheets.

`spreadsheet` turns a file into sheets of text, and `terrain_lists` finds their lists.

`line_reader` makes an item of each row, and `interpretation` runs those steps.
"""

"""Reads and writes lists of owned terrain, as people keep them in spreadsheets.

`spreadsheet` turns a file into a table of text for each tab, and `terrain_lists` finds their lists.

`line_reader` makes an item of each row, and `interpretation` runs those steps.
"""

"""Reads and writes lists of owned terrain, as people keep them in spreadsheets.

`spreadsheet` turns a file into sheets of text, `blocks` finds the lists on a sheet, and
`line_reader` makes an item of each row. `understanding` runs those steps.
"""

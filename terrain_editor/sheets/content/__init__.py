"""What a board's sheet says, worked out once and without Qt. Paper and the phone only draw it.

`sheet.py` gathers it all. To add text to the sheet, add to `chapters.py`. To write something more on
its map, add to `captions.py`.
"""

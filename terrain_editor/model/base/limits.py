"""Sets the upper limits on what the editor accepts.

Each limit is well above real use; docs/formats.md lists them.
"""

FILE_BYTES = 10_000_000
PICTURE_BYTES = 50_000_000
MAP_BYTES = 250_000_000  # A Universal VTT map holds its picture, often at 256 pixels a cell.
PACK_BYTES = 200_000_000  # A PDF with layout cards in it.
PACK_PAGES = 1_000
THEME_BYTES = 500_000
PICTURE_PIXELS = 270_000_000  # A map of 16,384 a side, or the photo from a 200 MP phone.
STORED_PIXELS = 50_000_000  # Of a picture inside a layout file.
PHOTO_TEXT = 4_000_000  # Of one stored photo, or of all of a collection's.
MAT_PIXELS = 120_000_000
PIECES = 2_000
PARTS = 200
OUTLINE_POINTS = 5_000
LAYOUT_POINTS = 200_000
TEXT = 5_000
NAME = 500
ROWS = 5_000
QUANTITY = 10_000
EVENT_TABLES = 200
EVENT_ROUNDS = 10
EVENT_BOARDS = 600
EVENT_BYTES = 40_000_000
EVENT_POINTS = 1_200_000
COLLECTION_BYTES = 2_000_000
ARMY_MODELS = 300
UNIT_MODELS = 100
RANGES = 12
ARMY_LIST_BYTES = 2_000_000  # An army builder's JSON carries every rule's text.
ARMY_LIST_LINES = 2_000
SMALLEST_BASE, LARGEST_BASE = 5, 999  # Millimetres.
PLANS = 10
STEPS = 6
NOTES = 200
SMALLEST_TABLE = 12.0
LARGEST_TABLE = 480.0
COORDINATE = 5_000.0
SEED = 2**53 - 1  # The largest whole number that every JSON reader keeps exactly.

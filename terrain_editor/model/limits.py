"""The most that the editor accepts. Each is well above real use; docs/formats.md lists them."""

FILE_BYTES = 10_000_000
PICTURE_BYTES = 50_000_000
THEME_BYTES = 500_000
PICTURE_PIXELS = 50_000_000
NESTING = 40
CONTAINERS = 1_500_000  # Lists and objects in one JSON file.
PIECES = 2_000
PARTS = 200
OUTLINE_POINTS = 5_000
LAYOUT_POINTS = 200_000
TEXT = 5_000
ROWS = 5_000
QUANTITY = 10_000
EVENT_TABLES = 200
EVENT_ROUNDS = 10
SMALLEST_TABLE = 12.0
LARGEST_TABLE = 480.0
COORDINATE = 5_000.0
SEED = 2**53 - 1  # The largest whole number that every JSON reader keeps exactly.

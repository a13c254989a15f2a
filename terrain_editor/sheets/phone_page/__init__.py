"""The page for phones: one HTML file that holds the content of sheets as plain markup. It needs no Qt.

`board.py` writes one board, out of its `map/`, its `rows` and its `chapters`. `event.py` writes the
ways to find a board, and `document.py` wraps it all with the style and script in `resources/phone/`.
"""

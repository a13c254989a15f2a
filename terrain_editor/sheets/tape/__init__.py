"""Points on a piece, and the readings that find them. Nothing here needs Qt."""

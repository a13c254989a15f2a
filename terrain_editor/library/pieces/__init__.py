"""Makes pieces: their outlines, their parts, and courses for rivers and roads."""

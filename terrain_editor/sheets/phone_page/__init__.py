"""The page for phones: one HTML file that draws the content of sheets. It needs no Qt."""

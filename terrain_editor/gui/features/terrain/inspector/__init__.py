"""The Piece panel, which shows and edits the selected pieces, with a module for each section."""

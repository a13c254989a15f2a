"""What rules ask of a board, and what they find wrong with it."""

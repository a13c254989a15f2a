"""Drawing a mission on the table, and keeping it in the board's game."""

"""Opens a card's picture or PDF (`source`), finds the table in it (`frame`), and straightens that."""

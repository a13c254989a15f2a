"""Shows what the rules find, as a list and as a card beside a piece, and puts it right."""

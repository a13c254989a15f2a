"""What makes a board look like a place: where things belong, and the scenery between them."""

"""What is done to a selection on the table: its handles, its bar, and the parts inside it."""

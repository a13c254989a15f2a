"""What comes off the shelf: for one board, and for each table's kit at an event."""

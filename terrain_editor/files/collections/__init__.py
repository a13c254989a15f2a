"""Lists of owned terrain, as people keep them in spreadsheets."""

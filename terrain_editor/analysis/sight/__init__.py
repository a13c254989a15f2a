"""Who sees whom between points of the table."""

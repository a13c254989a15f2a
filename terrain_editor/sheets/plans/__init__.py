"""A player's plans, on paper and on a phone."""

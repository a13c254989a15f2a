"""All values rest on what is here: bounded types, limits, geometry, lengths and messages."""

"""What all values rest on: bounded types, limits, geometry, lengths and messages."""

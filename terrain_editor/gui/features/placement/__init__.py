"""Playing a placement out in the window."""

"""Looks at a straightened card's pixels: its `colours`, its `ground`, and the `evidence` for pieces."""

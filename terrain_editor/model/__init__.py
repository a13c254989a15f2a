"""Immutable values. Lengths are inches from the top left corner, x right and y down."""

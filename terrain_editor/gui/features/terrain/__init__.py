"""Editing terrain by hand: the palette, the inspector, and the tools and commands."""

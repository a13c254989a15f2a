"""Readers of one game's data, Warhammer 40,000, through the `wh40kdc` package."""

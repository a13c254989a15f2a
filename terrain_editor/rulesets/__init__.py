"""The ways of placing terrain, a folder each. Everything else reaches them through `registry`."""

"""Footprints at full size, for people who cut their own."""

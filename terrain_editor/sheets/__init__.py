"""Tape measurements and the printed pages."""

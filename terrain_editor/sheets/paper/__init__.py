"""Lays blocks out on pages, and prints them."""

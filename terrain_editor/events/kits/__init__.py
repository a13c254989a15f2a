"""Divides a club's collection into a kit for each table, and says how far it will go."""

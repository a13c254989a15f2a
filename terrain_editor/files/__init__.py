"""Reads and writes files. Every reader gives a sound value or a message that names the cause."""

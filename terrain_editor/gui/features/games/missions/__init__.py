"""Choosing the mission: its control on the Board page, the gallery of pictures, and optional objectives."""

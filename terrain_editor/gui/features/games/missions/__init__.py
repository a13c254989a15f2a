"""Choosing the mission by its picture: the `control` on the Board page, and the `gallery` that it opens."""

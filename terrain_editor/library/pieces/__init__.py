"""Pieces are built here: from varieties, designs, owned items and what a user draws."""

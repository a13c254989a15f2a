"""Finds a card's pieces: by `fitting` known `templates`, as free `outlines`, and then `tidying` them."""

"""Where models can walk, and how far it is."""

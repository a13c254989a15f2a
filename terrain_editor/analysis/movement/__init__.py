"""Where models can walk and how far it is, with the one search for shortest paths."""

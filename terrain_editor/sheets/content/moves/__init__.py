"""Works out what must be done to a table between two rounds. `changeover.py` puts it into words."""

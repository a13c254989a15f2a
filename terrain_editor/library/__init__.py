"""The library holds what ships with the program or belongs to a club, and builds pieces from it."""

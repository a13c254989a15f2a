"""How fair a board is, and the searches for a fairer one."""

"""The tools that select, draw, reshape and measure terrain."""

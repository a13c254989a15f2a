"""Planning a game: the armies' tray, the plan's panel, and the tools for models and notes."""

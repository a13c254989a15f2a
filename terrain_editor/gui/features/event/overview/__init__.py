"""What the event window shows: the rounds, the chosen map, and what is known of it."""

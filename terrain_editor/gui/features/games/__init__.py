"""What is being played: the game, its house rules, the table and the theme."""

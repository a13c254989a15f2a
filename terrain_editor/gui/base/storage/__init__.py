"""What the editor keeps between runs: recent files, last choices, and the user's own things."""

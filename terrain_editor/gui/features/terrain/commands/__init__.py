"""What the actions for editing terrain do."""

"""What a sheet says of the mission: its `chapter`, the `zones`, and the `ground_words` that both use."""

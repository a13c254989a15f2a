"""Changes to an event that is planned. Each leaves alone whatever it is not about."""

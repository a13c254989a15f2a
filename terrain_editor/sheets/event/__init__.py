"""The pages of an event's pack."""

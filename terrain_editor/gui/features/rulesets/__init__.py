"""The few panels that belong to one rule set."""

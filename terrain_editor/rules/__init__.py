"""The engine that every rule set runs on. It knows none of them."""

"""The window in which an organiser plans and prints an event."""

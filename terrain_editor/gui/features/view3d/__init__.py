"""The board as it will stand. Nothing here is loaded until it is asked for."""

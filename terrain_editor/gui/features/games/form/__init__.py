"""The dialog in which a user describes a game. It has a file for each page, all editing one `draft`."""

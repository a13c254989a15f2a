"""The panels round the table: the side panel with its pages, the drawer, and what decides between them."""

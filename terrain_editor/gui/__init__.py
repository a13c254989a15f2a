"""The editor's window. Everything in it shows the one Document and keeps no layout of its own."""

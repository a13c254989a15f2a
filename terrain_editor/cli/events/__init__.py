"""The `event` and `pack` commands, which plan a tournament and print its pages."""

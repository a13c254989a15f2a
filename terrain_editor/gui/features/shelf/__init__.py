"""The windows in which users list the terrain that they own."""

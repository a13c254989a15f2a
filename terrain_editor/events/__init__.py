"""Plans a room of tables for several rounds."""

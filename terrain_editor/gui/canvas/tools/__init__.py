"""What the pointer does on the table. The canvas hands its input to one tool at a time."""

"""What is particular to one kind of terrain: crates, growth, crossings and obstacles."""

"""What armies on a board mean: sight from base to base, movement, charges, hiding and advice."""

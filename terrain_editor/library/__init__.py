"""What ships with the program or belongs to a club, and the pieces built from it."""

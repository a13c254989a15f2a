"""What single headings and cells mean, as people write them."""

"""Works out where on the table a piece may lie."""

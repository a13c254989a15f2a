"""Writing a board to a file: the table of formats, their options, and the code that encodes each."""

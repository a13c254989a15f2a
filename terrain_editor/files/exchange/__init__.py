"""Other programs' formats. Nothing here is loaded until one of them is read or written."""

"""The dialogs that add and change units, and the memory of the sizes of hulls."""

"""The rules: what they check, and the procedures that place terrain by them."""

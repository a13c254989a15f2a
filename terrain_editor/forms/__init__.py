"""The stored form of every value: the keys that files use for it, and what a missing key means.

`terrain`, `games` and `boards` declare the forms, and `conversion` follows them both ways. The
built-in resources, users' files and the rule sets' saved state all pass through it, so a field of
the model can be renamed, or its default changed, and no file changes.
"""

"""All values rest on what is here: bounded types, limits, geometry, lengths and messages.

`work` and `interrupts` let any long work show its progress, and be stopped safely.
"""

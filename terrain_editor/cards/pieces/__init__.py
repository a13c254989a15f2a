"""Finds a card's pieces, each a `found.Found`.

`finding` does that by `fitting` known `templates` and by following free `outlines`. Then `twins` and
`tidying` put them right, and `features`, `walls` and `badges` read a `close_up` of each.
"""

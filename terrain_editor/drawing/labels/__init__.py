"""Measures and draws text, and finds each label a place on the board.

Import nothing here, since `label_placer` and `markings` must load without Qt.
"""

"""The editor's window, in four layers: `base`, `canvas`, `features` and `window`."""

import builtins

import PySide6.QtCore  # noqa: F401

# PySide replaces Python's import, so as to read the source of every later module in search of
# `from __feature__ import`. We use none, and the reading took an eighth of the editor's start.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)

"""Edits of a layout. Each takes a value and gives the changed one."""

"""Our own files, the migrations that keep old ones opening, and the store of what is remembered.

The keys that these files use are declared in `terrain_editor.forms`.
"""

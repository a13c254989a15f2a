"""Roads that bend and stay joined.

`joins` says what a road is tied to. `bending` is the user's pull on one, and `mending` puts right
what an edit broke, by `detours` that `curves` smooths.
"""

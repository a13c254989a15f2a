"""Keeps a board's scenery looking right while its terrain is edited by hand.

`following` is the way in. `changes` says what an edit did, and `belonging` which scenery goes with
which piece. `roads/`, `yards`, `fields` and `clumps` then lay anew only what the edit touched.
"""

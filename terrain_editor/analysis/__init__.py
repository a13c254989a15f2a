"""Works out what a board means for play, without changing it.

`sight` and `movement` hold the geometry, `measures` the figures by which a board is judged, and
`armies` all that concerns models on the table. `overlays` describes the maps that are laid over a
board, and `board_overlays` computes them.
"""

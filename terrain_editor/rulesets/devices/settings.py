"""How many devices there are, and the distances that they keep."""

from terrain_editor.rules.settings import Distance, Number

GATES = Number("gates", "Gates", 5, "How many gates. Their die has one face more.", 3, 11, 2)
GATE_GAP = Distance("gate-gap", "Apart", 12.0, "The least distance between gates.", 2, 60)
GATE_MARGIN = Distance(
    "gate-margin", "From the edges", 6.0, "The least distance from a gate to an edge.", 0, 60
)
GATE_COVER = Distance(
    "gate-cover", "Near cover", 6.0, "The most from a gate to cover or a sight blocker.", 1.5, 480
)
GENERATORS = Number("generators", "Generators", 4, "How many field generators.", 2, 6)
MOVE = Distance("move", "One move", 6.0, "A generator is more than this from every edge.", 0, 60)
FIELD = Distance("field", "Field radius", 3.0, "Up to 6 in suits 6×4 ft and larger.", 1, 6)
SHUT_DOWN = Number(
    "shut-down", "Shut down on", 4, "What a technician needs on a D6.", 2, 6, suffix="+"
)
PANELS = Number("panels", "Panels", 2, "How many control panels.", 1, 6)
PANEL_MARGIN = Distance(
    "panel-margin",
    "Walks may differ by",
    2.0,
    "How unequal the two sides' walks to a panel may be.",
    0.5,
    60,
)

"""The shape of our files as plain data, and what a field that is left out means.

These defaults belong to the format, so the model's can change without changing any file. A field
may be added, but a default here may never change without a new version and a migration.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

Data = dict[str, Any]


@dataclass(frozen=True)
class Form:
    defaults: Data
    members: Mapping[str, "Form"] = field(default_factory=dict)
    """The fields that hold a record or a list of records. `*` stands for every key."""

    def filled(self, data: Any) -> Any:
        """With every field stated. What is not a record is left for the reader to refuse."""
        if not isinstance(data, dict):
            return data
        return self._with_members({**self.defaults, **data}, Form.filled)

    def trimmed(self, data: Any) -> Any:
        """Without the fields that are at their defaults."""
        if not isinstance(data, dict):
            return data
        fields, usual = self._with_members(dict(data), Form.trimmed).items(), self.defaults
        return {key: value for key, value in fields if key not in usual or value != usual[key]}

    def _with_members(self, data: Data, change: Callable[["Form", Any], Any]) -> Data:
        members = dict.fromkeys(data, self.members["*"]) if "*" in self.members else self.members
        for key, form in members.items():
            if isinstance(value := data.get(key), list | tuple):
                data[key] = tuple(change(form, each) for each in value)
            elif value is not None:
                data[key] = change(form, value)
        return data


def _form(*, members: Mapping[str, Form] = {}, usual: Mapping[str, Any] = {}, **empty: str) -> Form:
    """Besides the `usual` values, each keyword lists the fields with one sort of empty value."""
    values: dict[str, object] = {
        "none": None,
        "text": "",
        "zero": 0,
        "false": False,
        "lists": (),
        "tables": {},
    }
    blank = {key: values[sort] for sort, keys in empty.items() for key in keys.split()}
    return Form({**blank, **usual}, members)


PROFILE = _form(
    text="material climb", zero="armour capacity levels", lists="doors fire_points ladders"
)
PART = _form(
    usual={"ground": "open", "sight": "clear"},
    tables="stated",
    none="depth player profile nominal photo",
    text="category look colour area objective item box",
    zero="cover height elevation floor width",
    false="attached",
    lists="keystones bends path holes",
    members={"profile": PROFILE, "stated": _form(none="ground sight cover")},
)
DEVICE = _form(usual={"state": "working"}, text="purpose attackers when_broken", lists="links")
PIECE = _form(
    none="player turn roll number device tapes",
    text="group twin notes",
    zero="x y angle radius",
    false="locked",
    members={"device": DEVICE, "parts": PART},
)
ITEM = _form(
    members={"features": _form(usual={"width": 0.5}, text="category box")},
    usual={"quantity": 1},
    none="height shape table ground sight cover",
    text="box category photo",
    zero="armour capacity",
    lists="features outline",
)
VARIETY = _form(
    usual={"sheer": "none"},
    none="shape size proportion width ground sight height cover profile item near",
    text="category look colour",
    zero="doors fire_points",
    members={"profile": PROFILE, "item": ITEM},
)
THEME = _form(
    usual={"mat": {}, "ways": "lanes"},
    members={
        "mat": _form(usual={"colour": "#8fa968", "texture": "grass"}),
        "table": _form(usual={"group": (1, 1)}, zero="obstacles"),
        "pieces": _form(members={"*": VARIETY}),
    },
)
_CATEGORY = _form(
    usual={"ground": "open", "sight": "clear"},
    none="height shape size",
    text="effect look colour",
    false="cover feature",
    lists="words",
)
_MAP = _form(
    usual=dict.fromkeys(("from_centre_line", "from_sides", "from_centre"), "0"),
    text="edges",
    zero="centre_circle",
    false="fixed required",
    lists="objectives divider",
)
_SPACING = _form(
    zero="between from_edges from_centre from_objectives from_opponents", false="out_of_zones"
)
_OBJECTIVES = _form(
    usual={"form": "map", "range": 3, "count": (0, 0), "first": True},
    zero="apart from_edges",
    false="out_of_zones",
)
_TURNS = _form(
    usual={"count": (0, 0), "placer": "both"},
    zero="one_for_each counts_double counts_treble",
    tables="scatter",
    members={"scatter": _form(members={"*": _form(zero="extra between")})},
)
_ARMY_RULES = _form(
    usual={"coherency": 2, "reserves": (0, 0)},
    zero="two_neighbours_from spread detection",
    false="ranked block_sight",
    lists="types",
    tables="charge arrivals",
    members={
        "charge": _form(usual={"moves": 1, "dice": "none"}, zero="extra"),
        "arrivals": _form(usual={"edges": "Reserves"}, text="anywhere enemy_edges"),
    },
)
_TARGETS = _form(
    usual={
        "coverage": 23.5,
        "table": "60x44in",
        "visible": (34, 22, 16),
        "hidden": (10, 45, 65),
        "from_share": 0.5,
    },
    none="designed",
)
GAME = _form(
    usual={
        "tables": ("6x4",),
        "rules": "battle-book",
        "theme": "temperate",
        "sight": "true",
        "sees_out": "partly-in",
        "moves": (6, 12, 18),
        "steps_over": 2,
    },
    text="pass_walls",
    false="roads_cross height_levels uses_h plain_sets",
    lists="other_rules add_ons deployments pieces guidelines bases notes",
    tables="maps settings terrain spacing objectives turns heights armies fair events borrows_from targets",
    members={
        "maps": _form(members={"*": _MAP}),
        "terrain": _form(members={"*": _CATEGORY}),
        "spacing": _SPACING,
        "objectives": _OBJECTIVES,
        "pieces": ITEM,
        "turns": _TURNS,
        "armies": _ARMY_RULES,
        "guidelines": _form(usual={"sizes": (0, 120)}, none="most", zero="least", lists="of"),
        "fair": _form(usual={"imbalance": 3, "reach": 2}, false="open_centre like_published"),
        "events": _form(text="rules theme table"),
        "targets": _TARGETS,
    },
)
PROGRESS = _form(
    usual={"records": {}},
    none="seed",
    zero="rolls",
    false="seeded_in_battle",
    lists="people pending log casualties battle_records",
    members={
        "log": _form(
            none="player", text="piece", lists="dice", zero="total", false="by_hand in_battle"
        ),
        "casualties": _form(
            none="place floor",
            members={
                "piece": PIECE,
                "floor": _form(text="name group", zero="x y angle", false="locked"),
            },
        ),
    },
)
_BASE = _form(false="is_square")
_UNIT = _form(
    usual={"models": 1, "height": 2, "move": 6, "is_known": True},
    none="base",
    text="type",
    false="passes_walls flies",
    lists="other_bases ranges",
    members={"base": _BASE, "other_bases": _BASE},
)
ARMY = _form(text="name", lists="units", members={"units": _UNIT})
_PLACED = {"text": "name group", "zero": "x y angle", "false": "locked"}
_MODEL = _form(usual={"height": 2}, lists="outline", members={"base": _BASE}, **_PLACED)
_NOTE = _form(usual={"form": "text"}, lists="path", members={}, **_PLACED)
_STEP = _form(lists="models notes", members={"models": _MODEL, "notes": _NOTE})
LAYOUT = _form(
    usual={
        "table": {"width": 72, "depth": 48},
        "unit": "in",
        "players": ("", ""),
        "settings": {},
        "theme": "temperate",
        "symmetry": "none",
        "game": {},
        "showing": (0, 0),
    },
    none="stock underlay",
    text="title wargame rules deployment credit mat",
    lists="zones divider agreements pieces notes armies plans",
    members={
        "wargame": GAME,
        "theme": THEME,
        "zones": _form(lists="holes"),
        "agreements": _form(zero="amount", lists="pieces"),
        "pieces": PIECE,
        "stock": ITEM,
        "game": PROGRESS,
        "underlay": _form(zero="turn"),
        "notes": _NOTE,
        "armies": ARMY,
        "plans": _form(members={"steps": _STEP}),
    },
)
_TABLE = _form(
    lists="stock boards", members={"stock": ITEM, "boards": _form(none="score", false="locked")}
)
_ROUND = _form(text="mission deployment letters", false="is_shared")
EVENT = _form(
    text="link", lists="items", members={"rounds": _ROUND, "items": ITEM, "tables": _TABLE}
)
COLLECTION = _form(members={"items": ITEM})

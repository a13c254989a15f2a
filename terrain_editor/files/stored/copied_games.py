"""Gives a version 2 copy of a built-in game the rules of movement that version 3 gave that game.

This is part of a migration, so its data is that of its day, and does not follow the games' files.
"""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any, NamedTuple

from terrain_editor.forms.conversion import Data


class _NewRules(NamedTuple):
    """The keys that one built-in game gained."""

    movement: Data
    armies: Data
    class_costs: Mapping[str, Data] = {}
    extra_was_reach: bool = False
    """Whether its charge's `extra` stood for how near to the enemy a charge must come."""


def _on_difficult_ground(cost: Data, *others: str) -> Data:
    """Returns one cost for both sorts of difficult ground, and for any `others`."""
    return dict.fromkeys(("difficult", "very-difficult", *others), cost)


_ADVANCE = {"name": "Advance", "adds_die": True}
_FORTY_K_11 = _NewRules(
    {
        "ground": {},
        "climbing": 1,
        "flying": 2,
        "keeps_away": 2,
        "passes_near": True,
        "engagement": 2,
        "turns_freely": True,
        "fast": _ADVANCE,
    },
    {
        "charge": {"follows_move": True, "reach": 2, "limit": 12, "covers_gap": True},
        "gone_to_ground": 12,
        "infiltration": 8,
        "disembarking": 3,
        "leaders": True,
    },
)
_FORTY_K_10 = _NewRules(
    {"ground": {}, "climbing": 1, "keeps_away": 1, "engagement": 1, "fast": _ADVANCE},
    {
        "charge": {"follows_move": True, "limit": 12},
        "infiltration": 9,
        "disembarking": 3,
        "leaders": True,
    },
    extra_was_reach=True,
)
_AGE_OF_SIGMAR = _NewRules(
    {
        "ground": {},
        "climbing": 1,
        "free_height": 1,
        "keeps_away": 3,
        "engagement": 3,
        "fast": {"name": "Run", "adds_die": True},
    },
    {"charge": {"follows_move": True}},
    class_costs={"obstacle": {"climbed": True}},
    extra_was_reach=True,
)
_ONE_PAGE_RULES = _NewRules(
    {
        "ground": _on_difficult_ground({"cap": 6}),
        "keeps_away": 1,
        "friends_block": True,
        "fast": {"name": "Rush", "moves": 2},
    },
    {"leaders": True},
)
_CLASSIC = _NewRules(
    {"ground": {"difficult": {"times": 2}, "very-difficult": {"times": 4}}},
    {"charge": {"follows_move": True}},
)
_OLD_WORLD = _NewRules(
    {
        "ground": _on_difficult_ground({"loss": 1, "charge": "lower-die"}, "dangerous"),
        "keeps_away": 1,
        "friends_block": True,
        "straddles": True,
        "fast": {"name": "March", "moves": 2},
    },
    {"charge": {"needs_sight": True, "swift": "Swiftstride", "swift_most": 9}, "leaders": True},
)
_KINGS_OF_WAR = _NewRules(
    {
        "ground": _on_difficult_ground({"bars_fast": True, "charge": "hindered"}),
        "keeps_away": 1,
        "friends_block": True,
        "straddles": True,
        "turning": "pivot",
        "fast": {"name": "At the Double", "moves": 2},
    },
    {"charge": {"needs_sight": True, "path": "unmeasured"}},
)
_IMPETUS = _NewRules(
    {"ground": _on_difficult_ground({"times": 2}), "friends_block": True},
    {"charge": {"needs_sight": True}},
)


def add_rules_of_original(game: Data) -> None:
    """Adds the new keys of the game that `game` was copied from, if any. What it says itself stays."""
    armies = game.get("armies")
    if not isinstance(armies, dict) or not isinstance(charge := armies.get("charge", {}), dict):
        return
    if not (rules := _recognise(armies, charge)):
        return
    if rules.extra_was_reach and "extra" in charge and "reach" not in charge:
        charge["reach"] = charge.pop("extra")
    if rules is _FORTY_K_11 and not armies.get("detection"):
        armies.setdefault("gone_to_ground", 0)  # Its user has dropped the rule that this shortens.
    _fill_in(game, {"movement": rules.movement, "armies": rules.armies})
    if isinstance(terrain := game.get("terrain"), dict):
        for key, cost in rules.class_costs.items():
            _fill_in(terrain.get(key), {"cost": cost})


def _recognise(armies: Data, charge: Data) -> _NewRules | None:
    """Returns the rules of the game that has such armies. It goes by the sorts of rule that they
    have, since a user may have changed the distances.
    """
    dice, is_double = charge.get("dice"), charge.get("moves") == 2
    if armies.get("ranked"):
        signs = [
            (armies.get("types"), _IMPETUS),
            (dice == "higher-of-2d6", _OLD_WORLD),
            (is_double, _KINGS_OF_WAR),
        ]
    else:
        has_reserves = armies.get("reserves")
        signs = [
            (has_reserves and (armies.get("detection") or armies.get("spread")), _FORTY_K_11),
            (has_reserves and dice == "2d6", _FORTY_K_10),
            (armies.get("two_neighbours_from") and dice == "2d6", _AGE_OF_SIGMAR),
            (armies.get("spread") and is_double, _ONE_PAGE_RULES),
            (charge == {"extra": 6}, _CLASSIC),
        ]
    return next((rules for is_shown, rules in signs if is_shown), None)


def _fill_in(record: Any, missing: Data) -> None:
    """Gives a record, and the records in it, those of these keys that they lack."""
    if isinstance(record, dict):
        for key, value in missing.items():
            if key not in record:
                record[key] = deepcopy(value)
            elif isinstance(value, dict):
                _fill_in(record[key], value)

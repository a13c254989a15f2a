"""The measures of a board in sentences that claim no more than they show."""

from terrain_editor.analysis.measures import COMPARED, FAIR_IMBALANCE, FAIR_REACH, Measures
from terrain_editor.model.layout import Layout
from terrain_editor.model.terrain import Kind
from terrain_editor.model.value import PLAYERS
from terrain_editor.model.wording import listed
from terrain_editor.planning.search import Found
from terrain_editor.rules.deployment import side_of

TOURNAMENT_RANGES = {
    "coverage": (24.0, 25.0),
    "visible": (16.0, 20.0),
    "hidden": (44.0, 100.0),
    "view": (8.0, 15.0),
}
"""Of the published 60×44 in layouts."""
_OPEN = 15
_SENTENCES = {
    "hidden": "{} can hide {:.0f}% of its zone, {} {:.0f}%.",
    "view": "{} sees {:.0f}% of the ground between the zones, {} {:.0f}%.",
    "cover": "{} has cover near {:.0f}% of its side, {} {:.0f}%.",
}


def side_names(layout: Layout) -> list[str]:
    names = [side_of(layout, player).title() for player in PLAYERS]
    return names if names[0] != names[1] else [layout.player_name(player) for player in PLAYERS]


def verdict(layout: Layout, measures: Measures) -> str:
    if not layout.has_both_zones:
        return "There is nothing to compare: the board needs two deployment zones."
    if measures.imbalance is None:
        return "There is nothing to compare: a side has no open ground to measure."
    names, sides = side_names(layout), measures.sides

    def sentence(name: str) -> str:
        shares = [getattr(side, name) for side in sides]
        (most, ahead), (least, behind) = sorted(zip(shares, names, strict=True), reverse=True)
        return _SENTENCES[name].format(ahead, most, behind, least)

    gaps = {name: gap for name in COMPARED if (gap := measures.difference(name)) is not None}
    if measures.fair:
        opening = "Fair by these measures."
        if all(side.hidden is not None and side.hidden < _OPEN for side in sides):
            opening = "Even but open: neither side has much room to hide."
        return f"{opening} {sentence(next(iter(gaps)))}"
    widest_first = sorted(gaps, key=lambda name: -gaps[name])
    faults = [sentence(name) for name in widest_first if gaps[name] > FAIR_IMBALANCE]
    has_objectives = bool(layout.of_kind(Kind.OBJECTIVE))
    if not faults and not has_objectives and all(side.reach is None for side in sides):
        return (
            "Even in sight and cover, but the walks cannot be compared: neither side can reach the "
            "centre of the table. Put down objectives to measure them to."
        )
    if cut_off := [name for name, side in zip(names, sides, strict=True) if side.reach is None]:
        goal = "every objective" if has_objectives else "the centre of the table"
        faults.append(f"{listed(cut_off)} cannot walk to {goal}.")
    elif (measures.difference("reach") or 0) > FAIR_REACH:
        first, second = (layout.units.text(side.reach or 0) for side in sides)
        goal = "the objectives" if has_objectives else "the centre"
        faults.append(f"{names[0]} walks {first} to {goal}, {names[1]} {second}.")
    return " ".join(["Not fair.", *faults])


def outcome(found: Found) -> str:
    """What a search has to say of its board."""
    text = verdict(found.layout, found.measures)
    if not found.shortfall:
        return text
    if found.measures.fair:
        missed = "The search missed its target for sight or for the base"
    else:
        missed = "The search found no fair board"
    advice = "Unlock, add or roll pieces again to give it more to work with."
    return f"{missed}; this is its best. {text} {advice}"


def step_note(layout: Layout, measures: Measures, asked: float = 1) -> str:
    if measures.step <= asked:
        return ""
    return f"The table is large, so it is measured every {layout.units.text(measures.step, 2)}."

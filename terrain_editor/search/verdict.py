"""Describes a board's measures in sentences that claim no more than the measures show."""

from terrain_editor.analysis.measures.advantages import find_advantages
from terrain_editor.analysis.measures.appraisal import PUBLISHED_TABLE, Appraisal, Rank
from terrain_editor.analysis.measures.fairness import COMPARED, Measures, borderline_margin
from terrain_editor.analysis.measures.objectives import ObjectiveMeasures
from terrain_editor.library.missions.deployment import side_names
from terrain_editor.library.missions.evenness import is_lopsided
from terrain_editor.library.missions.known import list_scoring_areas, mission_of
from terrain_editor.model import Layout
from terrain_editor.model.base.english import join_words, shorten
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.search.descent import SearchResult

_OPEN = 15
_EVEN_BUT_OPEN = "Even but open: neither side has much room to hide."
_SENTENCES = {
    "hidden": "{} can hide {:.0f}% of its zone, {} {:.0f}%.",
    "view": "{} sees {:.0f}% of the ground between the zones, {} {:.0f}%.",
    "cover": "{} has cover near {:.0f}% of its side, {} {:.0f}%.",
    "room": "{} has room to deploy in {:.0f}% of its zone, {} {:.0f}%.",
}
_LEADS = {
    "hidden": "The terrain lets {} hide {:.0f}% more of its zone.",
    "view": "The terrain lets {} see {:.0f}% more of the ground between the zones.",
    "cover": "The terrain gives {} cover near {:.0f}% more of its side.",
    "room": "The terrain leaves {} room to deploy in {:.0f}% more of its zone.",
}
_LARGER = 1.05


def verdict_text(layout: Layout, measures: Measures) -> str:
    """Returns whether the board is fair and why, and what the measures leave out, in a few sentences."""
    if not layout.has_both_zones:
        return "There is nothing to compare: the board needs two deployment zones."
    if measures.imbalance is None:
        return "There is nothing to compare: a side has no open ground to measure."
    fairness, uncounted = _describe_fairness(layout, measures), _describe_uncounted(layout)
    return " ".join([*fairness, *_describe_lopsidedness(layout), *uncounted])


def _describe_lopsidedness(layout: Layout) -> list[str]:
    """Returns sentences on how the mission itself treats the sides differently, if it does."""
    mission = mission_of(layout)
    if not (mission and is_lopsided(layout)):
        return []
    names = (
        f"the {shorten(role).lower()}" if role else side
        for role, side in zip(mission.sides, side_names(layout), strict=True)
    )
    areas = (layout.zone_of(player).area for player in PLAYERS)
    (least, _), (most, ahead) = sorted(zip(areas, names, strict=True))
    how = "the sides' zones or objectives lie differently"
    if most > _LARGER * least > 0:
        how = f"{ahead} has a zone {most / least:.1f} times as large"
    return [
        f"{shorten(mission.name)} is lopsided on purpose: {how}.",
        "That shows in each side's figures, but is not held against the terrain.",
    ]


def _describe_fairness(layout: Layout, measures: Measures) -> list[str]:
    """Returns the sentences that say whether the board is fair, and by which measures."""
    sides, limits = measures.sides, measures.limits
    gaps = {name: gap for name in COMPARED if (gap := measures.difference(name)) is not None}
    is_open = all(side.hidden is not None and side.hidden < _OPEN for side in sides)
    if measures.fair and not measures.borderline:
        opening = _EVEN_BUT_OPEN if is_open else "Fair by these measures."
        if measures.changed_ends:  # The sides' own figures would differ by the mission's doing.
            return [opening]
        return [opening, _compare_sides(layout, measures, next(iter(gaps)))]
    # A borderline verdict names what comes near its limit, and any other what goes over.
    most, furthest = (
        limit - measures.borderline * borderline_margin(limit)
        for limit in (limits.imbalance, limits.reach)
    )
    widest_first = sorted(gaps, key=lambda name: -gaps[name])
    faults = [_compare_sides(layout, measures, name) for name in widest_first if gaps[name] > most]
    if not faults and not layout.objectives and all(side.reach is None for side in sides):
        return [
            "Even in sight and cover, but the walks cannot be compared: neither side can reach the "
            "centre of the table. Put down objectives to measure them to."
        ]
    faults += _describe_walks(layout, measures, furthest)
    if measures.depends_on_grid:
        faults.append(f"On the usual grid it comes out {'not fair' if measures.fair else 'fair'}.")
    if measures.fair:
        return ["Fair, but borderline.", *faults, *([_EVEN_BUT_OPEN] if is_open else [])]
    return ["Not fair, but borderline." if measures.borderline else "Not fair.", *faults]


def _compare_sides(layout: Layout, measures: Measures, name: str) -> str:
    """Returns a sentence that gives both sides' figures for the named measure, the leader first."""
    if measures.changed_ends:
        lead = measures.lead(name) or 0
        return _LEADS[name].format(side_names(layout)[lead < 0], abs(lead))
    shares = [getattr(side, name) for side in measures.sides]
    (most, ahead), (least, behind) = sorted(
        zip(shares, side_names(layout), strict=True), reverse=True
    )
    return _SENTENCES[name].format(ahead, most, behind, least)


def _describe_walks(layout: Layout, measures: Measures, furthest: float) -> list[str]:
    """Returns a sentence about the two sides' walks to the objectives, or none if those are even.

    They are uneven if one side has no way there, or they differ by more than `furthest` inches.
    """
    names, sides, has_objectives = side_names(layout), measures.sides, layout.objectives
    if cut_off := [name for name, side in zip(names, sides, strict=True) if side.reach is None]:
        goal = "every objective" if has_objectives else "the centre of the table"
        return [f"{join_words(cut_off)} cannot walk to {goal}."]
    if (gap := measures.difference("reach")) is not None and gap <= furthest:
        return []
    goal = "the scoring areas" if list_scoring_areas(layout) else "the centre"
    goal = "the objectives" if has_objectives else goal
    if measures.changed_ends:
        if (lead := measures.lead("reach")) is None:
            return [f"With ends changed, a side could not walk to {goal}."]
        longer = layout.units.text(abs(lead))
        return [f"The terrain makes {names[lead < 0]}'s walk to {goal} {longer} longer."]
    first, second = (layout.units.text(side.reach or 0) for side in sides)
    return [f"{names[0]} walks {first} to {goal}, {names[1]} {second}."]


def _describe_uncounted(layout: Layout) -> list[str]:
    """Returns a sentence on the advantages that the measures do not count, if either side has any."""
    sides = zip(side_names(layout), find_advantages(layout), strict=True)
    notes = [f"{name} has {join_words(things)}" for name, things in sides if things]
    return [f"Not counted: {'; '.join(notes)}."] if notes else []


def compare_with_published(layout: Layout, appraisal: Appraisal) -> str:
    """Returns where the board stands among the published layouts, or "" if they cannot be compared."""
    if not (visible := appraisal.published.get("visible")):
        return ""
    way, count = _find_lead(visible)
    how_many = "any" if count == visible.of else count
    text = f"{way.title()} open than {how_many} of the {visible.of} published layouts"
    if layout.table != PUBLISHED_TABLE:
        text += f" (which are {PUBLISHED_TABLE.label})"
    if hidden := appraisal.published.get("hidden"):
        way, count = _find_lead(hidden)
        text += f", with {way} room to hide than {'any' if count == hidden.of else count} of them"
    return f"{text}."


def _find_lead(rank: Rank) -> tuple[str, int]:
    """Returns "more" or "less", whichever holds against more published layouts, and against how many."""
    return ("more", rank.above) if rank.above >= rank.below else ("less", rank.below)


def describe_objective(layout: Layout, objective: ObjectiveMeasures) -> str:
    """Returns sentences on how exposed an objective is, and how each side reaches and sees it."""
    sentences = [f"{objective.name}."]
    if objective.exposure is not None:
        sentences.append(f"{objective.exposure:.0f}% of the table sees a model on it.")
    for side, walk, seen in zip(side_names(layout), objective.walk, objective.seen, strict=True):
        way = "starts on it" if walk == 0 else f"walks {layout.units.text(walk or 0)} to it"
        way = "cannot walk to it" if walk is None else way
        view = "" if seen is None else f", and sees {seen:.0f}% of it from its zone"
        sentences.append(f"{side} {way}{view}.")
    return " ".join(sentences)


def describe_search_result(found: SearchResult) -> str:
    """Returns what a search has to say of its board: the verdict, and advice if it missed its goal."""
    text = verdict_text(found.layout, found.measures)
    if not found.shortfall:
        return text
    if found.measures.fair and found.measures.borderline:
        missed = "The search found only a borderline board"
    elif found.measures.fair:
        missed = "The search found no board as open or dense as was asked, with room to move"
    else:
        missed = "The search found no fair board"
    is_held = any(piece.locked for piece in found.layout.terrain)
    advice = (
        f"{'Unlock, add' if is_held else 'Add'} or roll pieces again to give it more to work with."
    )
    return f"{missed}; this is its best. {text} {advice}"


def coarse_grid_note(layout: Layout, measures: Measures, asked: float = 1) -> str:
    """Returns a note if the board was measured on a coarser grid than was `asked` for, and else ""."""
    if measures.step <= asked:
        return ""
    return f"The table is large, so it is measured every {layout.units.text(measures.step, 2)}."

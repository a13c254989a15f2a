"""Edits of a board's plans, their steps, and its notes."""

from collections.abc import Collection, Sequence
from itertools import count

from terrain_editor.editing import armies
from terrain_editor.model import Layout, Model, Note, Plan, Point, Step, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.geometry import as_points
from terrain_editor.model.plan import FIRST_PLAN, NoteForm

_USUAL_NAMES = (FIRST_PLAN.name, "Going second")


def with_new_plan(layout: Layout) -> Layout:
    """It starts from this plan's deployment."""
    plans = layout.plans or (FIRST_PLAN,)
    if len(plans) >= limits.PLANS:
        raise TerrainError(f"A board can hold {limits.PLANS} plans at most.")
    names = (*_USUAL_NAMES, *(f"Plan {number}" for number in range(3, limits.PLANS + 2)))
    name = next(each for each in names if each not in {plan.name for plan in plans})
    return layout.but(plans=(*plans, Plan(name, layout.plan.steps[:1])), showing=(len(plans), 0))


def with_new_step(layout: Layout) -> Layout:
    """After the last, with the models where that leaves them."""
    steps = layout.plan.steps
    if len(steps) >= limits.STEPS:
        raise TerrainError(f"A plan can have {limits.STEPS} steps at most.")
    longer = layout.plan.but(steps=(*steps, Step(f"Turn {len(steps)}", steps[-1].models)))
    return layout.with_plan(longer).but(showing=(layout.showing[0], len(steps)))


def without_plan(layout: Layout) -> Layout:
    index = layout.showing[0]
    plans = layout.plans[:index] + layout.plans[index + 1 :]
    return layout.but(plans=plans, showing=(max(0, index - 1), 0))


def without_step(layout: Layout) -> Layout:
    plan, index = layout.showing
    if not (steps := layout.plan.steps[:index] + layout.plan.steps[index + 1 :]):
        return without_plan(layout)
    return layout.with_plan(layout.plan.but(steps=steps)).but(showing=(plan, max(0, index - 1)))


def a_step_before(layout: Layout, model: Model) -> Model | None:
    index = layout.showing[1]
    earlier = layout.plan.steps[index - 1].models if index else ()
    return next((each for each in earlier if each.id == model.id), None)


def each_step(layout: Layout, plan: int) -> list[Layout]:
    """The board as each step of a plan has it."""
    return [layout.but(showing=(plan, step)) for step in range(len(layout.plans[plan].steps))]


def note_along(points: Sequence[Point], form: NoteForm, words: str = "") -> Note:
    x, y = points[0]
    path = as_points([(each[0] - x, each[1] - y) for each in points]) if form != "text" else ()
    return Note(id="new", name=words, form=form, path=path).at((x, y))


def with_notes(layout: Layout, notes: Sequence[Note], in_step: bool) -> Layout:
    """Added under fresh ids: to the step that is showing, or else to the board."""
    steps = (step for plan in layout.plans for step in plan.steps)
    taken = {each.id for each in (*layout.things, *(n for s in steps for n in s.models + s.notes))}
    ids = (f"n{number}" for number in count(1) if f"n{number}" not in taken)
    old = layout.step.notes if in_step else layout.notes
    added = (*old, *(note.but(id=next(ids)) for note in notes))
    if len(added) > limits.NOTES:
        raise TerrainError(f"There can be {limits.NOTES} notes and arrows at most.")
    return layout.with_step(layout.step.but(notes=added)) if in_step else layout.but(notes=added)


def excerpt(layout: Layout, ids: Collection[str]) -> Layout:
    """A bare table with just these models, their units, and these notes."""
    models = [model for model in layout.models if model.id in ids]
    units = {model.unit for model in models}
    theirs = (a.but(units=tuple(u for u in a.units if u.id in units)) for a in layout.armies)
    notes = tuple(note for note in layout.shown_notes if note.id in ids)
    bare = Layout(table=layout.table, armies=tuple(a for a in theirs if a.units), notes=notes)
    return bare.with_things(models)


def with_excerpt(layout: Layout, copied: Layout, in_step: bool) -> Layout:
    """Models that wait in this board's tray are put down. Any others are a new unit."""
    for unit_id, models in copied.models_by_unit.items():
        unit, player, _ = copied.roster[unit_id]
        is_listed = unit_id in layout.roster and layout.roster[unit_id][:2] == (unit, player)
        if not is_listed or {each.id for each in models} & {each.id for each in layout.models}:
            others = tuple(each.base for each in models) if unit.other_bases else ()
            unit = unit.but(models=len(models), other_bases=others)
            layout = armies.with_new_units(layout, player, [unit])
            new = layout.army_of(player).units[-1].id
            models = tuple(each.but(id=f"{new}-{n}", unit=new) for n, each in enumerate(models, 1))
        layout = layout.with_things(models)
    return with_notes(layout, copied.notes, in_step)

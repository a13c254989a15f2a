"""Edits of a board's plans, their steps, and its notes."""

from collections.abc import Collection, Sequence
from typing import Literal

from terrain_editor.editing import armies
from terrain_editor.model import Layout, Note, Plan, Point, Step, TerrainError
from terrain_editor.model.army import with_ids_changed
from terrain_editor.model.base import limits
from terrain_editor.model.base.geometry import as_points
from terrain_editor.model.placed import list_free_ids
from terrain_editor.model.plan import FIRST_PLAN, NoteForm, Waiting

Mark = Literal["advanced", "shot"]
_USUAL_NAMES = (FIRST_PLAN.name, "Going second")


def with_new_plan(layout: Layout) -> Layout:
    """Returns the layout showing a new plan, which starts from the current plan's deployment."""
    plans = layout.plans or (FIRST_PLAN,)
    if len(plans) >= limits.PLANS:
        raise TerrainError(f"A board can hold {limits.PLANS} plans at most.")
    names = (*_USUAL_NAMES, *(f"Plan {number}" for number in range(3, limits.PLANS + 2)))
    name = next(name for name in names if name not in {plan.name for plan in plans})
    return layout.but(plans=(*plans, Plan(name, layout.plan.steps[:1])), showing=(len(plans), 0))


def with_new_step(layout: Layout) -> Layout:
    """Returns the layout showing a new last step, with the models where the one before left them."""
    steps = layout.plan.steps
    if len(steps) >= limits.STEPS:
        raise TerrainError(f"A plan can have {limits.STEPS} steps at most.")
    longer = layout.plan.but(steps=(*steps, Step(f"Turn {len(steps)}", steps[-1].models)))
    return layout.with_plan(longer).but(showing=(layout.showing[0], len(steps)))


def without_plan(layout: Layout) -> Layout:
    """Returns the layout without the plan that is showing."""
    index = layout.showing[0]
    plans = layout.plans[:index] + layout.plans[index + 1 :]
    return layout.but(plans=plans, showing=(max(0, index - 1), 0))


def without_step(layout: Layout) -> Layout:
    """Returns the layout without the step that is showing. A plan goes with its only step."""
    plan, index = layout.showing
    if layout.step_before:  # Units that stay put after it stay where they were before it.
        layout = layout.with_step(layout.step_before.step)
    if not (steps := layout.plan.steps[:index] + layout.plan.steps[index + 1 :]):
        return without_plan(layout)
    return layout.with_plan(layout.plan.but(steps=steps)).but(showing=(plan, max(0, index - 1)))


def with_mark(layout: Layout, unit_id: str, mark: Mark, is_set: bool) -> Layout:
    """Returns the layout with a unit marked, or not, as having done something in the step on show."""
    host = layout.host_of(unit_id)
    others = tuple(other for other in getattr(layout.step, mark) if other != host)
    return layout.with_step(layout.step.but(**{mark: (*others, host) if is_set else others}))


def with_unit_waiting(layout: Layout, waiting: Waiting) -> Layout:
    """Returns the layout with a unit and its leaders off the table, from the step on show."""
    others = tuple(other for other in layout.step.waiting if other.unit != waiting.unit)
    models = tuple(model for model in layout.models if layout.host_of(model.unit) != waiting.unit)
    return layout.with_step(layout.step.but(models=models, waiting=(*others, waiting)))


def layouts_for_steps(layout: Layout, plan: int) -> list[Layout]:
    """Returns one layout for each step of the plan with that index, showing that step."""
    return [layout.but(showing=(plan, step)) for step in range(len(layout.plans[plan].steps))]


def note_along(points: Sequence[Point], form: NoteForm, words: str = "") -> Note:
    """Returns a new note that is drawn through the points. A text note stands at the first."""
    left, top = points[0]
    path = as_points([(x - left, y - top) for x, y in points]) if form != "text" else ()
    return Note(id="new", name=words, form=form, path=path).at((left, top))


def with_notes(layout: Layout, notes: Sequence[Note], in_step: bool) -> Layout:
    """Returns the layout with these notes and arrows added, each with a new id.

    With `in_step` they belong to the step of the battle plan that is showing, and else to the
    board.
    """
    steps = (step for plan in layout.plans for step in plan.steps)
    in_steps = (thing for step in steps for thing in (*step.models, *step.notes))
    taken = {thing.id for thing in (*layout.things, *in_steps)}
    ids = list_free_ids("n", taken)
    old = layout.step.notes if in_step else layout.notes
    added = (*old, *(note.but(id=next(ids)) for note in notes))
    if len(added) > limits.NOTES:
        raise TerrainError(f"There can be {limits.NOTES} notes and arrows at most.")
    return layout.with_step(layout.step.but(notes=added)) if in_step else layout.but(notes=added)


def make_excerpt(layout: Layout, ids: Collection[str]) -> Layout:
    """Returns an empty table with only the models and notes that have these ids, and their units."""
    models = [model for model in layout.models if model.id in ids]
    unit_ids = {model.unit for model in models}
    trimmed_armies = (
        army.but(units=with_ids_changed(units, [unit.id for unit in units]))
        for army in layout.armies
        if (units := tuple(unit for unit in army.units if unit.id in unit_ids))
    )
    notes = tuple(note for note in layout.shown_notes if note.id in ids)
    return Layout(table=layout.table, armies=tuple(trimmed_armies), notes=notes).with_things(models)


def with_excerpt(layout: Layout, copied: Layout, in_step: bool) -> Layout:
    """Adds the models and notes of `copied` to the layout; the notes to its step if `in_step`.

    Models that this board's armies have yet to deploy are put down. Any others become a new unit.
    """
    for unit_id, models in copied.models_by_unit.items():
        unit, player, _ = copied.roster[unit_id]
        own = layout.roster.get(unit_id)
        linked = own and unit.but(leads=own.unit.leads, rides_in=own.unit.rides_in)
        is_listed = own and (own.unit, own.player) == (linked, player)
        if not is_listed or {model.id for model in models} & {model.id for model in layout.models}:
            bases = tuple(model.base for model in models) if unit.other_bases else ()
            unit = unit.but(models=len(models), other_bases=bases)
            layout = armies.with_new_units(layout, player, [unit])
            new_id = layout.army_of(player).units[-1].id
            models = tuple(
                model.but(id=f"{new_id}-{number}", unit=new_id)
                for number, model in enumerate(models, 1)
            )
        layout = layout.with_things(models)
    return with_notes(layout, copied.notes, in_step)

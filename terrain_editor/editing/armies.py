"""Edits of a board's armies. Each reaches the models in every step of every plan."""

from collections.abc import Callable, Sequence

from terrain_editor.model import Army, Layout, Model, Player, Step, TerrainError, Unit
from terrain_editor.model.army import with_ids_changed
from terrain_editor.model.base import limits
from terrain_editor.model.placed import list_free_ids


def with_army(layout: Layout, army: Army) -> Layout:
    """Returns the layout with `army` in place of its player's old one, and none of it deployed."""
    without_old_army = _with_units(layout, Army(army.player), ())
    return rename_army(
        with_new_units(without_old_army, army.player, army.units), army.player, army.name
    )


def with_new_units(
    layout: Layout, player: Player, units: Sequence[Unit], keep_ids: bool = False
) -> Layout:
    """Returns the layout with these units added to the end of the player's army.

    They get fresh ids. With `keep_ids`, a unit keeps its own if that is free.
    """
    steps = [step for plan in layout.plans for step in plan.steps]
    in_steps = [thing for step in steps for thing in (*step.models, *step.notes)]
    things = [*layout.pieces, *layout.notes, *in_steps]
    used_ids = {*layout.roster, *(thing.id.partition("-")[0] for thing in things)}
    fresh_ids = list_free_ids("u", used_ids)
    new_ids = [
        unit.id if keep_ids and unit.id and unit.id not in used_ids else next(fresh_ids)
        for unit in units
    ]
    army = layout.army_of(player)
    return _with_units(layout, army, [*army.units, *with_ids_changed(units, new_ids)])


def with_unit(layout: Layout, unit: Unit) -> Layout:
    """Returns the layout with `unit` in place of the one with its id.

    If its bases or their number have changed, its models are taken off the table.
    """
    old, player, _ = layout.roster[unit.id]
    army = layout.army_of(player)
    changed = _with_units(layout, army, [unit if other is old else other for other in army.units])

    def update_model(model: Model) -> Model | None:
        """Returns the model as the changed unit has it, or `None` if it must leave the table."""
        if model.unit != unit.id:
            return model
        return model.but(name=unit.name, height=unit.height) if old.bases == unit.bases else None

    return change_every_step(
        changed, lambda step: step.but(models=tuple(filter(None, map(update_model, step.models))))
    )


def without_unit(layout: Layout, unit_id: str) -> Layout:
    """Returns the layout without that unit, and without its models in any plan."""
    army = layout.army_of(layout.roster[unit_id].player)
    return _with_units(layout, army, [unit for unit in army.units if unit.id != unit_id])


def rename_army(layout: Layout, player: Player, name: str) -> Layout:
    """Gives the player's army a new name."""
    army = layout.army_of(player)
    return _with_units(layout, army.but(name=name.strip()[: limits.NAME]), army.units)


def new_models_for(layout: Layout, unit_id: str) -> list[Model]:
    """Returns new models for a unit and its leaders, at the origin. They have the same ids in every step."""
    units, player = layout.units_joined_to(unit_id), layout.roster[unit_id].player
    if unclear := next((unit for unit in units if not unit.base), None):
        raise TerrainError(f"Say what base {unclear.label} stands on first.")
    return [
        Model(
            id=f"{unit.id}-{number}",
            name=unit.name,
            player=player,
            unit=unit.id,
            base=base,
            height=unit.height,
        )
        for unit in units
        for number, base in enumerate(unit.bases, 1)
    ]


def deploy_models(layout: Layout, models: Sequence[Model]) -> Layout:
    """Puts these models on the table, in place of all that their units had there."""
    units = {model.unit for model in models}
    others = (model for model in layout.models if model.unit not in units)
    return layout.with_step(layout.step.but(models=(*others, *models)))


def _with_units(layout: Layout, army: Army, units: Sequence[Unit]) -> Layout:
    """Returns the layout in which `army` has just these units, with no trace of any that it lost."""
    army = army.but(units=with_ids_changed(units, [unit.id for unit in units]))
    if army.model_count > limits.ARMY_MODELS:
        raise TerrainError(f"An army can have {limits.ARMY_MODELS} models at most.")
    by_player = {other.player: other for other in layout.armies} | {army.player: army}
    armies = tuple(by_player[player] for player in sorted(by_player) if by_player[player].units)
    changed = layout.but(armies=armies)
    known = changed.roster

    def forget_lost_units(step: Step) -> Step:
        return step.but(
            models=tuple(model for model in step.models if model.unit in known),
            advanced=tuple(unit for unit in step.advanced if unit in known),
            shot=tuple(unit for unit in step.shot if unit in known),
            waiting=tuple(
                waiting if waiting.rides_in in known else waiting.but(rides_in="")
                for waiting in step.waiting
                if waiting.unit in known
            ),
        )

    return change_every_step(changed, forget_lost_units)


def change_every_step(layout: Layout, change: Callable[[Step], Step]) -> Layout:
    """Applies `change` to every step of every plan."""
    plans = (plan.but(steps=tuple(map(change, plan.steps))) for plan in layout.plans)
    return layout.but(plans=tuple(plans))

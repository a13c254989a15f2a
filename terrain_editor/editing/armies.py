"""Edits of a board's armies. Each reaches the models in every step of every plan."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count

from terrain_editor.model import Army, Layout, Model, Player, TerrainError, Unit
from terrain_editor.model.base import limits


def with_army(layout: Layout, army: Army) -> Layout:
    """In place of its player's old one. All its units wait in the tray."""
    bare = _with_units(layout, Army(army.player), ())
    return renamed(with_new_units(bare, army.player, army.units), army.player, army.name)


def with_new_units(
    layout: Layout, player: Player, units: Iterable[Unit], keep_ids: bool = False
) -> Layout:
    """They come last in the army, under fresh ids; or under their own, where those are free."""
    steps = [step for plan in layout.plans for step in plan.steps]
    taken = [*layout.pieces, *layout.notes, *(each for s in steps for each in s.models + s.notes)]
    used = {*layout.roster, *(each.id.partition("-")[0] for each in taken)}
    ids = (f"u{number}" for number in count(1) if f"u{number}" not in used)
    army = layout.army_of(player)
    new = (u if keep_ids and u.id and u.id not in used else u.but(id=next(ids)) for u in units)
    return _with_units(layout, army, [*army.units, *new])


def with_unit(layout: Layout, unit: Unit) -> Layout:
    """In place of the one with its id. If its number or its bases change, it goes to the tray."""
    old, player, _ = layout.roster[unit.id]
    army = layout.army_of(player)
    changed = _with_units(layout, army, [unit if each is old else each for each in army.units])

    def refitted(model: Model) -> Model | None:
        if model.unit != unit.id:
            return model
        return model.but(name=unit.name, height=unit.height) if old.bases == unit.bases else None

    return _in_every_step(changed, refitted)


def without_unit(layout: Layout, unit_id: str) -> Layout:
    army = layout.army_of(layout.roster[unit_id].player)
    return _with_units(layout, army, [each for each in army.units if each.id != unit_id])


def renamed(layout: Layout, player: Player, name: str) -> Layout:
    army = layout.army_of(player)
    return _with_units(layout, army.but(name=name.strip()[: limits.NAME]), army.units)


def models_of(layout: Layout, unit_id: str) -> list[Model]:
    """All of a unit's, at the origin. A model has the same id in every step."""
    unit, player, _ = layout.roster[unit_id]
    if not unit.base:
        raise TerrainError(f"Say what base {unit.label} stands on first.")
    return [
        Model(
            id=f"{unit.id}-{n}",
            name=unit.name,
            player=player,
            unit=unit.id,
            base=base,
            height=unit.height,
        )
        for n, base in enumerate(unit.bases, 1)
    ]


def deployed(layout: Layout, models: Sequence[Model]) -> Layout:
    """With these in place of whatever of their units was on the table."""
    units = {model.unit for model in models}
    others = (model for model in layout.models if model.unit not in units)
    return layout.with_step(layout.step.but(models=(*others, *models)))


def _with_units(layout: Layout, army: Army, units: Sequence[Unit]) -> Layout:
    army = army.but(units=tuple(units))
    if army.model_count > limits.ARMY_MODELS:
        raise TerrainError(f"An army can have {limits.ARMY_MODELS} models at most.")
    armies = {each.player: each for each in (*layout.armies, army)}
    changed = layout.but(armies=tuple(each for _, each in sorted(armies.items()) if each.units))
    return _in_every_step(changed, lambda model: model if model.unit in changed.roster else None)


def _in_every_step(layout: Layout, change: Callable[[Model], Model | None]) -> Layout:
    plans = (
        plan.but(
            steps=tuple(
                step.but(models=tuple(filter(None, map(change, step.models))))
                for step in plan.steps
            )
        )
        for plan in layout.plans
    )
    return layout.but(plans=tuple(plans))

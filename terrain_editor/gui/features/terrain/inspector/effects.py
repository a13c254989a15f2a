"""What a piece does to the game: its class there, or else its ground, sight and cover."""

from dataclasses import replace
from functools import partial

from terrain_editor.editing import reshaping
from terrain_editor.editing.loose_parts import loose_parts_of
from terrain_editor.gui.base.documents.subject import InspectedPieces, common_value
from terrain_editor.gui.base.widgets.live_form import Button, LiveForm
from terrain_editor.gui.features.terrain.inspector.features import lists_every_part
from terrain_editor.library.games import as_category, category_key_of, category_of, game_of
from terrain_editor.model import Game, Ground, Sight
from terrain_editor.model.base.english import shorten
from terrain_editor.model.pieces.terrain import BUILT, WATERWAYS
from terrain_editor.rulesets import registry

_GROUNDS = [(ground, ground.label.capitalize()) for ground in Ground]
_SIGHTS = [(sight, sight.title()) for sight in Sight]
_SAVES = [(0, "None"), *((save, f"{save}+") for save in range(6, 1, -1))]


def describe(form: LiveForm, subject: InspectedPieces) -> None:
    """Adds the fold on what the selected terrain does in the game."""
    subject = _terrain_of(subject)
    if not subject.pieces:
        return
    with form.fold("In the game", starts_open=True):
        _describe_part_choice(form, subject)
        _describe_effects(form, subject)


def _terrain_of(subject: InspectedPieces) -> InspectedPieces:
    """Returns the selection without its scenery and markers, which do nothing in the game."""
    return replace(subject, pieces=[piece for piece in subject.pieces if piece.is_terrain])


def _describe_part_choice(form: LiveForm, subject: InspectedPieces) -> None:
    """Adds the choice of the part that the rows are about, such as a sheer face or a bridge."""
    piece = subject.only_piece
    if not piece or len(piece.parts) == 1 or lists_every_part(piece):
        return
    indices = [part.index for part in loose_parts_of(piece)] or range(len(piece.parts))
    names = [
        (index, f"{number}. {shorten(piece.parts[index].name)}")
        for number, index in enumerate(indices, 1)
    ]
    form.choice("Part", [(None, "The main part"), *names], subject.part, subject.choose_part)


def _describe_effects(form: LiveForm, subject: InspectedPieces) -> None:
    """Adds the rows for the class or the effects of the inspected parts."""
    parts, game = subject.parts, game_of(subject.layout)
    put = subject.set_on_parts
    categories = [category_of(game, part) for part in parts]
    if all(categories):
        _describe_category(form, subject, game)
        _describe_length(form, subject, "Height", "height")
        # Its class says how it blocks sight, unless the piece itself says otherwise.
        pairs = zip(parts, categories, strict=True)
        if any(
            part.depth or (category and part.sight is not category.sight)
            for part, category in pairs
        ):
            _describe_sight(form, subject)
    else:
        ground = common_value(part.ground for part in parts)
        form.choice("Ground", _GROUNDS, ground, partial(put, "ground"))
        cover = common_value(part.cover for part in parts)
        form.choice("Cover", _SAVES, cover, partial(put, "cover"))
        _describe_sight(form, subject)
        _describe_length(form, subject, "Height", "height")
        _describe_effect(form, subject)
    if index := subject.part:
        remove = partial(reshaping.without_part, index=index)
        form.button(
            Button("Remove this part", partial(subject.change_unlocked, "remove a part", remove))
        )


def _describe_category(form: LiveForm, subject: InspectedPieces, game: Game) -> None:
    """Adds the choice of the game's class of terrain that the selection counts as, and what that does."""

    def choose(key: str) -> None:
        subject.change_parts("change the terrain", partial(as_category, game=game, key=key))

    keys = {category_key_of(game, part) for part in subject.parts}
    sorts = {game.terrain[key].feature for key in keys}
    options = [
        (key, shorten(category.name))
        for key, category in game.terrain.items()
        if category.feature in sorts
    ]
    form.choice("Counts as", options, common_value(keys), choose)
    _describe_effect(form, subject)


def _describe_effect(form: LiveForm, subject: InspectedPieces) -> None:
    """Adds the rules' words on what the selected parts do, if those are the same for all."""
    form.note(
        common_value(registry.describe_effect(subject.layout, part) for part in subject.parts) or ""
    )


def _describe_length(form: LiveForm, subject: InspectedPieces, label: str, field: str) -> None:
    """Adds a row for one of the inspected parts' lengths, such as their height."""
    value = common_value(getattr(part, field) for part in subject.parts)
    form.length(label, value, subject.layout.units, partial(subject.set_on_parts, field))


def describe_levels(form: LiveForm, subject: InspectedPieces) -> None:
    """Adds a fold with the foot and any upper floor, unless the game is flat or this is a river."""
    subject = _terrain_of(subject)
    if game_of(subject.layout).sight == "flat" or all(
        part.kind in WATERWAYS for part in subject.parts
    ):
        return
    with form.fold("Above the table"):
        _describe_length(form, subject, "Foot at", "elevation")
        form.set_row_tooltip(
            "How far its foot is above the table, beyond any hill that it stands on."
        )
        if any(part.kind in BUILT or part.floor for part in subject.parts):
            _describe_length(form, subject, "Upper floor at", "floor")
            form.set_row_tooltip(
                "Models in it stand this high above its foot. 0 is the ground floor."
            )


def _describe_sight(form: LiveForm, subject: InspectedPieces) -> None:
    """Adds rows for how the selection blocks sight and, if it obscures, how deep one sees into it."""
    parts, units, put = subject.parts, subject.layout.units, subject.set_on_parts
    sight = common_value(part.sight for part in parts)
    form.choice("Sight", _SIGHTS, sight, partial(put, "sight"))
    if sight is Sight.OBSCURING:
        depth = common_value(part.depth or 0 for part in parts)
        form.length("Sight depth", depth, units, lambda inches: put("depth", inches or None))
        form.set_row_tooltip("A model deeper in than this is out of sight. 0 is no limit.")

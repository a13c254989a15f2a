"""An area's features, joins and objective; and the one feature that is selected."""

from functools import partial

from terrain_editor.editing import areas
from terrain_editor.editing.features import PieceFeature, features_of, with_feature
from terrain_editor.gui.base.documents.subject import InspectedPieces, common_value
from terrain_editor.gui.base.widgets.live_form import Button, LiveForm
from terrain_editor.library.games import effect_text, game_of
from terrain_editor.library.pieces.parts import features
from terrain_editor.model import Piece
from terrain_editor.model.base.english import join_words, shorten
from terrain_editor.model.pieces.piece import Role
from terrain_editor.model.pieces.terrain import BUILT, NATURAL

_ROLES: list[tuple[Role, str]] = [
    ("", "No"),
    ("home", "Home"),
    ("expansion", "Expansion"),
    ("centre", "Centre"),
]
_MOST_LISTED = 4


def describe_area(form: LiveForm, subject: InspectedPieces) -> None:
    """Adds a fold with the objective, joins and features, if all that is selected can be
    an area.
    """
    layout, document = subject.layout, subject.document
    any_may_be = BUILT | NATURAL if game_of(layout).objectives.form == "areas" else ()
    bases = [piece.parts[0] for piece in subject.pieces]
    if not all(part.is_area or part.objective or part.kind in any_may_be for part in bases):
        return

    def set_role(role: Role) -> None:
        document.edit("change the objective", areas.as_objectives(layout, document.selection, role))

    # Where areas are the objectives, this is what players come for.
    with form.fold("Area" if any_may_be else "Objective and walls", starts_open=bool(any_may_be)):
        form.choice("Objective", _ROLES, common_value(part.objective for part in bases), set_role)
        _describe_joins(form, subject)
        if piece := subject.only_piece:
            _list_features(form, subject, piece)


def _describe_joins(form: LiveForm, subject: InspectedPieces) -> None:
    """Adds buttons that join the selected areas to each other or to neighbours, or part them again."""
    layout, document = subject.layout, subject.document
    ids = {piece.id for piece in subject.pieces}
    partners = [area for area in areas.pieces_joined_to(layout, ids) if area.id not in ids]
    is_one = len(ids) > 1 and bool(common_value([piece.parts[0].area for piece in subject.pieces]))

    def join_button(text: str, joined_ids: set[str]) -> Button:
        action = partial(document.try_edit, "join", partial(areas.join_areas, layout, joined_ids))
        return Button(text, action, help="Joined areas are one for sight, and one objective.")

    if piece := subject.only_piece:
        for other in areas.find_joinable_areas(layout, piece)[:_MOST_LISTED]:
            form.button(join_button(f"Join to {shorten(other.label, 24)}", {piece.id, other.id}))
    elif not is_one:
        form.button(join_button("Join these areas", ids))
    if partners:
        form.note(f"One area with {join_words([area.label for area in partners[:_MOST_LISTED]])}.")
    if partners or is_one:
        part = partial(document.try_edit, "part", partial(areas.separate_areas, layout, ids))
        form.button(Button("Part them", part))


def lists_every_part(piece: Piece) -> bool:
    """Returns whether the piece is an area whose other parts are all features, and few enough for a
    button each.
    """
    return (
        piece.parts[0].is_area and len(piece.parts) - 1 == len(features_of(piece)) <= _MOST_LISTED
    )


def _list_features(form: LiveForm, subject: InspectedPieces, piece: Piece) -> None:
    """Adds a button that selects each of the area's features, and a choice of new ones."""
    layout = subject.layout
    buttons = [
        Button(
            features.feature_text(layout, feature.part),
            partial(subject.choose_part, feature.index),
            help="Selects it, as a click on it does.",
        )
        for feature in features_of(piece)
        if lists_every_part(piece)
    ]
    form.buttons(buttons, columns=1)

    def add(shape: str) -> None:
        if shape:
            part = features.new_feature(piece.parts[0], game_of(layout), shape)
            subject.document.add_feature(partial(with_feature, piece, part))

    shapes = [("", "Choose…"), *((shape, shape) for shape in features.SHAPES)]
    form.choice("Add a feature", shapes, "", add)
    form.set_row_tooltip("Or draw a wall on the area with the Wall tool.")


def describe_feature(form: LiveForm, subject: InspectedPieces, feature: PieceFeature) -> None:
    """Adds all the inspector's rows for one selected feature."""
    layout, part = subject.layout, feature.part
    game, edit = game_of(layout), subject.document.edit_feature

    def set_class(key: str) -> None:
        subject.change_parts("change the class", partial(features.as_feature, game=game, key=key))

    form.note(f"A feature on {feature.piece.label}", bold=True)
    form.text("Name", part.name, partial(subject.set_on_parts, "name"))
    classes = features.feature_classes(game).items()
    form.choice("Counts as", classes, features.class_of(part, game), set_class)
    form.note(effect_text(layout, part))
    form.length("Height", part.height, layout.units, partial(subject.set_on_parts, "height"))
    if game.sight != "flat":
        raise_by = partial(subject.set_on_parts, "elevation")
        form.length("Foot at", part.elevation, layout.units, raise_by)
    form.note("Drag it to move it. R turns it, and H or V flips it.")
    form.buttons(
        [
            Button(
                "Take it off", partial(edit, "take the feature off", PieceFeature.remove_from_piece)
            ),
            Button("Back to the area", partial(subject.choose_part, None)),
        ]
    )

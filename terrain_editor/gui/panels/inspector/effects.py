"""What a piece does to the game: its ground, height, sight and cover."""

from functools import partial

from terrain_editor.gui.panels.inspector.subject import Subject, shared
from terrain_editor.gui.widgets.live_form import Button, LiveForm
from terrain_editor.model import reshaping
from terrain_editor.model.terrain import Ground, Sight
from terrain_editor.model.wording import shortened
from terrain_editor.rules import registry


def describe(form: LiveForm, subject: Subject) -> None:
    parts, units = subject.parts, subject.layout.units
    form.heading("In the game")
    if (piece := subject.only) and len(piece.parts) > 1:
        names = [
            (index, f"{index + 1}. {shortened(part.name)}")
            for index, part in enumerate(piece.parts)
        ]
        form.choice("Part", [(None, "The main part"), *names], subject.part, subject.choose_part)
    grounds = [(ground, ground.label.capitalize()) for ground in Ground]
    form.choice(
        "Ground",
        grounds,
        shared(part.ground for part in parts),
        partial(subject.set_on_parts, "ground"),
    )
    form.length(
        "Height",
        shared(part.height for part in parts),
        units,
        partial(subject.set_on_parts, "height"),
    )
    sight = shared(part.sight for part in parts)
    form.choice(
        "Sight",
        [(each, each.title()) for each in Sight],
        sight,
        partial(subject.set_on_parts, "sight"),
    )
    if sight is Sight.OBSCURING:
        depth = shared(part.depth or 0 for part in parts)
        form.length(
            "Seen to a depth of",
            depth,
            units,
            lambda inches: subject.set_on_parts("depth", inches or None),
        )
        form.explain("A model deeper in than this is out of sight. 0 is no limit.")
    saves = [(0, "None"), *((save, f"{save}+") for save in range(6, 1, -1))]
    form.choice(
        "Cover",
        saves,
        shared(part.cover or 0 for part in parts),
        lambda save: subject.set_on_parts("cover", save or None),
    )
    form.note(shared(registry.effect(subject.layout, part) for part in parts) or "")
    if index := subject.part:
        form.buttons(
            [
                Button(
                    "Remove this part",
                    partial(
                        subject.reshape,
                        "remove a part",
                        partial(reshaping.without_part, index=index),
                    ),
                )
            ]
        )

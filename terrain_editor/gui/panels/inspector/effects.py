"""What a piece does to the game: its ground, height, sight and cover."""

from functools import partial

from terrain_editor.gui.panels.inspector.subject import Subject, shared
from terrain_editor.gui.widgets.live_form import Button, LiveForm
from terrain_editor.model import reshaping
from terrain_editor.model.terrain import Ground, Sight
from terrain_editor.model.wording import shortened
from terrain_editor.rules import registry

_GROUNDS = [(ground, ground.label.capitalize()) for ground in Ground]
_SIGHTS = [(sight, sight.title()) for sight in Sight]
_SAVES = [(0, "None"), *((save, f"{save}+") for save in range(6, 1, -1))]


def describe(form: LiveForm, subject: Subject) -> None:
    parts, units = subject.parts, subject.layout.units
    put = subject.set_on_parts
    form.heading("In the game")
    if (piece := subject.only) and len(piece.parts) > 1:
        names = enumerate(f"{n}. {shortened(part.name)}" for n, part in enumerate(piece.parts, 1))
        form.choice("Part", [(None, "The main part"), *names], subject.part, subject.choose_part)
    form.choice("Ground", _GROUNDS, shared(part.ground for part in parts), partial(put, "ground"))
    form.length("Height", shared(part.height for part in parts), units, partial(put, "height"))
    sight = shared(part.sight for part in parts)
    form.choice("Sight", _SIGHTS, sight, partial(put, "sight"))
    if sight is Sight.OBSCURING:
        depth = shared(part.depth or 0 for part in parts)
        form.length("Seen to a depth of", depth, units, lambda inches: put("depth", inches or None))
        form.explain("A model deeper in than this is out of sight. 0 is no limit.")
    cover = shared(part.cover or 0 for part in parts)
    form.choice("Cover", _SAVES, cover, lambda save: put("cover", save or None))
    form.note(shared(registry.effect(subject.layout, part) for part in parts) or "")
    if index := subject.part:
        remove = partial(reshaping.without_part, index=index)
        form.button(Button("Remove this part", partial(subject.reshape, "remove a part", remove)))

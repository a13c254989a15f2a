"""What the inspector shows of crates and devices."""

from functools import partial

from terrain_editor.gui.base.documents.subject import InspectedPieces, common_value
from terrain_editor.gui.base.widgets.live_form import LiveForm
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.model import DeviceState, Kind, Piece
from terrain_editor.model.pieces.terrain import DEVICES
from terrain_editor.rulesets.crates.types import crate_types, make_crate, type_of
from terrain_editor.rulesets.devices.pieces import STATES, device_of, with_device_state

_MOST_LINKS = 100


def describe_crates_and_devices(editor: Editor, form: LiveForm, subject: InspectedPieces) -> None:
    """Adds the rows for a crate's type or a device's state, if that is what is selected."""
    if {part.kind for part in subject.parts} == {Kind.CRATE}:
        _describe_crate(form, subject)
    if (piece := subject.only_piece) and piece.kind in DEVICES:
        _describe_state(form, subject, piece)
        if piece.kind is Kind.PANEL:
            _describe_control_panel(form, subject, piece)


def _describe_crate(form: LiveForm, subject: InspectedPieces) -> None:
    """Adds the choice of the selected crates' type."""

    def retype(key: str) -> None:
        """Gives each selected, unlocked crate the name and parts of the type of crate `key`."""
        new = make_crate(key)
        subject.change_unlocked(
            "change the crate", lambda piece: piece.but(name=new.name, parts=new.parts)
        )

    types = [(key, sort.name) for key, sort in crate_types().items()]
    form.choice("Crate", types, common_value(map(type_of, subject.pieces)), retype)


def _describe_state(form: LiveForm, subject: InspectedPieces, piece: Piece) -> None:
    """Adds the choice of a device's state, such as working or broken."""

    def switch(state: DeviceState) -> None:
        subject.change("change the state", lambda device: with_device_state(device, state))

    states = [(state, state.replace("-", " ").capitalize()) for state in STATES[piece.kind]]
    form.choice("State", states, device_of(piece).state, switch)


def _describe_control_panel(form: LiveForm, subject: InspectedPieces, piece: Piece) -> None:
    """Adds a control panel's notes, and a check box for each device that it could work."""
    device = device_of(piece)

    def record(field: str, value: object) -> None:
        subject.set("device", device.but(**{field: value}))

    def link(other: str, wanted: bool) -> None:
        """Links the control panel to the piece `other` if `wanted`, or else removes that link."""
        links = [linked for linked in device.links if linked != other]
        if wanted:
            links.append(other)
        record("links", tuple(links))

    form.text("Purpose", device.purpose, partial(record, "purpose"))
    form.text("Who may attack it", device.attackers, partial(record, "attackers"))
    form.text("If it breaks", device.when_broken, partial(record, "when_broken"))
    for other in subject.layout.of_kind(Kind.GATE, Kind.GENERATOR, Kind.DOOR)[:_MOST_LINKS]:
        form.tick(f"Works {other.label}", other.id in device.links, partial(link, other.id))

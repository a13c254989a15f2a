"""The devices as pieces."""

from terrain_editor.library.pieces.builder import plain_piece
from terrain_editor.model import Device, DeviceState, Ground, Kind, Layout, Piece, Sight
from terrain_editor.model.pieces.terrain import DEVICES
from terrain_editor.rulesets.devices.settings import FIELD

STATES: dict[Kind, tuple[DeviceState, ...]] = {
    Kind.GATE: ("working", "broken", "shut-down"),
    Kind.GENERATOR: ("working", "shut-down"),
    Kind.PANEL: ("working", "broken"),
    Kind.DOOR: ("closed", "open", "locked"),
}


def new_device(layout: Layout, kind: Kind) -> Piece:
    """Returns a device of this kind in its first state, not yet placed."""
    return plain_piece(kind).but(
        number=1,
        radius=FIELD.of(layout) if kind is Kind.GENERATOR else 0,
        device=Device(STATES[kind][0]),
    )


def device_of(piece: Piece) -> Device:
    """Returns a device's record. One from another program has none, and is as new."""
    return piece.device or Device(STATES[piece.kind][0])


def is_working(piece: Piece) -> bool:
    return device_of(piece).state == "working"


def with_device_state(piece: Piece, state: DeviceState) -> Piece:
    """Returns the device in another state. An open door neither bars the way nor blocks sight."""
    changed = piece.but(device=device_of(piece).but(state=state))
    if piece.kind is not Kind.DOOR:
        return changed
    ground = Ground.OPEN if state == "open" else Ground.IMPASSABLE
    sight = Sight.CLEAR if state == "open" else Sight.SOLID
    return changed.but(parts=tuple(part.but(ground=ground, sight=sight) for part in piece.parts))


def numbered_devices(layout: Layout, kind: Kind) -> dict[int, Piece]:
    """Returns the board's devices of one kind, by their numbers."""
    return {piece.number or index: piece for index, piece in enumerate(layout.of_kind(kind), 1)}


def list_linked_devices(layout: Layout, panel: Piece) -> list[Piece]:
    """Returns the devices that a control panel works."""
    return [piece for piece in layout.of_kind(*DEVICES) if piece.id in device_of(panel).links]

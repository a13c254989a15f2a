"""What the players record: a structure's profile, and a marker's or a device's details."""

from functools import partial

from terrain_editor.gui.panels.inspector.subject import Subject, shared
from terrain_editor.gui.widgets.live_form import LiveForm
from terrain_editor.model.piece import Part, Piece
from terrain_editor.model.profile import MATERIALS, DeviceState, Profile
from terrain_editor.model.terrain import BUILT, Kind
from terrain_editor.rules.crates.types import crate, crate_types, type_of
from terrain_editor.rules.devices.pieces import DEVICES, STATES, device_of, in_state
from terrain_editor.rules.pieces.openings import with_openings

_CLIMBS = [("", "Not walkable"), *((way, way.title()) for way in ("ladders", "stairs", "doors"))]
_MOST_LINKS = 100


def describe(form: LiveForm, subject: Subject) -> None:
    kinds = {part.kind for part in subject.parts}
    if kinds <= BUILT | {Kind.OBSTACLE}:
        _describe_profile(form, subject, has_rooms=Kind.OBSTACLE not in kinds)
    if kinds == {Kind.CRATE}:
        _describe_crate(form, subject)
    if (piece := subject.only) and piece.kind in (Kind.OBJECTIVE, *DEVICES):
        _describe_marker(form, subject, piece)
        if piece.kind in DEVICES:
            _describe_state(form, subject, piece)
        if piece.kind is Kind.PANEL:
            _describe_panel(form, subject, piece)


def _describe_crate(form: LiveForm, subject: Subject) -> None:
    def retype(key: str) -> None:
        new = crate(key)
        subject.reshape("change the crate", lambda piece: piece.but(name=new.name, parts=new.parts))

    types = [(key, sort.name) for key, sort in crate_types().items()]
    form.choice("Crate", types, shared(map(type_of, subject.pieces)), retype)


def _describe_profile(form: LiveForm, subject: Subject, has_rooms: bool) -> None:
    profile = subject.parts[0].profile or Profile()

    def record(**changes: object) -> None:
        def change(part: Part) -> Part:
            return part.but(profile=(part.profile or Profile()).but(**changes))

        subject.change_parts("change the profile", change)

    def open_up(doors: int, fire_points: int) -> None:
        change = partial(with_openings, doors=doors, fire_points=fire_points)
        subject.change_parts("change the profile", change)

    def build_of(material: str) -> None:
        record(material=material, armour=MATERIALS.get(material, 0))

    form.heading("Profile")
    materials = [(name, f"{name.capitalize()} ({armour})") for name, armour in MATERIALS.items()]
    form.choice("Material", [("", "Not stated"), *materials], profile.material, build_of)
    form.number("Armour value", profile.armour, 0, 20, lambda armour: record(armour=armour))
    if has_rooms:
        doors, fire_points = len(profile.doors), len(profile.fire_points)
        form.number("Ways in", doors, 0, 12, lambda count: open_up(count, fire_points))
        form.explain("Double-click the piece to drag its doors and fire points along the walls.")
        form.number("Fire points", fire_points, 0, 12, partial(open_up, doors))
        form.number("Capacity", profile.capacity, 0, 999, lambda count: record(capacity=count))
        form.number("Levels", profile.levels, 0, 20, lambda count: record(levels=count))
        form.choice("Walkable by", _CLIMBS, profile.climb, lambda way: record(climb=way))


def _describe_marker(form: LiveForm, subject: Subject, piece: Piece) -> None:
    form.heading(piece.kind.title())
    form.number("Number", piece.number or 1, 1, 99, partial(subject.set, "number"))
    if piece.kind in (Kind.OBJECTIVE, Kind.GENERATOR):
        label = "Range" if piece.kind is Kind.OBJECTIVE else "Field radius"
        set_radius = partial(subject.set, "radius")
        form.length(label, piece.radius, subject.layout.units, set_radius, high=48)


def _describe_state(form: LiveForm, subject: Subject, piece: Piece) -> None:
    def switch(state: DeviceState) -> None:
        subject.change("change the state", lambda each: in_state(each, state))

    states = [(state, state.replace("-", " ").capitalize()) for state in STATES[piece.kind]]
    form.choice("State", states, device_of(piece).state, switch)


def _describe_panel(form: LiveForm, subject: Subject, piece: Piece) -> None:
    device = device_of(piece)

    def record(field: str, value: object) -> None:
        subject.set("device", device.but(**{field: value}))

    def link(other: str, wanted: bool) -> None:
        links = [each for each in device.links if each != other]
        if wanted:
            links.append(other)
        record("links", tuple(links))

    form.text("Purpose", device.purpose, partial(record, "purpose"))
    form.text("Who may attack it", device.attackers, partial(record, "attackers"))
    form.text("If it breaks", device.when_broken, partial(record, "when_broken"))
    for other in subject.layout.of_kind(Kind.GATE, Kind.GENERATOR, Kind.DOOR)[:_MOST_LINKS]:
        form.tick(f"Works {other.label}", other.id in device.links, partial(link, other.id))

"""Writes an army builder's JSON or XML as the text of a list, which a user can read and correct."""

import base64
import json
import re
import zlib
from collections.abc import Iterator
from xml.etree import ElementTree

import msgspec

from terrain_editor.files.disk import check_size
from terrain_editor.files.exchange.warhammer_40k.army_list.wargear import is_wargear
from terrain_editor.files.exchange.warhammer_40k.dataset import DataRecord, dataset
from terrain_editor.model import TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.errors import quote_input

NO_LIST = (
    "That is not an army list. Copy all of the text that the Warhammer app, New Recruit or "
    "ListForge exports, or type a unit on each line."
)
_OTHER_FILES = {
    "catalogue": "catalogue",
    "gameSystem": "game system",
    "dataIndex": "data index",
}
_SHARED_LINK = re.compile(r"(?:\S*/listforge/)?(H4sIA[\w+/=]+)")
_ERRORS_OF_ODD_DATA = (
    AttributeError,
    LookupError,
    RecursionError,
    TypeError,
    ValueError,
    msgspec.ValidationError,
)
_LISTS = ("forces", "selections", "costs", "associations")


class _Cost(msgspec.Struct):
    """What a selection costs in one currency."""

    name: str = ""
    value: float = 0


class _Association(msgspec.Struct):
    """A link from one selection to another, such as `Leading`."""

    name: str = ""
    to: str = ""


class _RosterPart(msgspec.Struct, rename="camel"):
    """A roster in BattleScribe's form, or a force, unit, model or piece of wargear in it."""

    id: str = ""
    name: str = ""
    type: str = ""
    number: int = 1
    game_system_name: str = ""
    catalogue_name: str = ""
    group: str = ""
    costs: list[_Cost] = []
    associations: list[_Association] = []
    forces: list["_RosterPart"] = []
    selections: list["_RosterPart"] = []

    def walk(self) -> Iterator["_RosterPart"]:
        """Yields itself and all that is in it."""
        yield self
        for part in (*self.forces, *self.selections):
            yield from part.walk()

    @property
    def model_count(self) -> int:
        inside = sum(part.model_count for part in self.selections)
        return max(inside, self.number if self.type == "model" else 0)

    @property
    def label(self) -> str:
        """Gives its name on one line."""
        return " ".join(self.name.split())


def as_list_text(text: str) -> str:
    """Returns a roster in JSON, XML or a ListForge link as a list's text, and other text as it is."""
    check_size(text.encode(errors="replace") or b".", limits.ARMY_LIST_BYTES)
    bare = re.sub(r"^```\w*", "", text.strip()).removesuffix("```").strip()
    try:
        if link := _SHARED_LINK.fullmatch(bare):
            return _write_json(_unpack_link(link[1]))
        if re.match(r'\{\s*["}]', bare):
            return _write_json(bare)
        if re.match(r"<[?!]|<(roster|catalogue|gameSystem|html)\b", bare):
            return _write_roster(_read_xml(bare))
    except TerrainError:
        raise
    except (ElementTree.ParseError, json.JSONDecodeError, zlib.error):
        raise TerrainError("That list is damaged or cut short. Export it again.") from None
    except _ERRORS_OF_ODD_DATA:
        raise TerrainError(NO_LIST) from None
    return text


def _unpack_link(payload: str) -> str:
    """Returns the JSON that a ListForge link holds."""
    unpacker = zlib.decompressobj(zlib.MAX_WBITS | 16)
    data = unpacker.decompress(base64.b64decode(payload), limits.ARMY_LIST_BYTES + 1)
    return check_size(data, limits.ARMY_LIST_BYTES).decode()


def _read_xml(text: str) -> DataRecord:
    """Returns a BattleScribe roster as the plain values that its JSON has, or refuses other XML."""
    if "<!DOCTYPE" in text.upper():  # Only there can entities be declared.
        raise TerrainError("That is a web page, or XML with a DOCTYPE, which no roster has.")
    root = ElementTree.fromstring(text)
    _refuse_other_file(root.tag.rpartition("}")[2])
    return _as_record(root)


def _as_record(element: ElementTree.Element) -> DataRecord:
    """Returns an element's attributes, and the lists in it that a roster needs."""
    lists = {key: list(map(_as_record, element.findall(f"{{*}}{key}/*"))) for key in _LISTS}
    return {**element.attrib, **lists}


def _refuse_other_file(kind: str) -> None:
    """Raises if a file is one of BattleScribe's that holds rules, and no army."""
    if kind in _OTHER_FILES:
        raise TerrainError(
            f"That is a BattleScribe {_OTHER_FILES[kind]}, which holds no army. "
            "Open a roster, whose name ends in .ros or .rosz."
        )


def _write_json(text: str) -> str:
    """Returns the list in JSON of BattleScribe's form, or of one that the package imports."""
    document = json.loads(text)
    for key in document:
        _refuse_other_file(key)
    if "roster" in document:
        return _write_roster(document["roster"])
    from wh40kdc import try_import_roster  # Slow to load.

    roster = try_import_roster(text, dataset())["roster"]
    lines = [f"List name: {roster['name']}", f"Faction: {roster['faction_id']}"]
    for unit in roster["units"]:
        lines += [
            "",
            f"{unit['model_count']}x {unit['ref']['raw_name']} ({unit['points'] or 0} pts)",
        ]
        lines += [f"  • {gear['count']}x {gear['ref']['raw_name']}" for gear in unit["wargear"]]
        if (joined := unit.get("leader_attachment")) and not joined["provisional"]:
            lines.append(f"  • Leading {joined['bodyguard_ref']['raw_name']}")
    return "\n".join(lines)


def _write_roster(record: DataRecord) -> str:
    """Returns the list in a roster of BattleScribe's form, or refuses another game's."""
    roster = msgspec.convert(record, _RosterPart, strict=False)
    if (game := roster.game_system_name) and not re.search(r"40[,. ]?000|40k", game, re.I):
        raise TerrainError(f"That roster is for {quote_input(game)}, not Warhammer 40,000.")
    forces = [force for parent in roster.walk() for force in parent.forces]
    picks = (pick for force in forces for pick in force.selections)
    units = [pick for pick in picks if pick.type == "unit" or pick.model_count]
    if not units:
        raise TerrainError(NO_LIST)
    lines = [f"List name: {roster.label}", f"Faction: {forces[0].catalogue_name}"]
    for unit in units:
        points = sum(c.value for part in unit.walk() for c in part.costs if "pts" in c.name)
        lines += ["", f"{unit.model_count or unit.number}x {unit.label} ({points:.0f} pts)"]
        lines += [*_write_links(unit, units), *_write_parts(unit, 1)]
    return "\n".join(lines)


def _write_links(unit: _RosterPart, units: list[_RosterPart]) -> Iterator[str]:
    """Yields a line for each unit that a unit leads, numbered among those of the same name."""
    for link in unit.associations:
        if re.match("Leading|Supporting", link.name):
            for host in (other for other in units if link.to and other.id == link.to):
                namesakes = [other.id for other in units if other.name == host.name]
                yield f"  • Leading {host.label}[{namesakes.index(host.id) + 1}]"


def _write_parts(selection: _RosterPart, depth: int) -> Iterator[str]:
    """Yields a line for each model and piece of wargear in a selection."""
    for part in selection.selections:
        if part.group.startswith("Enhancements"):
            yield f"{'  ' * depth}• Enhancement: {part.label}"
        elif part.type == "model" or not part.selections:
            yield f"{'  ' * depth}• {part.number}x {part.label}"
            yield from _write_parts(part, depth + 1)
        else:  # A choice of wargear, such as "Gun Drone", is followed by what it gives.
            if not part.model_count and is_wargear(part.name):
                yield f"{'  ' * depth}• {part.number}x {part.label}"
            yield from _write_parts(part, depth)

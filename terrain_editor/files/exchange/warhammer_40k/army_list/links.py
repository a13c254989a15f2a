"""Joins leaders to their units, and puts units in transports or reserve, where a list says so."""

import re
from collections import defaultdict
from dataclasses import dataclass

from terrain_editor.files.exchange.warhammer_40k.army_list import vocabulary
from terrain_editor.files.exchange.warhammer_40k.army_list.datasheets import Datasheet, may_join
from terrain_editor.files.exchange.warhammer_40k.army_list.entries import ListEntry
from terrain_editor.files.exchange.warhammer_40k.army_list.lines import read_line
from terrain_editor.model import Unit
from terrain_editor.model.base.errors import quote_input

_NUMBERED = re.compile(r"(.*?) ?(?:[\[#]? ?(\d{1,3})\]?)?")
_MOST_DOUBTS = 10


@dataclass(eq=False)
class Member:
    """A unit of the army that is being read, with what it was made from."""

    unit: Unit
    entry: ListEntry
    sheet: Datasheet | None

    def doubt(self, sentence: str) -> None:
        """Adds a doubt to its unit, once."""
        doubts = tuple(dict.fromkeys((*self.unit.doubts, sentence)))
        self.unit = self.unit.but(doubts=doubts[:_MOST_DOUBTS])


def link_members(members: list[Member]) -> None:
    """Gives the members' units their leaders, transports and places in reserve."""
    for group in _list_groups(members):
        _join_group(group, members)
    for member in sorted(members, key=lambda member: not member.unit.is_leader):
        for name in dict.fromkeys(remark.joins for remark in member.entry.remarks if remark.joins):
            _join_named(member, name, members)
    for member in members:
        _place(member, members)
    for member in members:
        _check_load(member, members)


def _is_bodyguard(member: Member) -> bool:
    """Returns whether the list calls a unit a bodyguard."""
    return bool(vocabulary.BODYGUARD.search(member.entry.role))


def _list_groups(members: list[Member]) -> list[list[Member]]:
    """Returns the attached units. Without headings, each runs from its leaders to its bodyguard."""
    headed, unheaded = defaultdict(list), [list[Member]()]
    for member in members:
        if member.entry.group:
            headed[member.entry.group].append(member)
        elif member.entry.role:
            unheaded[-1].append(member)
            if _is_bodyguard(member):
                unheaded.append([])
    return [group for group in (*headed.values(), *unheaded) if len(group) > 1]


def _join_group(group: list[Member], members: list[Member]) -> None:
    """Joins the leaders of an attached unit to its bodyguard."""
    if any(member.entry.role for member in group):  # The next section may have lost its heading.
        last = max(index for index, member in enumerate(group) if member.entry.role)
        has_host = any(map(_is_bodyguard, group))
        group = group[: last + 1] if has_host else group
    hosts = list(filter(_is_bodyguard, group)) or [m for m in group if not m.unit.is_leader]
    if len(hosts) != 1:
        group[0].doubt("The list attaches it to other units, but which leads which is not clear.")
        return
    for member in group:
        if member is not hosts[0]:
            _join(member, hosts[0], members)


def _join_named(member: Member, name: str, members: list[Member]) -> None:
    """Joins a unit to the one that it names. Either of them may be the leader."""
    partners = _find_members(name, member, members)
    ids = {partner.unit.id for partner in partners}
    if member.unit.leads in ids or any(other.unit.leads == member.unit.id for other in partners):
        return
    leaders = [other for other in members if other.unit.leads]
    taken = {other.unit.leads for other in leaders} | {other.unit.id for other in leaders}
    partners.sort(key=lambda partner: partner.unit.id in taken)
    if not partners:
        member.doubt(f"It is joined to {quote_input(name)}, which is not in the list.")
    elif partners[0].unit.is_leader and not member.unit.is_leader:
        _join(partners[0], member, members)
    else:
        _join(member, partners[0], members)


def _join(leader: Member, host: Member, members: list[Member]) -> None:
    """Joins a leader to a unit, and doubts it if their datasheets do not allow that."""
    is_led = any(member.unit.leads == leader.unit.id for member in members)
    if is_led or host.unit.leads or leader.unit.leads:
        leader.doubt(f"It cannot join {host.unit.label}, as one of them is already attached.")
        return
    leader.unit = leader.unit.but(is_leader=True, leads=host.unit.id)
    if leader.sheet and host.sheet and not may_join(leader.sheet, host.sheet):
        leader.doubt(f"Its datasheet does not let it join {host.unit.label}.")


def _place(member: Member, members: list[Member]) -> None:
    """Puts a unit in reserve or in a transport. What is said of a leader holds for its unit."""
    host = _host_of(member, members)
    for remarks in dict.fromkeys(member.entry.remarks):
        if remarks.in_reserve:
            host.unit = host.unit.but(in_reserve=True)
        if name := remarks.rides_in:
            transports = [m for m in _find_members(name, member, members) if _may_carry(m)]
            if transports:
                _embark(host, min(transports, key=lambda other: _count_load(other, members)))
            else:
                member.doubt(f"It rides in {quote_input(name)}, which is no transport in the list.")
        if name := remarks.carries:
            riders = [_host_of(other, members) for other in _find_members(name, member, members)]
            if riders and _may_carry(member):
                if all(rider.unit.rides_in != member.unit.id for rider in riders):
                    _embark(min(riders, key=lambda other: bool(other.unit.rides_in)), member)
            else:
                member.doubt(f"The list has it carry {quote_input(name)}, which it cannot.")


def _embark(rider: Member, transport: Member) -> None:
    """Puts a unit in a transport, unless it is in one or is one."""
    if rider.unit.capacity or rider is transport:
        rider.doubt("The list has it ride in a transport, but it is one.")
    elif not rider.unit.rides_in:
        rider.unit = rider.unit.but(rides_in=transport.unit.id)


def _may_carry(member: Member) -> bool:
    """Returns whether a unit is a transport."""
    return bool(member.unit.capacity or (member.sheet and "Transport" in member.sheet.keywords))


def _host_of(member: Member, members: list[Member]) -> Member:
    """Returns the unit that a leader has joined, or else the unit itself."""
    return next((other for other in members if other.unit.id == member.unit.leads), member)


def _count_load(transport: Member, members: list[Member]) -> int:
    """Returns how many models start in a transport, leaders included."""
    riders = {other.unit.id for other in members if other.unit.rides_in == transport.unit.id}
    return sum(other.unit.models for other in members if {other.unit.id, other.unit.leads} & riders)


def _check_load(member: Member, members: list[Member]) -> None:
    """Doubts a transport that holds more models than it can."""
    if member.unit.capacity and (load := _count_load(member, members)) > member.unit.capacity:
        member.doubt(f"The list puts {load} models in it, but it carries {member.unit.capacity}.")


def _find_members(name: str, asker: Member, members: list[Member]) -> list[Member]:
    """Returns the other units that a name may mean. `Immortals[2]` means the second of them."""
    numbered = _NUMBERED.fullmatch(name.removesuffix(" [provisional]"))
    said, place = numbered.groups() if numbered else (name, None)
    line = read_line(said)
    words = set(vocabulary.name_key(line.name).split())
    keys = [(set(vocabulary.name_key(member.unit.name).split()), member) for member in members]
    found = [member for key, member in keys if key == words]
    found = found or [member for key, member in keys if words and words <= key]
    if place:
        found = found[int(place) - 1 : int(place)]
    sized = [member for member in found if member.unit.models == line.count]
    return [member for member in sized or found if member is not asker]

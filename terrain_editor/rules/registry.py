"""The rule sets, and the questions that go to whichever of them apply to a layout."""

from collections.abc import Iterable

from terrain_editor.model.errors import unknown
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Part
from terrain_editor.model.wording import slug
from terrain_editor.rules import battle_book, crates, devices, impetus, scatter, tournament
from terrain_editor.rules.deployment import centre_line
from terrain_editor.rules.findings import Finding, apply_rules
from terrain_editor.rules.ground import GROUND_RULES
from terrain_editor.rules.guides import Guide, Mark
from terrain_editor.rules.ruleset import RuleSet
from terrain_editor.rules.settings import AnySetting, Switch

RULE_SETS = {
    each.name: each
    for each in (battle_book.RULE_SET, scatter.RULE_SET, impetus.RULE_SET, tournament.RULE_SET)
}
ADD_ONS = {
    each.name: each for each in (crates.ADD_ON, devices.GENERATORS, devices.GATES, devices.PANELS)
}
"""In the order in which they are placed."""
WITH = {
    name: Switch(f"add-{name}", f"With {name}", False, f"New boards get {name}.")
    for name in ADD_ONS
}
DEFAULT_RULES = battle_book.RULE_SET.name


def rule_set(name: str) -> RuleSet:
    if slug(name) not in RULE_SETS:
        raise unknown("rule set", name, RULE_SETS)
    return RULE_SETS[slug(name)]


def with_add_ons(layout: Layout, names: Iterable[str]) -> Layout:
    """`layout`, set to get these add-ons when it is generated."""
    for name in map(slug, names):
        if name not in ADD_ONS:
            raise unknown("add-on", name, ADD_ONS)
        layout = WITH[name].put(layout, True)
    return layout


def all_settings() -> tuple[AnySetting, ...]:
    everything = (*RULE_SETS.values(), *ADD_ONS.values())
    own = {each.key: each for rules in everything for each in rules.settings}
    return (*own.values(), *WITH.values())


def in_force(layout: Layout) -> list[RuleSet]:
    """The layout's own rule set, if it has one, and the add-ons, which suit any board."""
    own = [rule_set(layout.rules)] if layout.rules else []
    return [*own, *ADD_ONS.values()]


def check(layout: Layout) -> list[Finding]:
    own = (rule for rules in in_force(layout) for rule in rules.procedure.rules)
    return apply_rules(layout, (*GROUND_RULES, *own))


def guides(layout: Layout) -> list[Guide]:
    own = (guide for rules in in_force(layout) for guide in rules.guides(layout))
    return [Guide(Mark.CENTRE_LINE, centre_line(layout)), *own]


def effect(layout: Layout, part: Part) -> str:
    return " ".join(filter(None, (rules.effect(layout, part) for rules in in_force(layout))))


def notes(layout: Layout) -> list[str]:
    return [note for rules in in_force(layout) for note in rules.notes(layout)]

"""The rule sets, and the questions that go to whichever of them apply to a layout."""

from collections.abc import Iterable, Mapping
from functools import cache

from terrain_editor.library.deployment import centre_line, depends_on_h
from terrain_editor.library.games import game_of, ruling_on
from terrain_editor.model import Layout, Part, Piece, SettingValue
from terrain_editor.model.base.english import slug
from terrain_editor.model.base.errors import unknown
from terrain_editor.rules.checks.findings import Finding
from terrain_editor.rules.guides import Guide, Mark
from terrain_editor.rules.rulebook import Rulebook
from terrain_editor.rules.ruleset import Brief, RuleSet
from terrain_editor.rules.settings import EDGES, AnySetting, H, Switch, setting_named
from terrain_editor.rulesets import (
    alternate,
    battle_book,
    crates,
    devices,
    impetus,
    scatter,
    tournament,
)

RULE_SETS = {
    each.name: each
    for each in (
        battle_book.RULE_SET,
        scatter.RULE_SET,
        impetus.RULE_SET,
        tournament.RULE_SET,
        alternate.RULE_SET,
    )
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


def with_settings(layout: Layout, settings: Mapping[str, SettingValue]) -> Layout:
    for key, value in settings.items():
        layout = setting_named(key, all_settings()).put(layout, value)
    return layout


def in_force(layout: Layout) -> list[RuleSet]:
    """The layout's own rule set, if it has one, and the add-ons, which suit any board."""
    own = [rule_set(layout.rules)] if layout.rules else []
    return [*own, *ADD_ONS.values()]


def usual_rules(layout: Layout) -> RuleSet:
    """Those that Generate would use."""
    return rule_set(layout.rules or game_of(layout).rules)


def brief(layout: Layout) -> Brief | None:
    describe = usual_rules(layout).brief
    return describe(layout) if describe else None


def idle_settings(layout: Layout, keys: Iterable[str]) -> list[str]:
    """Those of `keys` that make no difference to a board generated on `layout`."""
    added = [rules for name, rules in ADD_ONS.items() if WITH[name].of(layout)]
    used = {each.key for rules in (usual_rules(layout), *added) for each in rules.settings}
    used |= {EDGES.key, *(each.key for each in WITH.values())}
    if layout.unit == "H" or depends_on_h(layout):
        used |= {H.key, "scale"}
    settings = (setting_named(key, all_settings()) for key in keys)
    return [each.key for each in settings if each.key not in used or not each.applies(layout)]


def rulebook(layout: Layout) -> Rulebook:
    return _rulebook(layout.rules)


@cache
def _rulebook(name: str) -> Rulebook:
    return sum((rules.procedure.rulebook for rules in in_force(Layout(rules=name))), Rulebook())


def check(layout: Layout) -> list[Finding]:
    return rulebook(layout).check(layout)


def snapped(layout: Layout, piece: Piece) -> Piece:
    for rules in in_force(layout):
        piece = rules.snapped(layout, piece)
    return piece


def guides(layout: Layout) -> list[Guide]:
    own = (guide for rules in in_force(layout) for guide in rules.guides(layout))
    return [Guide(Mark.CENTRE_LINE, centre_line(layout)), *own]


def effect(layout: Layout, part: Part) -> str:
    own = (rules.effect(layout, part) for rules in in_force(layout))
    return " ".join(filter(None, (ruling_on(layout, part), *own)))


def notes(layout: Layout) -> list[str]:
    return [note for rules in in_force(layout) for note in rules.notes(layout)]

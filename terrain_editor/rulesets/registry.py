"""The list of rule sets, and the questions that go to whichever of them apply to a layout.

A rule set's code is imported when it is first needed, so what a menu shows of it is listed here.
"""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from importlib import import_module

from terrain_editor.library.games import effect_text, game_of
from terrain_editor.library.missions.deployment import centre_line, depends_on_h
from terrain_editor.model import Kind, Layout, Part, Piece, SettingValue, Value
from terrain_editor.model.base.english import slug
from terrain_editor.model.base.errors import unknown_name_error
from terrain_editor.rules.checks.findings import Finding
from terrain_editor.rules.checks.missions import snap_to_placing_line
from terrain_editor.rules.guides import Guide, GuideKind
from terrain_editor.rules.rulebook import Rulebook
from terrain_editor.rules.ruleset import RuleSet, SearchTarget
from terrain_editor.rules.settings import (
    EDGES,
    OBJECTIVES,
    SHELF,
    AnySetting,
    H,
    Switch,
    setting_named,
)
from terrain_editor.rules.wishes import WISHES


class Registration(Value, frozen=True, dict=True):
    """What is known of a rule set or an add-on before its code is imported."""

    name: str
    title: str
    summary: str
    source: str
    """Where its `RuleSet` is: a folder of this package, a colon, and a name in that folder."""
    kinds: tuple[Kind, ...] = ()
    """The kinds of piece that an add-on governs. Its rules apply to any board that has one."""
    manner: str = ""
    """How a rule set places terrain, in words for someone who does not know its title."""
    uses_set: bool = False
    """Whether a rule set takes its pieces from the game's standard set."""

    @cached_property
    def rule_set(self) -> RuleSet:
        """Imports the rule set's code and returns the rule set."""
        folder, _, attribute = self.source.partition(":")
        loaded: RuleSet = getattr(import_module(f"{__package__}.{folder}"), attribute)
        return loaded.but(title=self.title, summary=self.summary)

    @property
    def settings(self) -> tuple[AnySetting, ...]:
        """Returns the settings that the rule set offers, importing its code if need be."""
        return self.rule_set.settings


def _index_by_name(*registrations: Registration) -> dict[str, Registration]:
    return {registration.name: registration for registration in registrations}


RULE_SETS = _index_by_name(
    Registration(
        "battle-book",
        "Battle book",
        "Two players take turns on a 2D6 table.",
        "battle_book:RULE_SET",
        manner="Players roll 2D6 for each piece",
    ),
    Registration(
        "scatter",
        "Scatter",
        "Markers scatter from the table's sections; a D6 says what each becomes.",
        "scatter:RULE_SET",
        manner="Dice choose and scatter the pieces",
    ),
    Registration(
        "impetus",
        "Impetus",
        "Basic Impetus: roll for the defender, then twice each for terrain.",
        "impetus:RULE_SET",
        manner="As in Basic Impetus",
    ),
    Registration(
        "tournament",
        "Tournament",
        "A set of pieces, laid out by a search for a fair board.",
        "tournament:RULE_SET",
        manner="An organiser lays out a set, evenly",
        uses_set=True,
    ),
    Registration(
        "alternate",
        "Take turns",
        "Roll off, then take turns to place a set of pieces, as far apart as your game asks.",
        "alternate:RULE_SET",
        manner="Players take turns with a set",
        uses_set=True,
    ),
)
ADD_ONS = _index_by_name(
    Registration(
        "crates",
        "Crates",
        "Barricades or a hangar of crates, which give cover and can be shot.",
        "crates:ADD_ON",
        (Kind.CRATE,),
    ),
    Registration(
        "generators",
        "Generators",
        "Field generators that stop shots, and may overload.",
        "devices:GENERATORS",
        (Kind.GENERATOR,),
    ),
    Registration(
        "gates",
        "Gates",
        "Numbered teleport gates; a die says where a unit comes out.",
        "devices:GATES",
        (Kind.GATE,),
    ),
    Registration(
        "panels",
        "Panels",
        "Control panels that work gates, generators and doors from afar.",
        "devices:PANELS",
        (Kind.PANEL, Kind.DOOR),
    ),
)
"""The add-ons, in the order in which they are placed."""
WITH = {
    name: Switch(f"add-{name}", f"With {name}", False, f"New boards get {name}.")
    for name in ADD_ONS
}
"""For each add-on, the setting that makes Generate place it."""
DEFAULT_RULES = next(iter(RULE_SETS))


def rule_set(name: str) -> RuleSet:
    """Returns the rule set with this name, as a user may type it. Raises if there is none."""
    if slug(name) not in RULE_SETS:
        raise unknown_name_error("rule set", name, RULE_SETS)
    return RULE_SETS[slug(name)].rule_set


def with_add_ons(layout: Layout, names: Iterable[str]) -> Layout:
    """Returns the layout, set to get these add-ons when it is generated."""
    for name in map(slug, names):
        if name not in ADD_ONS:
            raise unknown_name_error("add-on", name, ADD_ONS)
        layout = WITH[name].put(layout, True)
    return layout


def all_settings() -> tuple[AnySetting, ...]:
    """Returns the settings of every rule set and add-on, which imports them all."""
    registrations = (*RULE_SETS.values(), *ADD_ONS.values())
    by_key = {setting.key: setting for rules in registrations for setting in rules.settings}
    return (*by_key.values(), *WITH.values(), SHELF, OBJECTIVES, *WISHES)


def _find_setting(layout: Layout, key: str) -> AnySetting:
    """Returns the setting with this key, importing other rule sets only if the board's lacks it."""
    own = RULE_SETS.get(layout.rules or DEFAULT_RULES)
    at_hand = (*WITH.values(), SHELF, OBJECTIVES, *WISHES, *(own.settings if own else ()))
    found = next((setting for setting in at_hand if setting.key == key), None)
    return found or setting_named(key, all_settings())


def with_settings(layout: Layout, settings: Mapping[str, SettingValue]) -> Layout:
    """Returns the layout with these settings changed. Raises at an unknown key or a bad value."""
    for key, value in settings.items():
        layout = _find_setting(layout, key).put(layout, value)
    return layout


def list_rule_sets_in_force(layout: Layout, new_kind: Kind | None = None) -> list[RuleSet]:
    """Returns the layout's own rule set, if it has one, and the add-ons that the board uses.

    `new_kind` is the kind of a piece that is about to be added, whose add-on then counts too.
    """
    own = [rule_set(layout.rules)] if layout.rules else []
    return own + [ADD_ONS[name].rule_set for name in _add_ons_in_use(layout, new_kind)]


def _add_ons_in_use(layout: Layout, new_kind: Kind | None = None) -> tuple[str, ...]:
    """Returns the names of the add-ons that have pieces on the board, or a part in its game."""
    kinds = {new_kind, *(piece.parts[0].kind for piece in layout.pieces)}
    played = {*layout.progress.pending, *layout.progress.records}
    return tuple(
        name
        for name, add_on in ADD_ONS.items()
        if name in played or not kinds.isdisjoint(add_on.kinds)
    )


def usual_rules(layout: Layout) -> RuleSet:
    """Returns the rule set that Generate would use: the board's own, or else its game's."""
    return rule_set(layout.rules or game_of(layout).rules)


def search_target_for(layout: Layout) -> SearchTarget | None:
    """Returns what a search should make of the board, if its rule set arranges boards by search."""
    describe = usual_rules(layout).search_target
    return describe(layout) if describe else None


def find_unused_settings(layout: Layout, keys: Iterable[str]) -> list[str]:
    """Returns those of `keys` that make no difference to a board generated on `layout`."""
    added = [add_on.rule_set for name, add_on in ADD_ONS.items() if WITH[name].of(layout)]
    used = {setting.key for rules in (usual_rules(layout), *added) for setting in rules.settings}
    used |= {wish.key for wish in usual_rules(layout).wishes}
    used |= {EDGES.key, OBJECTIVES.key, *(switch.key for switch in WITH.values())}
    if layout.unit == "H" or depends_on_h(layout):
        used |= {setting.key for setting in all_settings() if setting.field == H.field}
    settings = (_find_setting(layout, key) for key in keys)
    return [
        setting.key
        for setting in settings
        if setting.key not in used or not setting.applies(layout)
    ]


def rulebook(layout: Layout, new_kind: Kind | None = None) -> Rulebook:
    """Returns the checks of all the rule sets that `list_rule_sets_in_force` lists, as one rulebook."""
    return _combine_rulebooks(layout.rules, _add_ons_in_use(layout, new_kind))


@cache
def _combine_rulebooks(name: str, add_ons: tuple[str, ...]) -> Rulebook:
    """Returns the sum of the rulebooks of the named rule set, if any, and the named add-ons."""
    own = rule_set(name).procedure.rulebook if name else Rulebook()
    return sum((ADD_ONS[add_on].rule_set.procedure.rulebook for add_on in add_ons), own)


def check(layout: Layout) -> list[Finding]:
    """Returns all that the rules in force find wrong with the board, open errors first."""
    return rulebook(layout).check(layout)


def snap_piece(layout: Layout, piece: Piece) -> Piece:
    """Returns a dragged piece where the rules in force let it come to rest."""
    for rules in list_rule_sets_in_force(layout, piece.kind):
        piece = rules.snapped(layout, piece)
    return snap_to_placing_line(layout, piece)


def list_guides(layout: Layout) -> list[Guide]:
    """Returns the lines and areas to draw on the table: the centre line, and the rule sets' own."""
    own = (guide for rules in list_rule_sets_in_force(layout) for guide in rules.guides(layout))
    return [Guide(GuideKind.CENTRE_LINE, centre_line(layout)), *own]


def describe_effect(layout: Layout, part: Part) -> str:
    """Returns what a part does in play, in the words of the game and of the rules in force."""
    governing = [add_on.rule_set for add_on in ADD_ONS.values() if part.kind in add_on.kinds]
    governing[:0] = [rule_set(layout.rules)] if layout.rules else []
    own = (rules.effect(layout, part) for rules in governing)
    return " ".join(filter(None, (effect_text(layout, part), *own)))


def list_notes(layout: Layout) -> list[str]:
    """Returns the rules that the board's setup sheet should carry."""
    return [note for rules in list_rule_sets_in_force(layout) for note in rules.notes(layout)]

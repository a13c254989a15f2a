"""A game says what terrain means. How terrain gets onto the table is a rule set's business."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta

from terrain_editor.model.army_rules import ArmyRules, Cost, Height, Movement, Texts
from terrain_editor.model.base.english import capitalise
from terrain_editor.model.base.value import Colour, Length, Point, Text, Value
from terrain_editor.model.collection import Items, Name, Outline
from terrain_editor.model.mission import Few, MarkerSize, Mission, Spread
from terrain_editor.model.pieces.effects import Cover, StatedEffects
from terrain_editor.model.pieces.terrain import Ground, Kind, Sight
from terrain_editor.model.theme import Size

SightRule = Literal["flat", "levels", "true", "areas"]
SettingValue = bool | int | float | str
Percentage = Annotated[float, Meta(ge=0, le=100)]
ByDensity = tuple[Percentage, Percentage, Percentage]
"""A figure for the most open board, for the usual one, and for the densest."""


class ClassSpacing(Value, frozen=True, kw_only=True):
    """The least distances for one class of terrain, which hold as well as its game's own."""

    between: Spread = 0
    """From other pieces of the class."""
    from_edges: Spread = 0
    from_objectives: Spread = 0


class Category(Value, frozen=True, kw_only=True):
    """One of a game's own classes of terrain, such as Difficult or a Dense feature."""

    name: Name
    kinds: Annotated[tuple[Kind, ...], Meta(min_length=1, max_length=20)]
    """The kinds of piece that it may be. The palette offers the first."""
    effect: Text = ""
    """What it does, in the words that the sheet prints."""
    ground: Ground = Ground.OPEN
    sight: Sight = Sight.CLEAR
    height: Length | None = None
    """The height that the game gives it. Without one, each piece has its own."""
    gives_cover: bool = False
    cover_name: Text = ""
    """What the game calls the cover that it gives, such as soft cover."""
    cover_within: Spread = 0
    """If set, a model behind it has cover only so near to it."""
    sight_limit: Spread | None = None
    """If it obscures, the most of it that a line of sight may cross. With 0, none may."""
    seen_across: bool = False
    """Whether a line within `sight_limit` may also go in at one side and out at another."""
    climbable: bool = False
    """Whether models get on top of it, where they stand as on a hill."""
    cost: Cost | None = None
    """What it does to a move, if that is not what the game says of its ground."""
    spacing: ClassSpacing = ClassSpacing()
    feature: bool = False
    """Whether it stands on an area, and is moved with it."""
    words: Texts = ()
    """What else a collection may call it."""
    look: Text = ""
    colour: Colour = ""
    shape: Outline | None = None
    size: tuple[Size, Size] | None = None

    @property
    def ruling(self) -> str:
        """Gives its `effect`, with the name of its cover unless those words have it already.

        A class with no words of its own tells its ground and its cover.
        """
        if not self.effect:
            ground = "" if self.ground is Ground.OPEN else f"{self.ground.label} ground"
            facts = (ground, (self.cover_name or "cover") if self.gives_cover else "")
            return " ".join(f"{capitalise(fact)}." for fact in facts if fact)
        if not self.gives_cover or self.cover_name.casefold() in self.effect.casefold():
            return self.effect
        return f"{capitalise(self.cover_name)}. {self.effect}"

    @property
    def effects(self) -> StatedEffects:
        """Gives what the class does to a part. A part with cover keeps whatever save it has."""
        cover: Cover | None = None if self.gives_cover else 0
        return StatedEffects(ground=self.ground, sight=self.sight, cover=cover)


class Spacing(Value, frozen=True, kw_only=True):
    """The least distances from a piece's edge to other things. A distance of 0 is no rule."""

    between: Spread = 0
    from_edges: Spread = 0
    from_centre: Spread = 0
    from_objectives: Spread = 0
    from_opponents: Spread = 0
    """From the pieces that the other player placed."""
    out_of_zones: bool = False
    own_half: bool = False
    """Whether a piece lies wholly in the half of the player who placed it."""


class Objectives(Value, frozen=True, kw_only=True):
    """What a game's objectives are, and how they get onto the table."""

    form: Literal["map", "none", "markers", "areas"] = "map"
    """They are whatever the deployment map has, none, markers on any map, or areas of terrain."""
    range: Spread = 3.0
    mm: MarkerSize = 40
    to_centres: bool = False
    """Whether ranges, and the distances that objectives keep, are measured to their centres."""
    count: tuple[Few, Few] = (0, 0)
    """The least and the most that players place by turns. With none, they stand where the map says."""
    apart: Spread = 0
    from_edges: Spread = 0
    out_of_zones: bool = False
    first: bool = True
    """Whether they go down before the terrain."""
    sets: Annotated[
        tuple[Annotated[tuple[Point, ...], Meta(max_length=20)], ...], Meta(max_length=10)
    ] = ()
    """Objectives that players may add to any mission, on the first table. They ask by their number."""


class Scattering(Value, frozen=True, kw_only=True):
    """One player places every piece, and the other scatters D3 of them, and `extra` more."""

    name: Name
    extra: Few = 0
    between: Spread = 0


class Turns(Value, frozen=True, kw_only=True):
    """How many pieces players place by turns, and how they may be scattered instead."""

    count: tuple[Few, Few] = (0, 0)
    """The least and the most, on the game's first table. By default, all of the set."""
    one_for_each: Spread = 0
    """If set, there is one piece for so many inches of the table's length, and `count` is unused."""
    counts_double: Spread = 0
    counts_treble: Spread = 0
    """The sizes over which a piece counts as two, or as three."""
    placer: Literal["both", "defender"] = "both"
    habit: Literal["spread", "scenario", "dense"] = "spread"
    """How the computer lays out the set: in opposite pairs all over the table, between the zones
    and round the objectives, or close together as in a town.
    """
    scatter: Mapping[Literal["on", "matched"], Scattering] = {}
    """The ways of scattering, by the value of the setting `scatter-after`."""


class Guideline(Value, frozen=True, kw_only=True):
    """A piece of advice on a whole board, such as how much of it should be covered."""

    text: Name
    measure: Literal["pieces", "coverage", "share", "widest-gap"]
    """It measures a number of pieces, a percentage of the table or of the pieces, or a length."""
    of: Texts = ()
    """Which pieces count: keys of the game's terrain, grounds, `blocks-sight`, `cover` or
    `climbable`. Empty is all.
    """
    sizes: tuple[Spread, Spread] = (0, 120)
    """A piece counts only if its longer side is over the first and at most the second."""
    breadths: tuple[Spread, Spread] = (0, 120)
    """The same for its shorter side."""
    heights: tuple[Spread, Spread] = (0, 120)
    """The least and the most height of a piece that counts."""
    least: Spread = 0
    most: Spread | None = None


class Fairness(Value, frozen=True):
    """How a game's boards are judged. The two figures are the most by which the sides may differ."""

    imbalance: Annotated[float, Meta(gt=0, le=100)] = 3
    reach: Annotated[float, Meta(gt=0, le=120)] = 2
    open_centre: bool = False
    """Whether a board without objectives is unfair if a piece bars the very centre of the table."""
    like_published: bool = False
    """Whether a board's measures are ranked among those of the published layouts."""


class DesignedTargets(Value, frozen=True, kw_only=True):
    """The sight that a search aims at on a board that is laid out round areas as objectives."""

    visible: ByDensity
    """The most that `visible` may be."""
    hidden: ByDensity
    """The least that each side's `hidden` may be."""
    band: Percentage
    """How far under its most `visible` may be."""


class SightTargets(Value, frozen=True, kw_only=True):
    """The sight that a search aims at. With less terrain than `coverage`, it aims at less."""

    coverage: Annotated[float, Meta(ge=1, le=100)] = 23.5
    """The percentage of the table that blocks sight on the boards that these targets suit."""
    table: Name = "60x44in"
    """The table of those boards. Less lies between two points of a smaller one."""
    visible: ByDensity = (34, 22, 16)
    """The most that `visible` may be."""
    hidden: ByDensity = (10, 45, 65)
    """The least that each side's `hidden` may be."""
    from_share: Annotated[float, Meta(ge=0, le=1)] = 0.5
    """With less than this share of `coverage`, a board of the usual density has no targets."""
    designed: DesignedTargets | None = None


class MountingWay(Value, frozen=True, kw_only=True):
    """One way in which two corner ruins may stand on one footprint of the standard set."""

    classes: tuple[Name, Name]
    """The keys of their classes, in the order in which the piece lists them."""
    corners: Literal["opposite", "same-side"]
    """They take opposite corners, or the two ends of one long side."""
    lengthwise: tuple[bool, bool]
    """Whether the longer wall of each lies along the footprint's length."""
    weight: Annotated[float, Meta(gt=0, le=1000)] = 1


class FeatureSwap(Value, frozen=True, kw_only=True):
    """Two corner ruins of the standard set, by name, that change footprints on some boards."""

    features: tuple[Name, Name]
    share: Annotated[float, Meta(ge=0, le=1)]


class Mounting(Value, frozen=True, kw_only=True):
    """How the loose ruins of the standard set vary from one board to the next."""

    ways: Annotated[tuple[MountingWay, ...], Meta(max_length=60)] = ()
    swaps: Annotated[tuple[FeatureSwap, ...], Meta(max_length=20)] = ()


class EventDefaults(Value, frozen=True, kw_only=True):
    """What the window proposes for a new event, where that is not what a single board gets."""

    rules: Text = ""
    theme: Text = ""
    table: Text = ""
    group: Text = ""
    """The group of missions that its rounds go through first."""


class Game(Value, frozen=True, kw_only=True):
    """All the facts of one wargame. `docs/games.md` explains each field to users."""

    name: Name
    tables: Texts = ("6x4",)
    rules: Name
    other_rules: Texts = ()
    add_ons: Texts = ()
    """The add-ons that the window offers, as it offers `other_rules`. Commands take any."""
    theme: Name = "temperate"
    deployments: Texts = ()
    """The missions and maps that it offers, the usual one first. Empty stands for all that it knows."""
    missions: Annotated[Mapping[str, Mission], Meta(max_length=60)] = {}
    settings: Mapping[str, SettingValue] = {}
    """The settings that new boards start with."""
    events: EventDefaults = EventDefaults()
    borrows_from: Annotated[Mapping[str, Name], Meta(max_length=20)] = {}
    """By rule set, the built-in game whose roads and rulings hold on a board under those rules."""
    uses_h: bool = False
    """Whether the unit H is always offered."""

    sight: SightRule = "true"
    sees_out: Literal["partly-in", "wholly-in"] = "partly-in"
    """How much of a base must be in an area to see out of it."""
    shadow: Spread = 0
    """Under `levels`, a piece that only the taller model tops hides a shorter one so near to it."""
    roads_cross: bool = False
    """Whether a road is a way over impassable ground."""
    pass_walls: Text = ""
    """Who may walk through an area's walls, if anyone."""
    steps_over: Spread = 2
    """The height of the highest wall that any model walks over."""
    terrain: Annotated[Mapping[str, Category], Meta(max_length=60)] = {}
    """Its classes of terrain by their keys. With none, parts have plain ground and cover saves."""

    spacing: Spacing = Spacing()
    objectives: Objectives = Objectives()
    pieces: Items = ()
    """The standard set, for the first of the `tables`."""
    mounting: Mounting = Mounting()
    plain_sets: bool = False
    """Whether a search packs bare footprints at their set's own gap, and not as a designer would."""
    targets: SightTargets = SightTargets()
    turns: Turns = Turns()
    guidelines: Annotated[tuple[Guideline, ...], Meta(max_length=30)] = ()

    bases: Texts = ()
    """Its usual bases in mm, such as `32`, `120x92` for an oval, or `100x80 square`."""
    heights: Annotated[Mapping[str, Height], Meta(max_length=30)] = {}
    """The heights of its usual models, by name. The measures use the first."""
    height_levels: bool = False
    """Whether its heights are levels, such as Height 2, and not lengths."""
    moves: Annotated[tuple[Height, ...], Meta(max_length=8)] = (6, 12, 18)
    movement: Movement = Movement()
    armies: ArmyRules = ArmyRules()
    fair: Fairness = Fairness()
    notes: Texts = ()
    """Lines that every setup sheet prints."""
    caveats: Texts = ()
    """Lines for whoever makes a board or runs an event, which no page for players has."""

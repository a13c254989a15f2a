"""Basic Impetus: the defender is rolled for, and each player rolls twice for terrain."""

from collections.abc import Iterator
from random import Random

from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Part, Piece
from terrain_editor.model.terrain import COURSES, WATERWAYS, Ground, Kind
from terrain_editor.model.theme import Variety
from terrain_editor.rules.guides import Guide, Mark
from terrain_editor.rules.impetus import checks, settings
from terrain_editor.rules.impetus.procedure import Impetus
from terrain_editor.rules.pieces.builder import build
from terrain_editor.rules.pieces.design import random_design
from terrain_editor.rules.pieces.varieties import is_course
from terrain_editor.rules.ruleset import Limits, RuleSet
from terrain_editor.rules.shelf import Shelf

_IMPETUOUS = (
    "Only impetuous FL keep their impetus bonus, and not when they charge non-impetuous FL or S."
)
_GROUNDS = {
    Ground.BROKEN: f"Entering disorders all but T, FL and S. {_IMPETUOUS}",
    Ground.DIFFICULT: "Entering disorders all but FL and S; half speed for all. Mounted, and FP with "
    f"pikes, fight at −2 dice in it or against an enemy wholly in it. {_IMPETUOUS}",
    Ground.IMPASSABLE: "Crossed only by road.",
}
_KINDS = {
    Kind.ROAD: "A unit wholly on it follows its course.",
    Kind.WOOD: "Within 1H of its edge a unit shoots and is shot at, at −1 die; deeper in, neither.",
}
_HIGH_GROUND = "A defender higher up than the attacker has an advantage on the cohesion roll."


def _effect(_: Layout, part: Part) -> str:
    if part.kind in WATERWAYS:
        if part.ground is Ground.IMPASSABLE:
            return "Uncrossable, except by road."
        return "Crossable: a unit is disordered on leaving it."
    if part.kind is Kind.HILL and part.ground is Ground.OPEN:
        return _HIGH_GROUND
    return " ".join(filter(None, (_GROUNDS.get(part.ground), _KINDS.get(part.kind))))


def _guides(layout: Layout) -> Iterator[Guide]:
    if layout.game.pending[:1] == (Impetus.name,) and (barred := Impetus(layout).exclusion).area:
        on_table = barred.intersection(layout.table.shape)
        yield Guide(Mark.EXCLUSION, on_table, "Within 8H of the first piece")


def _notes(layout: Layout) -> Iterator[str]:
    yield f"H is {settings.H.of(layout)} mm. T: missile troops; FL: light foot; S: skirmishers; FP: heavy foot."
    if defender := Impetus(layout).state.defender:
        yield (
            f"{layout.player_name(defender)} defends. Units deploy by turns, defender first, in the "
            "rule book's order of types, 4H or more from the centre line and both side edges."
        )
    tables = (settings.FOOT_TABLE, settings.MOUNTED_TABLE)
    if any(table.key not in layout.settings for table in tables):
        yield "The terrain tables are Terrain Editor's own, not the rule book's."


def _pieces(layout: Layout) -> Iterator[Variety]:
    return (settings.variety_called(layout, key) for key in settings.terrain().pieces)


def _limits(layout: Layout, piece: Piece) -> Limits:
    if piece.turn not in (1, 2) or piece.kind in COURSES:
        return Limits()
    other = checks.placed_on_turn(layout, 2 if piece.turn == 1 else 1)
    return Limits(barred=checks.kept_away_from(layout, other)) if other else Limits()


def _roll_piece(layout: Layout, chance: Random) -> Piece | None:
    table = settings.FOOT_TABLE
    roll = sum(chance.randint(1, 6) for _ in range(table.dice(layout)))
    key = table.results(layout)[roll]
    wanted = [] if key == settings.NOTHING else [settings.variety_called(layout, key)]
    offered = Shelf(layout).themed(each for each in wanted if not is_course(each))
    return build(random_design(chance.choice(offered), chance)).but(roll=roll) if offered else None


RULE_SET = RuleSet(
    title="Impetus",
    summary="Basic Impetus: roll for the defender, then twice each for terrain.",
    procedure=Impetus,
    settings=settings.SETTINGS,
    deployment="impetus",
    guides=_guides,
    effect=_effect,
    notes=_notes,
    pieces=_pieces,
    limits=_limits,
    roll_piece=_roll_piece,
)

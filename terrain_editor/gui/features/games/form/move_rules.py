"""The folds for a game's rules of movement and of charges, which hold whatever the terrain."""

from functools import partial

from terrain_editor.gui.features.games.form.draft import DraftForm, GameDraft
from terrain_editor.model import Game
from terrain_editor.model.army_rules import FastMove
from terrain_editor.model.base import limits

_MOVES = {0: "No Move", 1: "Its Move", 2: "Twice its Move", 3: "3 × its Move", 4: "4 × its Move"}
_CLIMBS: dict[float, str] = {0: "None: go round", 1: "Costs its height", 2: "Costs double"}
_TURNS = {"wheel": "Wheel, at a cost", "pivot": "One free pivot"}
_DICE = {"none": "No dice", "2d6": "2D6", "higher-of-2d6": "The higher of 2D6"}
_PATHS = {"any": "May bend", "straight": "Must be straight", "unmeasured": "Is not measured"}


def describe_move_rules(form: DraftForm, draft: GameDraft) -> None:
    """Adds a fold for each part of the rules."""
    with form.fold("Other models and turning"):
        _describe_models(form, draft)
    with form.fold("Climbing and flying"):
        _describe_heights(form, draft)
    with form.fold("The fast move"):
        _describe_fast_move(form, draft)
    with form.fold("The charge"):
        _describe_charge(form, draft)


def _describe_models(form: DraftForm, draft: GameDraft) -> None:
    """Adds how models keep clear of each other and turn, and the least that they can move."""
    form.distance("Keep from enemies", "movement.keeps_away")
    if draft.game.movement.keeps_away:
        form.switch("They may pass nearer on the way", "movement.passes_near")
    form.distance("In combat within", "movement.engagement")
    form.switch("Friendly units are in the way", "movement.friends_block")
    form.switch("A unit may stop on a low wall", "movement.straddles")
    if draft.game.armies.ranked:
        form.one_of("Ranks turn by", "movement.turning", _TURNS)
    form.switch("Loose models turn at no cost", "movement.turns_freely")
    form.distance("Least Move", "movement.least")
    form.set_row_tooltip("Terrain that makes a Move less never takes it below this.")


def _describe_heights(form: DraftForm, draft: GameDraft) -> None:
    """Adds what it costs to go over terrain."""
    price = draft.game.movement.climbing
    options = {price: f"Costs {price:g} times"} | _CLIMBS
    form.one_of("Climbing", "movement.climbing", dict(sorted(options.items())))
    if price:
        form.distance("Free up to", "movement.free_height")
        form.set_row_tooltip("Nothing is paid for climbing what is no higher than this.")
    form.distance("Flying costs", "movement.flying")
    form.set_row_tooltip("What a flier gives up of its move to ignore terrain and other models.")


def _describe_fast_move(form: DraftForm, draft: GameDraft) -> None:
    """Adds the name and the length of the move that a unit makes in place of a charge."""
    fast = draft.game.movement.fast
    rename = partial(_with_fast_move_named, draft.game)
    form.checked_text("It is called", fast.name if fast else "", rename, "Such as Run")
    if not fast:
        form.note("With no name, the game has no fast move.")
        return
    form.one_of("It goes", "movement.fast.moves", _MOVES)
    form.distance("And further by", "movement.fast.extra")
    form.switch("It adds a D6", "movement.fast.adds_die")


def _with_fast_move_named(game: Game, name: str) -> Game:
    """Returns the game with a fast move of this name, or with none if the name is empty."""
    fast = game.movement.fast or FastMove(name=name, moves=2)
    named = fast.but(name=name[: limits.NAME]) if name else None
    return game.but(movement=game.movement.but(fast=named))


def _describe_charge(form: DraftForm, draft: GameDraft) -> None:
    """Adds how far a charge goes, and what it needs."""
    charge = draft.game.armies.charge
    form.one_of("In all, a unit goes", "armies.charge.moves", _MOVES)
    form.one_of("Plus dice", "armies.charge.dice", _DICE)
    form.distance("Plus", "armies.charge.extra")
    if not charge.is_known:
        form.note("With none of these, the planner shows no charges.")
        return
    if charge.moves:
        form.switch("It makes an ordinary move first", "armies.charge.follows_move")
    form.distance("Must end within", "armies.charge.reach")
    form.set_row_tooltip("How near to the enemy it must come. With 0, they must touch.")
    form.distance("Must start within", "armies.charge.limit")
    form.set_row_tooltip("How near the enemy must be when the charge begins. 0 is no rule.")
    form.one_of("Its path", "armies.charge.path", _PATHS)
    form.switch("It must cover the whole straight gap", "armies.charge.covers_gap")
    form.switch("It must see the enemy", "armies.charge.needs_sight")
    form.text("Rule that adds a D6", charge.swift, partial(_name_swift, draft), "None")
    form.set_row_tooltip("The name of a rule by which some units add a D6, if the game has one.")
    if charge.swift:
        form.distance("Its dice give at most", "armies.charge.swift_most")
        form.set_row_tooltip("Such a unit may not try a charge that needs more. 0 is no rule.")


def _name_swift(draft: GameDraft, name: str) -> None:
    """Names the rule by which some units add a die to their charges."""
    draft.set("armies.charge.swift", name.strip()[: limits.NAME])

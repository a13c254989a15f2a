"""With no collection, Generate keeps to what an ordinary club has."""

from collections import Counter, defaultdict

import numpy as np
import pytest
import shapely

from terrain_editor import api
from terrain_editor.api.boards import bare_board
from terrain_editor.library.games import NO_GAME, builtin_game, game_names
from terrain_editor.library.pieces.items import piece_of
from terrain_editor.library.shelf_cards import list_card_groups
from terrain_editor.library.themes import builtin_theme
from terrain_editor.model import Item, Kind
from terrain_editor.model.theme import ShelfContents
from terrain_editor.rulesets import playing
from tests.boards import footprint

SHELVES = {
    "6x4": {"hill": 4, "wood": 4, "rough": 3, "building": 4, "ruin": 3, "lake": 1, "obstacle": 36},
    "8x4": {"hill": 5, "wood": 5, "rough": 4, "building": 5, "ruin": 4, "lake": 1, "obstacle": 48},
    "44x30in": {
        "hill": 2,
        "wood": 2,
        "rough": 1,
        "building": 2,
        "ruin": 1,
        "lake": 1,
        "obstacle": 14,
    },
}
ALIKE = {"crater": "rough", "bunker": "building", "stream": "river"}


def things(layout):
    return [part for piece in layout.terrain for part in piece.parts if not part.attached]


def across(part):
    points = np.array(part.path or part.outline)
    return np.linalg.norm(points[:, None] - points, axis=2).max()


def take_stock(layout):
    used = Counter()
    for part in things(layout):
        used[ALIKE.get(part.kind, part.kind.value)] += (
            across(part) if part.kind == "obstacle" else 1
        )
    return used


@pytest.mark.sweep(long=True)
@pytest.mark.parametrize(("table", "count"), [("6x4", 500), ("8x4", 100), ("44x30in", 100)])
def test_default_boards_keep_to_the_shelf_cover_enough_and_break_no_rule(seeds, table, count):
    shelf = SHELVES[table] | {"river": 1, "crossing": 2}
    sizes, coverages = defaultdict(set), []
    for seed in seeds(count, quick=5):
        layout = api.generate(table=table, seed=seed)
        assert all(used <= shelf[kind] + 0.05 for kind, used in take_stock(layout).items()), seed
        assert not [finding for finding in api.check(layout) if not finding.agreed], seed
        ground = shapely.union_all([footprint(piece) for piece in layout.terrain])
        coverages.append(100 * ground.area / (layout.table.width * layout.table.depth))
        for part in things(layout):
            if part.kind not in ("river", "stream", "crossing"):
                sizes[part.name].add(round(across(part), 1))
    assert np.mean(coverages) >= 18
    assert all(len(found) <= 3 for found in sizes.values()), sizes
    assert not {"Tar pit", "Jungle", "Oil drums"} & sizes.keys()


def test_the_bare_dice_know_nothing_of_the_shelf():
    boards = [api.generate(table="8x4", seed=seed, shelf="any") for seed in range(6)]
    assert max(take_stock(layout)["hill"] for layout in boards) > 5
    assert not any("shelf" in entry.text for layout in boards for entry in layout.progress.log)


def test_a_theme_states_its_own_shelf():
    assert take_stock(api.generate(seed=1, theme="ruined-city"))["ruin"] > 3
    moor = builtin_theme("temperate").but(shelf=ShelfContents(hills=9, woods=0, rivers=0))
    used = take_stock(playing.start(bare_board(None, None).but(theme=moor), 1))
    assert (used["hill"] > 4, used["wood"], used["river"]) == (True, 0, 0)


def test_a_village_has_one_tower_at_most():
    for seed in range(4):
        names = [part.name for part in things(api.generate(seed=seed, want={"building": 5}))]
        assert (names.count("Building") >= 4, names.count("Tower") <= 1) == (True, True)


def test_no_piece_that_is_chosen_by_its_picture_is_over_the_size_limit():
    for game in (NO_GAME, *map(builtin_game, game_names())):
        items = [card.item for group in list_card_groups(game) for card in group.cards]
        rounded = [item for item in items if item.shape == "natural"]
        assert all(across(piece_of(item).parts[0]) < 12.01 for item in rounded), game.name


def test_no_two_groups_of_pictures_have_one_name():
    for game in (NO_GAME, *map(builtin_game, game_names())):
        headings = Counter(group.heading for group in list_card_groups(game))
        del headings["The standard set"]  # A large set runs over several groups.
        assert max(headings.values()) == 1, game.name


def test_a_small_collection_is_spread_over_the_whole_table():
    items = [
        Item(name=kind, kind=Kind(kind), width=10, depth=7, quantity=count)
        for kind, count in {"hill": 3, "wood": 4, "rough": 1, "ruin": 2}.items()
    ]
    for seed in range(8):
        layout = playing.start(bare_board(None, None).but(stock=tuple(items)), seed)
        assert {int(piece.centre[0] // 24) for piece in layout.terrain} == {0, 1, 2}, seed

from terrain_editor import api
from tests.boards import errors


def test_more_like_this_one_offers_boards_and_more_like_the_best_of_those(editor):
    user = editor(api.generate(game="kings-of-war", table="4x4", seed=2))
    before, seen = user.layout, []

    def choose(dialog):
        gallery = user.find("Boards")
        captions = [gallery.item(row).text() for row in range(gallery.count())]
        imbalances = [float(caption.split("imbalance ")[1].split()[0]) for caption in captions]
        assert imbalances[gallery.currentRow()] == min(imbalances)
        user.click_row(gallery, 1)
        seen.append(gallery.item(1).text())
        user.push("More like this one")
        seen.extend(gallery.item(row).text() for row in range(gallery.count()))
        user.push("Use this board")

    with user.answering(choose):
        user.menu("Generate", "More Like This")
    names = [each.split(":")[0] for each in seen]
    assert names == ["Variation 2", "Your choice", "Variation 1", "Variation 2", "Variation 3"]
    assert seen[0].split(":")[1] == seen[1].split(":")[1]
    moved = sum(piece not in before.terrain for piece in user.layout.terrain)
    assert len(before.terrain) / 4 <= moved <= len(before.terrain) / 2
    assert (errors(user.layout), user.steps) == ([], 1)
    user.keys("Ctrl+Z")
    assert user.layout == before


def test_a_board_with_every_piece_locked_has_no_variations(editor):
    layout = api.generate(table="4x4", seed=2)
    user = editor(layout.with_pieces(each.but(locked=True) for each in layout.terrain))
    told = []
    with user.answering(user.reading(told)):
        user.menu("Generate", "More Like This")
    assert ("Unlock some" in told[0], user.steps) == (True, 0)

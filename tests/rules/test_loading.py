import subprocess
import sys

SCRIPT = """
import sys
from terrain_editor.rulesets import new_board, offers, playing, registry

board = playing.generate_from_seed(new_board.with_usual_map(new_board.bare_board("")), 1)
registry.check(board), registry.list_guides(board)
assert all(listed.title for listed in (offers.rule_sets_for(board) | offers.add_ons_for(board)).values())
print(*sys.modules)
"""


def test_a_first_board_loads_only_its_own_rule_set_and_no_search():
    loaded = subprocess.check_output([sys.executable, "-c", SCRIPT], text=True).split()
    assert "terrain_editor.rulesets.battle_book" in loaded
    others = "alternate", "crates", "devices", "impetus", "scatter", "tournament"
    unwanted = {f"terrain_editor.rulesets.{name}" for name in others}
    unwanted |= {"terrain_editor.search", "terrain_editor.analysis.measures"}
    assert unwanted.isdisjoint(loaded)

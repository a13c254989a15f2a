"""What import-linter cannot hold: who may name a game or a rule set, and one class to a name."""

import ast
from collections import Counter
from pathlib import Path

import terrain_editor
from terrain_editor.library.games import game_names
from terrain_editor.rulesets.registry import ADD_ONS, RULE_SETS

SOURCE = Path(terrain_editor.__file__).parent
MODULES = {
    path.relative_to(SOURCE).as_posix(): ast.parse(path.read_bytes())
    for path in SOURCE.rglob("*.py")
}
PARTICULAR = (
    *(f"rulesets/{folder.name}/" for folder in (SOURCE / "rulesets").iterdir() if folder.is_dir()),
    "rulesets/registry.py",
    "gui/features/rulesets/",
    "files/exchange/warhammer_40k/",
    # The stored form has to say what old files meant.
    "files/stored/migrations.py",
    "forms/games.py",
)


def test_no_generic_module_names_a_game_or_a_rule_set():
    names = {*game_names(), *RULE_SETS, *ADD_ONS}
    found = [
        (module, node.value)
        for module, tree in MODULES.items()
        if not module.startswith(PARTICULAR)
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and node.value in names
    ]
    assert not found


def test_no_two_classes_share_a_name():
    classes = Counter(
        node.name
        for tree in MODULES.values()
        for node in tree.body
        if isinstance(node, ast.ClassDef)
    )
    assert len(classes) > 100
    assert not [name for name, count in classes.items() if count > 1]

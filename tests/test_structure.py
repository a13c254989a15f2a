"""What import-linter cannot hold: who may name a game or a rule set, and one class to a name."""

import ast
from collections import Counter
from functools import cache
from pathlib import Path

import terrain_editor
from terrain_editor.library.games import game_names
from terrain_editor.rulesets.registry import ADD_ONS, RULE_SETS

SOURCE = Path(terrain_editor.__file__).parent
PARTICULAR = (
    *(f"rulesets/{folder.name}/" for folder in (SOURCE / "rulesets").iterdir() if folder.is_dir()),
    "rulesets/registry.py",
    "gui/features/rulesets/",
    "files/exchange/warhammer_40k/",
    # The stored form has to say what old files meant.
    "files/stored/migrations.py",
    "forms/games.py",
)


@cache
def read_modules():
    """Each module's text, by its path."""
    paths = SOURCE.rglob("*.py")
    return {path.relative_to(SOURCE).as_posix(): path.read_text("utf-8") for path in paths}


def parse_modules(holding):
    """The syntax trees of the modules that have any of these words. Parsing them all is slow."""
    return {
        module: ast.parse(text)
        for module, text in read_modules().items()
        if any(word in text for word in holding)
    }


def test_no_generic_module_names_a_game_or_a_rule_set():
    names = {*game_names(), *RULE_SETS, *ADD_ONS}
    found = [
        (module, node.value)
        for module, tree in parse_modules(names).items()
        if not module.startswith(PARTICULAR)
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and node.value in names
    ]
    assert not found


def test_no_two_classes_share_a_name():
    classes = Counter(
        node.name
        for tree in parse_modules(["class "]).values()
        for node in tree.body
        if isinstance(node, ast.ClassDef)
    )
    assert len(classes) > 100
    assert not [name for name, count in classes.items() if count > 1]

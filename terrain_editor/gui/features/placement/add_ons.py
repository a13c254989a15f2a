"""Adds to a board as it stands: add-ons such as crates, and what its rules offer afterwards."""

from functools import partial

from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.rules.play.prompts import Option
from terrain_editor.rules.ruleset import FollowUp
from terrain_editor.rulesets import offers, playing, registry


def list_add_ons(editor: Editor) -> dict[str, registry.Registration]:
    """Returns the add-ons that this board can get, by name. Each has a title and a summary."""
    return offers.add_ons_for(editor.document.committed)


def run_add_on(editor: Editor, name: str, by_hand: bool = False) -> None:
    """Has the computer place the named add-on's pieces, or starts to place them `by_hand`."""
    document = editor.document
    people = PLAYERS[:1] if by_hand else ()
    document.try_edit(
        f"add {name}", partial(playing.start_add_on, document.committed, name, people)
    )


def list_follow_ups(editor: Editor) -> list[FollowUp]:
    """Returns what the board's rules can still do to it, such as topping it up."""
    layout = editor.document.committed
    in_force = registry.list_rule_sets_in_force(layout)
    return [follow_up for rules in in_force for follow_up in rules.follow_ups(layout)]


def take_option(editor: Editor, option: Option) -> None:
    """Carries out an option, and any computer's turns after it, as one undo step."""
    editor.document.try_edit(option.label.lower(), lambda: playing.advance(option.take()))

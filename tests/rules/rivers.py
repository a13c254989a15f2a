"""Brings a game between two people to the moment at which one of them draws a river."""

from terrain_editor.rules.play.prompts import Choose
from terrain_editor.rulesets import playing


def prompt_of(layout):
    return playing.current_procedure(layout).prompt()


def ask_for_a_river(layout):
    layout = playing.start(layout, 1, (1, 2))
    for dice in ((6,), (1,), (3, 3), (1, 1)):
        layout = prompt_of(layout).throw(dice)
    if isinstance(prompt := prompt_of(layout), Choose):
        prompt = prompt_of(prompt.choices[0].take())
    return prompt

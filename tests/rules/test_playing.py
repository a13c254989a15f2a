"""Any run of answers, undos and reloads leaves a legal board and a game that can finish."""

import contextlib

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from terrain_editor import api
from terrain_editor.files.layout_file import layout_to_bytes
from terrain_editor.files.reading import layout_from_bytes
from terrain_editor.rules import play
from terrain_editor.rules.prompts import Choose, Draw, Pick, Place, Roll
from terrain_editor.rules.registry import RULE_SETS
from terrain_editor.rules.themes import theme_names
from tests.boards import board, errors
from tests.rules.test_battle_book_boards import assert_played_by_the_book

ALL_OPTIONS = {"choose": "on", "remove": "on", "dense": "on"}
spots = st.tuples(st.integers(-2, 74), st.integers(-2, 50))


class Games(RuleBasedStateMachine):
    @initialize(
        rules=st.sampled_from(["battle-book", *RULE_SETS]),
        seed=st.integers(0, 999),
        people=st.sampled_from([(1, 2), (1,), (2,)]),
        opening=st.integers(0, 12),
    )
    def start(self, rules, seed, people, opening):
        self.history = [play.start(board(rules=rules, **ALL_OPTIONS), seed, people)]
        for _ in range(opening):
            self.let_the_computer_answer()

    @property
    def prompt(self):
        procedure = play.under_way(self.history[-1])
        return procedure and procedure.prompt()

    def reply(self, answer):
        with contextlib.suppress(api.TerrainError):
            self.history.append(play.advance(answer()))

    @rule()
    def let_the_computer_answer(self):
        if prompt := self.prompt:
            self.history.append(play.advance(prompt.auto()))

    @rule(
        number=st.integers(0, 99),
        at=spots,
        bends=st.lists(spots, min_size=2, max_size=4),
        dice=st.tuples(*[st.integers(1, 6)] * 3),
    )
    def answer(self, number, at, bends, dice):
        layout = self.history[-1]
        match prompt := self.prompt:
            case Roll():
                self.reply(lambda: prompt.throw(dice[: prompt.count]))
            case Choose():
                self.reply(prompt.choices[number % len(prompt.choices)].take)
            case Pick() if layout.pieces:
                self.reply(lambda: prompt.pick(layout.pieces[number % len(layout.pieces)]))
            case Place():
                self.reply(lambda: prompt.put(prompt.pose(at, number * 15)))
            case Draw():
                course = [
                    layout.table.onto_edge(bends[0]),
                    *bends[1:-1],
                    layout.table.onto_edge(bends[-1]),
                ]
                self.reply(lambda: prompt.put(prompt.trace(course)))

    @rule(number=st.integers(0, 9), value=st.integers(0, 24))
    def turn_a_dial_or_take_an_option(self, number, value):
        if (prompt := self.prompt) and (ways := [*prompt.options, *prompt.dials]):
            way = ways[number % len(ways)]
            self.reply(way.take if way in prompt.options else lambda: way.turn(value))

    @rule()
    def undo(self):
        del self.history[max(1, len(self.history) - 1) :]

    @rule()
    def reload(self):
        again = layout_from_bytes(layout_to_bytes(self.history[-1]))
        assert again == self.history[-1]
        self.history[-1] = again

    @invariant()
    def is_legal(self):
        assert not errors(self.history[-1])

    def teardown(self):
        if hasattr(self, "history"):
            finished = play.advance(self.history[-1], to_the_end=True)
            if finished.game.pending:
                closing = play.under_way(finished).prompt()
                assert closing.is_closing
                finished = play.advance(closing.auto(), to_the_end=True)
            assert not finished.game.pending
            assert not errors(finished)


TestGames = Games.TestCase
TestGames.settings = settings(max_examples=40, stateful_step_count=50)


@pytest.mark.sweep
@pytest.mark.parametrize("table", ["6x4", "8x4"])
@pytest.mark.parametrize("theme", theme_names())
def test_every_theme_finishes_legally_with_all_options(theme, table, seeds):
    used = set()
    for seed in seeds(200):
        layout = api.generate(table=table, seed=seed, theme=theme, settings=ALL_OPTIONS)
        assert_played_by_the_book(layout)
        assert 5 <= layout.game.records["battle-book"].data["minimum"] <= 15
        log = [(entry.player, entry.text) for entry in layout.game.log]
        last = next((i for i, (_, text) in enumerate(log) if "declares" in text), len(log))
        for option in ("chooses", "removes"):
            uses = [(i, player) for i, (player, text) in enumerate(log) if option in text]
            assert len(uses) == len({player for _, player in uses})
            assert all(i < last for i, _ in uses)
            used |= {option} if uses else set()
    assert used

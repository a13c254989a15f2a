"""Any run of answers, undos and reloads leaves a legal board and a game that can finish."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from terrain_editor import api
from terrain_editor.files.reading import layout_from_bytes
from terrain_editor.files.stored.layout_file import layout_to_bytes
from terrain_editor.library.themes import theme_names
from terrain_editor.rules.play.prompts import Choose, Draw, DrawStretch, Pick, Place, Roll
from terrain_editor.rulesets import playing
from terrain_editor.rulesets.registry import RULE_SETS
from tests.boards import board, errors
from tests.rules.test_battle_book_boards import assert_played_by_the_book

ALL_OPTIONS = {"choose": "on", "remove": "on", "dense": "on", "scenery": "off"}
spots = st.tuples(st.integers(-2, 74), st.integers(-2, 50))


class Games(RuleBasedStateMachine):
    @initialize(
        rules=st.sampled_from(["battle-book", *RULE_SETS]),
        seed=st.integers(0, 999),
        people=st.sampled_from([(1, 2), (1,), (2,)]),
        opening=st.integers(0, 12),
    )
    def start(self, rules, seed, people, opening):
        self.history = [playing.start(board(rules=rules, **ALL_OPTIONS), seed, people)]
        for _ in range(opening):
            self.let_the_computer_answer()

    @property
    def prompt(self):
        procedure = playing.current_procedure(self.history[-1])
        return procedure and procedure.prompt()

    def reply(self, answer):
        try:
            answered = answer()
        except api.TerrainError:  # A person's answer may be refused; the computer's never.
            return
        self.history.append(playing.advance(answered))

    @rule()
    def let_the_computer_answer(self):
        if prompt := self.prompt:
            self.history.append(playing.advance(prompt.auto()))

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
            case DrawStretch():
                self.reply(lambda: prompt.put(prompt.trace(at, bends[0])))
            case Draw():
                course = [
                    layout.table.nearest_border_point(bends[0]),
                    *bends[1:-1],
                    layout.table.nearest_border_point(bends[-1]),
                ]
                self.reply(lambda: prompt.put(prompt.trace(course)))

    @rule(number=st.integers(0, 9), value=st.integers(0, 24))
    def turn_a_adjustment_or_take_an_option(self, number, value):
        if (prompt := self.prompt) and (ways := [*prompt.options, *prompt.adjustments]):
            way = ways[number % len(ways)]
            self.reply(way.take if way in prompt.options else lambda: way.turn(value))

    @rule(start=spots, end=spots)
    def draw_a_wall(self, start, end):
        if (prompt := self.prompt) and prompt.wall:
            line = prompt.wall()
            self.reply(lambda: line.put(line.trace(start, end)))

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
            finished = playing.advance(self.history[-1], to_the_end=True)
            if finished.progress.pending:
                closing = playing.current_procedure(finished).prompt()
                assert closing.is_closing
                finished = playing.advance(closing.auto(), to_the_end=True)
            assert not finished.progress.pending
            assert not errors(finished)


TestGames = Games.TestCase
TestGames.settings = settings(max_examples=15, stateful_step_count=50)


@pytest.mark.sweep
@pytest.mark.parametrize("table", ["6x4", "8x4"])
@pytest.mark.parametrize("theme", theme_names())
@pytest.mark.long_cases("8x4")
def test_every_theme_finishes_legally_with_all_options(theme, table, seeds):
    used = set()
    for seed in seeds(25, quick=2):
        layout = api.generate(table=table, seed=seed, theme=theme, settings=ALL_OPTIONS)
        assert_played_by_the_book(layout)
        assert 5 <= layout.progress.records["battle-book"].data["minimum"] <= 15
        log = [(entry.player, entry.text) for entry in layout.progress.log]
        last = next((i for i, (_, text) in enumerate(log) if "declares" in text), len(log))
        for option in ("chooses", "removes"):
            uses = [(i, player) for i, (player, text) in enumerate(log) if option in text]
            assert len(uses) == len({player for _, player in uses})
            assert all(i < last for i, _ in uses)
            used |= {option} if uses else set()
    assert used

from PySide6.QtWidgets import QApplication

from terrain_editor.editing.arranging import move_things
from terrain_editor.gui.features.event.commands import EventCommands
from tests.events import club_day
from tests.gui.organiser import Organiser


def with_a_map_each(event, tables, rounds):
    """Each board is shifted, so that no picture or check is already at hand."""

    def shift(board, steps):
        ids = [piece.id for piece in board.layout.terrain]
        return board.but(layout=move_things(board.layout, ids, 0.0001 * steps, 0))

    first = event.tables[0]
    return event.but(
        rounds=(event.rounds[0].but(is_shared=False),) * rounds,
        tables=tuple(
            first.but(
                number=number,
                boards=tuple(shift(first.boards[0], number * rounds + at) for at in range(rounds)),
            )
            for number in range(1, tables + 1)
        ),
    )


def test_the_window_of_a_large_event_answers_at_once(editor, figures, tmp_path):
    organiser = Organiser(editor(), tmp_path / "cup.json", club_day())
    commands = organiser.user.window.editor.instance(EventCommands)

    def show(event):
        commands.open_event(event, None)
        QApplication.processEvents()

    small, large = figures.times(
        show, [with_a_map_each(club_day(), count, 5) for count in (6, 120)]
    )
    figures.report("Showing 120 tables × 5 rounds", large, "ms", 1000, ("6 tables", small))
    [checking] = figures.times(lambda _: organiser.read_rounds(), [0])
    figures.report("Checking their rules, in idle moments", checking, "ms")
    figures.report(
        "Choosing a round", figures.median(organiser.show_round, [2, 3, 4, 5]), "ms", 200
    )

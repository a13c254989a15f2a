"""The `terrain-editor` command."""

import io
import multiprocessing
import sys
from collections.abc import Sequence

import click

from terrain_editor import __version__
from terrain_editor.cli import analysing, boards, events, listing
from terrain_editor.model.errors import TerrainError


class _Commands(click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """A first word that looks like a layout, not a command, is for the editor."""
        if args[0] == "analyze":
            args = ["analyse", *args[1:]]
        if args[0] not in self.commands and set(args[0]) & set("./\\:"):
            return "edit", edit, args
        return super().resolve_command(ctx, args)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    subcommand_metavar="[LAYOUT] | COMMAND ...",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="Terrain Editor")
@click.pass_context
def commands(context: click.Context) -> None:
    """Roll, check and print wargame tables. With no command, opens the editor."""
    if not context.invoked_subcommand:
        context.invoke(edit)


@commands.command(hidden=True)
@click.argument("layout", required=False)
def edit(layout: str | None = None) -> None:
    """Open the editor."""
    from terrain_editor.gui.application import run

    sys.exit(run(layout))


for _command in (
    boards.generate,
    boards.check,
    analysing.analyse,
    boards.export,
    events.collection,
    events.event,
    events.pack,
    listing.list_names,
):
    commands.add_command(_command)


def main(arguments: Sequence[str] | None = None) -> None:
    multiprocessing.freeze_support()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A console may lack characters that names have.
            stream.reconfigure(errors="replace")
    try:
        commands.main(arguments, prog_name="terrain-editor")
    except TerrainError as error:
        click.echo(f"Error: {error}", err=True)
        sys.exit(2)

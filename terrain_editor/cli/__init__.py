"""The `terrain-editor` command. Each command's code is loaded only when it is used."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from terrain_editor import __version__
from terrain_editor.cli import progress

_COMMANDS = {  # Each command's module and function.
    "generate": ("boards", "generate"),
    "check": ("boards", "check"),
    "analyse": ("analysing", "analyse"),
    "export": ("boards", "export"),
    "collection": ("collection", "collection"),
    "army": ("armies", "army"),
    "sight": ("armies", "sight"),
    "event": ("events", "event"),
    "pack": ("pack", "pack"),
    "list": ("listing", "list_names"),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if place := _COMMANDS.get(cmd_name.replace("analyze", "analyse")):
            command: click.Command = getattr(import_module(f"{__name__}.{place[0]}"), place[1])
            return command
        return None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """A first word that looks like a layout, not a command, is for the editor."""
        if set(args[0]) & set("./\\:"):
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
    elif context.invoked_subcommand != "edit":
        context.with_resource(progress.shown())


@click.command()
@click.argument("layout", required=False)
def edit(layout: str | None = None) -> None:
    """Open the editor."""
    gc.disable()  # Loading Qt makes many objects and no garbage. `run` turns it on again.
    from terrain_editor.gui.window.application import run

    sys.exit(run(layout))


def main(arguments: Sequence[str] | None = None) -> None:
    # Our matrices are tiny, and searches have a process for each core already.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if getattr(sys, "frozen", False):
        import multiprocessing

        multiprocessing.freeze_support()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A console may lack characters that names have.
            stream.reconfigure(errors="replace")
    from terrain_editor.model import TerrainError  # Loads NumPy, so only now.

    try:
        # Expanded as a wildcard, `-o cup[1].json` would overwrite cup1.json.
        commands.main(arguments, prog_name="terrain-editor", windows_expand_args=False)
    except TerrainError as error:
        click.echo(f"Error: {error}", err=True)
        sys.exit(2)

"""The group of all commands, which finds each by its name and loads only that one."""

from importlib import import_module

import click

from terrain_editor import __version__
from terrain_editor.cli import looks_like_a_layout, open_editor, progress

_COMMANDS = {  # Each command's module and function.
    "generate": ("boards", "generate"),
    "check": ("boards", "check"),
    "analyse": ("analysing", "analyse"),
    "export": ("boards", "export"),
    "trace": ("tracing", "trace"),
    "collection": ("collection", "collection"),
    "army": ("armies", "army"),
    "sight": ("armies", "sight"),
    "threat": ("threat", "threat"),
    "event": ("events.event", "event"),
    "pack": ("events.pack", "pack"),
    "list": ("listing", "list_names"),
}


class _LazyGroup(click.Group):
    """A group that imports a command's module only when the command is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """Imports and returns the command of that name, or returns None if there is none."""
        name = cmd_name.replace("analyze", "analyse")
        if name not in _COMMANDS:
            return None
        module, function = _COMMANDS[name]
        command: click.Command = getattr(import_module(f"{__package__}.{module}"), function)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Returns the command that `args` begin with, or `edit` if they begin with a layout."""
        if looks_like_a_layout(args[0]):
            return "edit", edit, args
        return super().resolve_command(ctx, args)


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    subcommand_metavar="[LAYOUT] | COMMAND ...",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="Terrain Editor")
@click.pass_context
def commands(context: click.Context) -> None:
    """Roll, check and print wargame tables. With no command, opens the editor."""
    if not context.invoked_subcommand:
        open_editor()
    elif context.invoked_subcommand != "edit":
        context.with_resource(progress.show_progress())


@click.command()
@click.argument("layout", required=False)
def edit(layout: str | None) -> None:
    """Open the editor."""
    open_editor(layout)

"""The `terrain-editor` command: `main`, the group of commands, and a module for each subject.

Opening the editor loads none of the commands, and a command's code is loaded only when it runs.
"""

import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn


def main(arguments: Sequence[str] | None = None) -> None:
    """Runs the command that `arguments` name, or else opens the editor, and then exits.

    A `TerrainError` is printed, and gives status 2.
    """
    if arguments is None and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # See `model/base/interrupts.py`.
    # Our matrices are tiny, and searches have a process for each core already.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if getattr(sys, "frozen", False):
        import multiprocessing

        multiprocessing.freeze_support()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A console may lack characters that names have.
            stream.reconfigure(errors="replace")
    words = list(sys.argv[1:] if arguments is None else arguments)
    is_for_editor = not words or (len(words) == 1 and looks_like_a_layout(words[0]))
    if is_for_editor:
        gc.disable()  # Loading makes many objects and no garbage. The editor turns it on again.
        import terrain_editor.gui  # noqa: F401  # It makes every later import quicker.
    from terrain_editor.model import TerrainError  # Loads NumPy, so only now.

    try:
        if is_for_editor:
            open_editor(*words)
        from terrain_editor.cli.group import commands

        # Expanded as a wildcard, `-o cup[1].json` would overwrite cup1.json.
        commands.main(words, prog_name="terrain-editor", windows_expand_args=False)
    except TerrainError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)


def looks_like_a_layout(word: str) -> bool:
    """Tells whether a first argument names a layout to open, rather than a command or a flag."""
    return not word.startswith("-") and any(mark in word for mark in "./\\:")


def open_editor(layout: str | None = None) -> NoReturn:
    """Shows the editor's window, with `layout` in it if one is named, and exits when it closes."""
    from terrain_editor.gui.window.application import run

    sys.exit(run(layout))

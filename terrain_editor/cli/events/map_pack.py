"""What the `pack` command does with boards in place of an event."""

from collections.abc import Sequence
from pathlib import Path

from terrain_editor import api
from terrain_editor.cli.ignored_flags import note_ignored_if_given
from terrain_editor.cli.progress import report_steps
from terrain_editor.cli.reading import load_layout
from terrain_editor.files.disk import refuse_to_overwrite_inputs
from terrain_editor.files.exchange.warhammer_40k.published import PREFIX
from terrain_editor.files.reading import read_file
from terrain_editor.model import Corner, Event

_FOR_EVENTS = ("table", "round_", "sections", "every_table", "link")


def read_lone_event(sources: Sequence[str]) -> Event | None:
    """Returns the event, if `sources` is one file that holds one."""
    if len(sources) > 1 or sources[0].lower().startswith(PREFIX):
        return None
    content = read_file(Path(sources[0])).content
    return content if isinstance(content, Event) else None


def write_map_pack(
    sources: Sequence[str], out: Path, name: str, paper: str | None, corner: Corner | None
) -> None:
    """Writes the boards that `sources` names as a map pack."""
    refuse_to_overwrite_inputs([out], [Path(source) for source in sources])
    layouts = [load_layout(source, None) for source in sources]
    note_ignored_if_given(_FOR_EVENTS, "it is for an event's pack")
    with report_steps():
        api.map_pack(layouts, out, name=name, measure_from=corner, paper=paper)

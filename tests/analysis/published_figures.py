"""Measures the published layouts. Run as a module, it rewrites `resources/published.toml`."""

from terrain_editor.analysis.measures.fairness import measure
from terrain_editor.analysis.sight.survey import Grid, Survey
from terrain_editor.files.exchange.warhammer_40k.published import (
    data_version,
    published_layout,
    published_layouts,
)
from terrain_editor.library.resources import resource

STEPS = (1, 2)  # The Balance panel's, at rest and during a drag.
HEADER = """\
# The published tournament layouts of {}, as measured on grids of 1 and 2 in:
# coverage, visible, and the two sides' mean hidden and view.
# Written by: python -m tests.analysis.published_figures
"""


def tournament_ids():
    return sorted(each.id for each in published_layouts() if each.dispositions)


def figures(layout_id, step):
    layout = published_layout(layout_id)
    found = measure(layout, Survey(Grid(layout.table, step)))
    one, other = found.sides
    sides = (one.hidden + other.hidden) / 2, (one.view + other.view) / 2
    return [round(each, 2) for each in (found.coverage, found.visible, *sides)]


if __name__ == "__main__":
    lines = [HEADER.format(data_version())]
    for step in STEPS:
        rows = (f"{each} = {figures(each, step)}" for each in tournament_ids())
        lines += [f"[step-{step}]", *rows, ""]
    resource("published.toml").write_text("\n".join(lines), encoding="utf-8")

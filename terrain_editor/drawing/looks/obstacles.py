"""Walls, hedges and whatever else runs in a line."""

from terrain_editor.drawing.paths import polylines
from terrain_editor.drawing.sketch import Artist, Sketch, disc, rosette, slab, stamp, together

_EARTH = "#a89a78"


def wall(sketch: Sketch) -> None:
    sketch.fill(sketch.shape, -0.3)
    spots = sketch.along(0.7)
    half = sketch.breadth / 2 - 0.04
    reach = sketch.spine.length / len(spots) / 2 - 0.03
    for at, angle in spots:
        stone = stamp(slab(-reach, -half, reach, half, 0.08), at, angle=angle)
        sketch.fill(stone, sketch.chance.uniform(0, 0.4), edge=-0.5, width=0.035)


def hedge(sketch: Sketch) -> None:
    sketch.fill(sketch.shape, -0.1)
    radius = sketch.breadth / 2
    for at, _ in sketch.along(radius * 1.3):
        bush = stamp(rosette(6, 0.8, puffy=True), at, radius, sketch.chance.uniform(0, 60))
        sketch.fill(bush, sketch.chance.uniform(0, 0.25), edge=-0.5, width=0.04)


def fence(sketch: Sketch) -> None:
    sketch.fill(sketch.shape, 0.55)
    half = sketch.breadth / 2
    cross = polylines([[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]])
    rails = [stamp(cross, at, half * 0.9, angle) for at, angle in sketch.along(half * 2)]
    posts = [disc(at, half * 0.65) for at, _ in sketch.along(1.5)]
    sketch.line(together(rails), -0.45, 0.04)
    sketch.fill(together(posts), -0.5, edge=-0.7)


def wire(sketch: Sketch) -> None:
    sketch.fill(sketch.shape, colour=_EARTH)
    radius = sketch.breadth * 0.42
    sketch.line(together([disc(at, radius) for at, _ in sketch.along(radius)[1:-1]]), -0.6, 0.04)


def sandbags(sketch: Sketch) -> None:
    sketch.fill(sketch.shape, -0.3)
    spots = sketch.along(0.8)
    half = sketch.breadth / 2
    reach = sketch.spine.length / len(spots) / 2
    pair = [slab(-reach, top, reach, top + half, half / 2) for top in (-half, 0)]
    lower = [stamp(bag, at, angle=angle) for at, angle in spots for bag in pair]
    sketch.fill(together(lower), edge=-0.55, width=0.04)
    astride = slab(0, -half / 2, 2 * reach, half / 2, half / 2)
    upper = [stamp(astride, at, angle=angle) for at, angle in spots[:-1]]
    sketch.fill(together(upper), 0.3, edge=-0.55, width=0.04)


def barricade(sketch: Sketch) -> None:
    sketch.fill(sketch.shape, -0.35)
    half = sketch.breadth / 2
    plank = slab(-0.75, -half * 0.26, 0.75, half * 0.26)
    spots = sketch.along(0.6)
    for index, (at, angle) in enumerate(spots[1:-1] or spots):
        skew = 22 if index % 2 else -22
        tone = sketch.chance.uniform(0, 0.35)
        sketch.fill(stamp(plank, at, angle=angle + skew), tone, edge=-0.6, width=0.04)


def drums(sketch: Sketch) -> None:
    sketch.fill(sketch.shape, colour=_EARTH)
    radius = sketch.breadth * 0.47
    for at, _ in sketch.along(sketch.breadth):
        sketch.fill(disc(at, radius), sketch.chance.uniform(-0.25, 0.1), edge=-0.65)
        lid = disc(at, radius * 0.72)
        bung = disc((at[0] + radius * 0.3, at[1]), radius * 0.12)
        sketch.line(together([lid, bung]), 0.4, 0.04)


ARTISTS: dict[str, Artist] = {
    "wall": wall,
    "hedge": hedge,
    "fence": fence,
    "wire": wire,
    "sandbags": sandbags,
    "barricade": barricade,
    "drums": drums,
}

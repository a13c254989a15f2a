"""Colours as the reader compares them: a lightness and two tints, in steps that tell paints apart."""

import math

import numpy as np

from terrain_editor.cards.seeing.filters import Field, Mask, Pixels

# Shading, hatching and grime change a paint's lightness far more than its tint.
_STEPS = np.array(
    [[0.3 / 14, 1 / 7, -0.5 / 6], [0.59 / 14, -1 / 7, -0.5 / 6], [0.11 / 14, 0, 1 / 6]], np.float32
)


def to_steps(pixels: Pixels) -> Field:
    """Converts red, green and blue to colours that are about one apart if they can just be told apart."""
    return pixels.astype(np.float32) @ _STEPS


def to_rgb(colour: Field) -> tuple[int, int, int]:
    """Converts a colour in steps to red, green and blue."""
    red, green, blue = np.clip(colour @ np.linalg.inv(_STEPS), 0, 255).round().astype(int).tolist()
    return red, green, blue


def measure_difference(first: Field, second: Field) -> Field:
    """Returns how many steps apart colours are. NumPy is slow along an axis of only three."""
    light, tint, other_tint = (first[..., index] - second[..., index] for index in range(3))
    difference: Field = np.sqrt(light * light + tint * tint + other_tint * other_tint)
    return difference


def is_like(colours: Field, paint: Field, steps: float) -> Mask:
    """Tells which colours are within `steps` of a paint. A vivid one varies more, in print and in light."""
    return measure_difference(colours, paint) < steps * (1 + 0.04 * math.hypot(*paint[1:]))


def list_paints(
    colours: Field, steps: float, least_share: float, most: int = 12
) -> list[tuple[Field, float]]:
    """Returns the `most` commonest of a row of colours, each with its share, down to `least_share`."""
    rest = colours[:: 1 + len(colours) // 6000]
    total = len(rest)
    paints: list[tuple[Field, float]] = []
    while len(rest) > least_share * total and len(paints) < most:
        seeds = rest[:: 1 + len(rest) // 48]
        counts = (measure_difference(seeds[:, None], rest[:: 1 + len(rest) // 800]) < steps).sum(
            axis=1
        )
        paint = np.median(rest[is_like(rest, seeds[counts.argmax()], steps)], axis=0)
        members = is_like(rest, paint, steps)
        if members.sum() <= least_share * total:
            break
        paints.append((paint, float(members.sum() / total)))
        rest = rest[~members]
    return paints

"""Advice on the profiles of a scatter board's buildings."""

from collections.abc import Iterator

from terrain_editor.model import Kind, Layout
from terrain_editor.rules.checks.findings import Finding, Severity, finding_for_piece
from terrain_editor.rules.rulebook import Rulebook


def check_building_profiles(layout: Layout) -> Iterator[Finding]:
    """Yields advice for each building with no way in, and each bunker with too many floors or doors."""
    for piece in layout.of_kind(Kind.BUILDING, Kind.BUNKER):
        if not (profile := piece.parts[0].profile):
            continue
        if profile.capacity and not profile.doors:
            holds = f"holds {profile.capacity} models"
            words = f"{piece.label} {holds}, but has no way in.", "Give it a door."
            yield finding_for_piece(piece, "no-way-in", *words, Severity.ADVICE)
        if piece.kind is Kind.BUNKER and (len(profile.doors) > 1 or profile.levels > 1):
            words = (
                f"{piece.label} is more than a bunker.",
                "Keep it to one floor and one entrance.",
            )
            yield finding_for_piece(piece, "bunker", *words, Severity.ADVICE)


RULEBOOK = Rulebook((check_building_profiles,))

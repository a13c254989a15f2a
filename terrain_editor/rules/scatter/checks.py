"""Advice on the profiles of a scatter board's buildings."""

from collections.abc import Iterator

from terrain_editor.model.layout import Layout
from terrain_editor.model.terrain import Kind
from terrain_editor.rules.findings import Finding, Rule, Severity, about


def profiles(layout: Layout) -> Iterator[Finding]:
    for piece in layout.of_kind(Kind.BUILDING, Kind.BUNKER):
        if not (profile := piece.parts[0].profile):
            continue
        if profile.capacity and not profile.doors:
            holds = f"holds {profile.capacity} models"
            message = f"{piece.label} {holds}, but has no way in. Give it a door."
            yield about(piece, "no-way-in", message, Severity.ADVICE)
        if piece.kind is Kind.BUNKER and (len(profile.doors) > 1 or profile.levels > 1):
            message = f"{piece.label} is more than a bunker. Keep it to one floor and one entrance."
            yield about(piece, "bunker", message, Severity.ADVICE)


RULES: tuple[Rule, ...] = (profiles,)

import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.version import Version

ROOT = Path(__file__).resolve().parents[2]


def bounds(lines, operator):
    """Each requirement's one version with that operator."""
    found = {}
    for requirement in map(Requirement, lines):
        [version] = [each.version for each in requirement.specifier if each.operator == operator]
        assert version in requirement.specifier
        found[requirement.name] = Version(version)
    return found


def test_the_lowest_pins_are_the_floors_of_the_project():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    required = project["dependencies"] + project["optional-dependencies"]["test"]
    lines = (ROOT / "packaging" / "lowest.txt").read_text(encoding="utf-8").splitlines()
    pins = [line for line in lines if line and not line.startswith("#")]
    assert bounds(pins, "==") == bounds(required, ">=")

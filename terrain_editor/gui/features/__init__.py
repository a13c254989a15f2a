"""The features of the window, one folder each. None imports another.

A folder's `__init__.py` holds its `FEATURE`, a `FeatureSpec`. That names the folder's code only in
`LazyCall`s, so the code loads when the feature is first used.
"""

from importlib import import_module
from pkgutil import iter_modules

from terrain_editor.gui.base.specs import FeatureSpec


def find_features() -> list[FeatureSpec]:
    """Returns the spec of every feature that has a folder here."""
    folders = iter_modules(__path__, prefix=f"{__name__}.")
    return [import_module(folder.name).FEATURE for folder in folders]

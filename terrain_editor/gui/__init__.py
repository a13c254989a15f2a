"""The editor's window, in four layers: `base`, `canvas`, `features` and `window`."""

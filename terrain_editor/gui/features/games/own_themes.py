"""The commands that give the board a theme of the user's own."""

from terrain_editor.files.stored.theme_file import read_theme
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.games.controls import ThemeChooser
from terrain_editor.gui.features.games.shared_files import open_shared_file
from terrain_editor.gui.features.games.theme_editor import ThemeEditor
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Theme


def edit_theme(editor: Editor) -> None:
    """Lets the user change a copy of the board's theme, and then uses it and remembers it."""
    layout, chooser = editor.document.committed, editor.instance(ThemeChooser)
    theme = theme_of(layout)
    replaced = layout.theme if isinstance(layout.theme, Theme) else None
    start = replaced or theme.but(name=f"My {theme.name.lower()}")
    if edited := ThemeEditor(editor.window, start).ask():
        chooser.own_themes.apply_and_store(edited, replaced, chooser.set_theme)


def open_theme_file(editor: Editor) -> None:
    """Asks for a theme's TOML file, gives the board that theme, and remembers it."""
    chooser = editor.instance(ThemeChooser)
    store, use = chooser.own_themes, chooser.set_theme
    open_shared_file(
        editor.window, "theme", lambda path: store.apply_and_store(read_theme(path), None, use)
    )

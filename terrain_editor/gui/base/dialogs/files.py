"""These file dialogs remember their folder, and add a missing extension when saving."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFileDialog, QWidget

PICTURES = "Pictures (*.png *.jpg *.jpeg *.bmp *.webp *.heic *.heif *.avif)"


def ask_for_file_to_open(parent: QWidget, title: str, kinds: str) -> Path | None:
    """Asks for an existing file, with `kinds` as the filter of names. Returns `None` if the user cancels."""
    dialog = _make_dialog(parent, title)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setNameFilters([kinds, "All files (*)"])
    return next(iter(_run_dialog(dialog)), None)


def ask_for_files_to_open(parent: QWidget, title: str, kinds: str) -> list[Path]:
    """Asks for any number of existing files, with `kinds` as the filter of names."""
    dialog = _make_dialog(parent, title)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    dialog.setNameFilters([kinds, "All files (*)"])
    return _run_dialog(dialog)


def ask_for_file_to_save(
    parent: QWidget, title: str, name: str, kinds: Mapping[str, str]
) -> Path | None:
    """Asks where to save a file, suggesting `name`. Returns `None` if the user cancels.

    `kinds` has a description for each extension on offer. The first is the default.
    """
    dialog = _make_dialog(parent, title)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    filters = {f"{description} (*.{suffix})": suffix for suffix, description in kinds.items()}
    dialog.setNameFilters(list(filters))
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    dialog.selectFile(name)
    return next(iter(_run_dialog(dialog)), None)


def ask_for_folder(parent: QWidget, title: str) -> Path | None:
    """Asks for a folder to save files in. Returns `None` if the user cancels."""
    dialog = _make_dialog(parent, title)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    return next(iter(_run_dialog(dialog)), None)


def describe_place(path: Path) -> str:
    """Returns a file's name and its folder's, for a remark on where it was saved."""
    return f"{path.name} in {path.parent.name or path.parent}"


def _make_dialog(parent: QWidget, title: str) -> QFileDialog:
    """Returns a file dialog that starts in the folder that was last used."""
    return QFileDialog(parent, title, str(QSettings().value("folder", str(Path.home()))))


def _run_dialog(dialog: QFileDialog) -> list[Path]:
    """Shows the dialog, remembers the folder, and returns the chosen files."""
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        return []
    paths = [Path(name) for name in dialog.selectedFiles()]
    QSettings().setValue("folder", str(paths[0] if paths[0].is_dir() else paths[0].parent))
    return paths

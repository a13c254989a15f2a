"""What every part of the window builds on: actions, widgets, dialogs, documents and storage."""

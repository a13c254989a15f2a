"""The dialogs that several features use: files, forms, messages, photos, print preview and progress."""

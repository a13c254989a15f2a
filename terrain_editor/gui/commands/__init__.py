"""What the actions in the menus and toolbars do."""

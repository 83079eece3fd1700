"""The window's commands, and the menus and buttons that are made from them."""

"""The dialogs and Help. All but `base` and `queue` are imported when they are first opened."""

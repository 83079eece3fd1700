"""The running game without a screen. A front end reaches it through `session.Session` alone."""

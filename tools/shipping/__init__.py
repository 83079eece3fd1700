"""Build Towers.exe, and try each form of Towers as a player would get it."""

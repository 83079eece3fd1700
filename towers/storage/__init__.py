"""Everything that Towers reads from and writes to disk."""

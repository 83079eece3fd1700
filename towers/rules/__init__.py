"""Cards, deals, the board and a game's history. Nothing here does any I/O."""

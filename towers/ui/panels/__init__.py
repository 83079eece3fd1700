"""What stands on the felt for a while: the summary of a win, or the bar of a mode."""

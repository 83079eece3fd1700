"""The running program without a screen: commands, scoring, the Coach and its worker."""

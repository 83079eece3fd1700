"""Learn: lessons, puzzles, practice on the player's own mistakes, and their weak point.

The first three each make a `Task` for the mode in `modes/task.py`. `teacher` has their commands.
"""

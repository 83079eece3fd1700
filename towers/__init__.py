"""Towers: Seahaven Towers solitaire with an exact solver."""

__version__ = "1.0.0"

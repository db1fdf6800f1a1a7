"""Dwarves, Hats and Extrasensory Abilities.

Name points one at a time, learn each one's colour, and end with a line that separates the black
points from the white.
"""

from presolved._native import play

__all__ = ["play"]

"""Changing a maze in place, and repairing what follows from it."""

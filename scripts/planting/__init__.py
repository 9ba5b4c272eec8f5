"""Measures the checker's recall by planting mistakes in real code."""


class PlantingError(Exception):
    """The measurement cannot be made; the message says why."""

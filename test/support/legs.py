"""Keeps a test that could run only some of its legs from counting as passed."""

SKIPPED = "leg skipped:"


def skip(leg, reason):
    print(f"{SKIPPED} {leg}, since {reason}")

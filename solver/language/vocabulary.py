"""What a word model counts as a word."""

from enum import IntEnum

LONGEST_WORD = 24

WORD_BITS = 20
"""A word's number fits in this many bits, so that three fit in one key."""

STEPS_PER_NAT = 4
"""Word costs are stored as bytes in steps of a quarter nat, which loses nothing measurable."""


class Mark(IntEnum):
    """Tokens that are not words. They take the first word numbers."""

    NONE = 0
    UNKNOWN = 1
    STOP = 2
    COMMA = 3
    NUMBER = 4
    APOSTROPHE = 5
    """Joins the halves of a word that is too rare to be listed whole, as in Cobb's."""
    BY = 6
    """The dash before an attribution."""


MARKS = tuple(f"<{mark.name.lower()}>" for mark in Mark)

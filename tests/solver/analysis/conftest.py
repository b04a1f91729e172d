import string

import pytest

PROSE = """
The harbour master kept a ledger of every boat that came in before dawn, and for many years nobody
thought to read it. When the old man retired, his niece found the book under a pile of charts and
saw that the entries for each winter were written in a different hand. She took it home, made a pot
of coffee, and began to count the letters. By midnight she knew that the crates marked as salted
fish had held nothing of the kind, and that half of the respectable families in the town had paid
for their houses with brandy and French silk. She wondered for a while whether to tell anyone. Then
she put the ledger back where she had found it, locked the office, and walked along the quay in the
rain, nodding politely to the mayor as he passed.
"""


@pytest.fixture
def prose():
    return "".join(filter(str.isalpha, PROSE.upper()))


@pytest.fixture
def shares(prose):
    return [(prose.count(letter) + 0.5) / (len(prose) + 13) for letter in string.ascii_uppercase]

import string

import pytest


@pytest.fixture
def prose(story):
    return "".join(filter(str.isalpha, story))


@pytest.fixture
def shares(prose):
    return [(prose.count(letter) + 0.5) / (len(prose) + 13) for letter in string.ascii_uppercase]

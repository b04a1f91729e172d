import json
import shutil

import numba
import numpy as np
import pytest

from unriddle.solver.api import ModelError, Settings, solve
from unriddle.solver.language import catalog, letters, store, words
from unriddle.solver.language.letters import ORDER, text_cost
from unriddle.solver.language.model import load_language
from unriddle.solver.language.vocabulary import MARKS


@pytest.mark.parametrize("spaced", [False, True])
@pytest.mark.parametrize("context", ["A", "THERE", "QZXJQ", "ANDTHENTHEOLDM"])
def test_the_next_letters_chances_add_up(english, spaced, context):
    model, before = english.letters(spaced), english.alphabet.encode(context)
    texts = (np.array([*before, letter], np.uint8) for letter in range(27))
    so_far = text_cost(model, np.array(before, np.uint8), ORDER)
    chances = np.exp([so_far - text_cost(model, text, ORDER) for text in texts])
    assert chances.sum() == pytest.approx(1, abs=2 * letters.NATS)


def test_the_next_words_chances_add_up():
    language = load_language(catalog.find("it"), False)
    model, listed = language.words(), list(language.common_words())

    @numba.njit
    def total(model, first, second):
        context = words.follow(model, words.follow(model, 0, first)[1], second)[1]
        found = 0.0
        for word in range(1, len(model.frequency)):
            found += np.exp(-words.follow(model, context, word)[0])
        return found

    for pair in ("CHE", "NON"), ("MARE", "DI"):
        numbers = (len(MARKS) + listed.index(word) for word in pair)
        assert total(model, *numbers) == pytest.approx(1, abs=0.15)


def test_every_bundled_language_is_listed_with_its_own_letters():
    found = catalog.languages()
    assert sorted(found) == ["de", "en", "es", "fr", "it", "la", "nl", "pt", "sv"]
    assert found["es"].alphabet.fold("añó") == "AÑO"
    assert found["sv"].alphabet.fold("åäöé") == "ÅÄÖE"
    assert found["de"].alphabet.fold("größe") == "GROSSE"


def flip_a_byte(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


def make_newer(path):
    path.write_text(json.dumps({**json.loads(path.read_bytes()), "format": 99}))


@pytest.mark.parametrize(
    ("file", "spoil", "cause"),
    [
        ("words.npz", lambda path: path.unlink(), "words.npz is missing; train"),
        ("spaced.npz", lambda path: path.write_bytes(b"PK"), "spaced.npz is damaged"),
        ("spaced.npz", flip_a_byte, "spaced.npz is damaged"),
        ("language.json", flip_a_byte, "language.json is damaged"),
        ("language.json", make_newer, "from a newer Unriddle"),
    ],
)
def test_a_spoilt_model_is_named(make, story, monkeypatch, tmp_path, file, spoil, cause):
    monkeypatch.setenv("UNRIDDLE_CACHE", str(tmp_path))
    folder = shutil.copytree(catalog.BUNDLED / "la", catalog.user_models() / "mine")
    spoil(folder / file)
    with pytest.raises(ModelError, match=cause):
        solve(make(story[:50]).puzzle, Settings("mine"))


def test_a_table_is_expanded_once_and_again_if_its_copy_is_cut_short(monkeypatch, tmp_path):
    monkeypatch.setenv("UNRIDDLE_CACHE", str(tmp_path))
    calls = []

    def table():
        found = store.expanded("t", "1", lambda: calls.append(1) or {"a": np.arange(1000)})
        return found["a"].tolist()

    assert table() == table() == list(range(1000))
    assert len(calls) == 1
    next(tmp_path.rglob("a.npy")).write_bytes(b"")
    assert table() == list(range(1000))
    assert len(calls) == 2


def test_the_cache_is_bounded(monkeypatch, tmp_path):
    monkeypatch.setenv("UNRIDDLE_CACHE", str(tmp_path))
    monkeypatch.setattr(store, "CACHE_LIMIT", 25_000)
    for name in "abcde":
        store.expanded(name, "1", lambda: {"a": np.zeros(10_000, np.uint8)})
    assert len(list(tmp_path.glob("tables-*"))) == 2

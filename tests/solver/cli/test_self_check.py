import sys

import pytest

from unriddle.solver.cli import self_check
from unriddle.solver.language import catalog


@pytest.fixture
def samples(monkeypatch):
    few = {"en": self_check.SAMPLES["en"]}
    monkeypatch.setattr(self_check, "SAMPLES", few)
    return few


def test_has_a_sample_of_every_bundled_language():
    bundled = {folder.name for folder in catalog.BUNDLED.iterdir() if folder.is_dir()}
    assert set(self_check.SAMPLES) == bundled


def test_passes_when_the_samples_are_read(cli, samples):
    ran = cli("self-check", "--no-window")
    assert ran.status == 0
    assert ran.out.startswith("English: 100%")


def test_fails_when_a_sample_is_misread(cli, samples, monkeypatch):
    monkeypatch.setattr(self_check, "LEAST_RIGHT", 1.01)
    ran = cli("self-check", "--no-window")
    assert ran.status == 1
    assert ran.out.endswith("The self-check failed.\n")


def test_fails_when_a_model_is_missing(cli, samples, monkeypatch, tmp_path):
    monkeypatch.setattr(catalog, "BUNDLED", tmp_path)
    ran = cli("self-check", "--no-window")
    assert ran.status == 1
    assert "language.json" in ran.err


def test_says_why_the_window_failed(cli, samples, monkeypatch):
    broken = [sys.executable, "-c", "raise SystemExit('no screen')"]
    monkeypatch.setattr(self_check, "python_command", lambda _: broken)
    ran = cli("self-check")
    assert ran.status == 1
    assert "The window did not work: no screen" in ran.err

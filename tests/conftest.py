import os

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """Keeps every test away from the user's own models and recovered work."""
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("UNRIDDLE_DATA", str(folder))
    return folder

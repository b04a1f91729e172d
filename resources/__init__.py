"""Models, examples and icons that ship with Unriddle."""

from pathlib import Path

FOLDER = Path(__file__).parent

"""The window. It draws and edits, and holds no cryptanalysis."""

import os

# PySide makes its types on first use, and crashes if the worker's import of pyqtgraph is halfway
# through making one that the window needs.
os.environ["PYSIDE6_OPTION_LAZY"] = "0"

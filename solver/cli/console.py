"""The terminal: messages, progress bars and Ctrl-C."""

import json
import signal
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from types import FrameType

INTERRUPTED = 130

BAR_DELAY = 0.3
"""Seconds before a bar appears, so that quick jobs do not flicker."""

LINE_BREAKERS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
"""JSON allows these in a string, but some readers of lines would split it there."""


def tell(sentence: str) -> None:
    """Says something that is no part of the output."""
    print(sentence, file=sys.stderr, flush=True)


def print_json(record: Mapping[str, object]) -> None:
    line = json.dumps(record, ensure_ascii=False)
    print(line.translate(LINE_BREAKERS), flush=True)


class ProgressBar:
    """A bar on standard error if that is a terminal. With no total it shows the time alone."""

    def __init__(self, total: float | None) -> None:
        self._lock = threading.Lock()
        self._bar = None
        if sys.stderr.isatty():
            from tqdm import tqdm

            layout = "{percentage:3.0f}%|{bar:20}| " * bool(total) + "{elapsed} {desc}"
            self._bar = tqdm(
                total=total, bar_format=layout, leave=False, delay=BAR_DELAY, miniters=0
            )

    @property
    def visible(self) -> bool:
        return self._bar is not None

    def show(self, done: float, caption: str) -> None:
        """Any thread may call this."""
        if self._bar is not None:
            with self._lock:
                self._bar.set_description_str(caption, refresh=False)
                self._bar.update(min(done, self._bar.total or done) - self._bar.n)

    def clear(self) -> None:
        """Frees the line for other output, until the next `show`."""
        if self._bar is not None:
            self._bar.clear()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


@contextmanager
def stop_on_interrupt() -> Iterator[threading.Event]:
    """An event that the first Ctrl-C sets. A second ends the process."""
    stop = threading.Event()

    def interrupted(_signal: int, _frame: FrameType | None) -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        stop.set()

    previous = signal.signal(signal.SIGINT, interrupted)
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, previous)

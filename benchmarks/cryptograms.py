"""One-to-one ciphers: the suites, and accuracy against length."""

import numpy as np
from bench import HEADS, Bench, Row, at_least, at_most, number, ratio, show
from programs import UNRIDDLE
from scoring import Trial
from texts import Passages

from unriddle.solver.encipher import Spaces

TARGETS = {
    "aristocrats": {"exact": 0.985, "confident": 0.95, "median_s": 0.05, "p95_s": 0.5},
    "quotes": {"exact": 0.96, "letters": 0.998, "median_s": 0.05},
    "short-quotes": {"exact": 0.88, "top5": 0.97, "median_s": 0.1},
    "misspelled": {"letters": 0.97, "median_s": 0.25},
    "patristocrats": {"exact": 0.96, "break_f1": 0.97, "median_s": 0.2},
    "short-patristocrats": {"exact": 0.75, "median_s": 0.5},
}
"""The first figure of each suite is the one that the peer is measured by."""
CONFIDENT_RIGHT, MEGABYTES = 0.97, 1000
RECORDED = {
    "aristocrats": (0.795, 200),
    "quotes": (0.56, 100),
    "short-quotes": (0.08, 100),
    "misspelled": (0.878, 36),
    "patristocrats": (0.79, 77),
    "short-patristocrats": (0.35, 100),
}
"""AZdecrypt's figure, and on how many of the first puzzles."""
PEERS_CAP, PEERS_PUZZLES = 0.45, 50

LENGTHS = 20, 30, 45, 65, 100, 150, 220
EACH_LENGTH = 25


def suites(bench: Bench) -> None:
    rows: list[Row] = []
    peak = 0.0
    for suite, targets in TARGETS.items():
        marks = UNRIDDLE.solve(bench.suite(suite), cap=bench.cap())
        test, peak = f"{suite} ({len(marks.trials):,})", max(peak, marks.megabytes)
        for name, bound in {**targets, "confident_right": CONFIDENT_RIGHT}.items():
            judge = at_most if name.endswith("_s") else at_least
            rows.append([test, name, *judge(getattr(marks, name), bound)])

        compared, (theirs, count) = next(iter(targets)), RECORDED[suite]
        shared = marks.first(PEERS_PUZZLES if bench.peer else count)
        if bench.peer:
            theirs = getattr(bench.peer.solve(shared.trials, cap=bench.cap(PEERS_CAP)), compared)
        ours, name = getattr(shared, compared), f"{compared}, first {len(shared.trials)}"
        rows.append([test, name, number(ours), "", number(theirs), ratio(ours, theirs)])
    rows.append(["all", "peak memory", *at_most(peak, MEGABYTES, "MB")])
    show("Suites", [*HEADS, *bench.peer_heads], rows)


def by_length(bench: Bench) -> None:
    passages, each = Passages(bench.corpus), bench.size(EACH_LENGTH)
    texts = [passages.passage(length) for length in LENGTHS for _ in range(each)]
    curves = {}
    for title, spaces in ("with word breaks", Spaces.KEPT), ("without word breaks", Spaces.DROPPED):
        trials = [Trial.of(passages.encipher(text, spaces=spaces)) for text in texts]
        curves[title, UNRIDDLE.name] = UNRIDDLE.solve(trials, cap=bench.cap())
        curves[title, "QUIPSTER"] = UNRIDDLE.solve(trials, "--method", "quipster")
    titles = list(dict.fromkeys(title for title, _ in curves))
    if bench.peer:  # It makes no use of word breaks, so one run serves both panels.
        theirs = bench.peer.solve(trials, cap=bench.cap(PEERS_CAP))
        curves |= {(title, bench.peer.name): theirs for title in titles}
    means = {key: np.mean(marks.shares.reshape(-1, each), axis=1) for key, marks in curves.items()}

    rows = [
        [title, name, *map("{:.2f}".format, right)]
        for panel in titles
        for (title, name), right in means.items()
        if title == panel
    ]
    show(f"Letters right by length, {each} puzzles each", ["", "", *map(str, LENGTHS)], rows)
    with bench.plot("accuracy-length.png", "Letters right against length", 2) as panels:
        for (title, name), right in means.items():
            panels[titles.index(title)].semilogx(LENGTHS, right, label=name)
        for axes, title in zip(panels, titles, strict=True):
            axes.set(title=title, xlabel="letters in the puzzle", ylim=(0, 1.03))
            axes.set_xticks(LENGTHS, map(str, LENGTHS))
            axes.minorticks_off()
        panels[0].set(ylabel="mean share of letters right")
        panels[0].legend(loc="lower right")

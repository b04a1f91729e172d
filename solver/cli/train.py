"""`unriddle train`: builds a language from the user's own text."""

from argparse import Namespace
from contextlib import closing

from unriddle.solver.cli.console import INTERRUPTED, ProgressBar, stop_on_interrupt, tell
from unriddle.solver.language.catalog import find
from unriddle.solver.language.training import train


def run(arguments: Namespace) -> int:
    with stop_on_interrupt() as stop, closing(ProgressBar(1.0)) as bar:
        warnings = train(
            arguments.files,
            arguments.code,
            arguments.name or arguments.code,
            letters=arguments.letters,
            progress=bar.show,
            stop=stop,
        )
    if warnings is None:
        tell("Training was stopped, and nothing was changed.")
        return INTERRUPTED
    for warning in warnings:
        tell(warning)
    language = find(arguments.code)
    print(f"Trained {language.name}, with the letters {language.alphabet.letters}.")
    print(f"It is in {language.folder}; use it with --language {language.code}.")
    return 0

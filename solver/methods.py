"""The table of search methods. It imports none of them, so that listing them is instant."""

from dataclasses import dataclass

from unriddle.solver.settings import AUTO, OptionValue


@dataclass(frozen=True)
class Option:
    """A setting of one method. The command line and the window build their controls from it."""

    name: str
    default: OptionValue
    help: str
    choices: tuple[str, ...] = ()
    minimum: int = 1
    maximum: int = 10**9


@dataclass(frozen=True)
class Method:
    title: str
    module: str
    """The module of `unriddle.solver.search` whose `search(run)` is the method."""
    options: tuple[Option, ...] = ()
    capped: bool = True
    """Whether the default time cap applies; otherwise the method runs to its end."""


METHODS = {
    AUTO: Method("Automatic", "automatic"),
    "homophonic": Method("Homophonic annealer", "homophonic"),
    "anneal": Method("One-to-one annealer", "swaps"),
    "patterns": Method("Word patterns", "patterns"),
}

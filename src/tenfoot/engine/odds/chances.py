"""The chance of each outcome, summed from the plays that have ended."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from tenfoot.dice.sources import Question
from tenfoot.errors import Refused


class Chances(NamedTuple):
    chances: dict[str, Fraction]
    """Each outcome that can happen."""
    questions: tuple[Question, ...]
    """What was asked on the way, and answered yes."""
    samples: int = 0
    """How many plays the chances come from. 0 if they are exact."""
    cut_short: bool = False
    """Whether time ran out, so that a quicker machine would have given other figures."""


class Ending(NamedTuple):
    seen: frozenset[str]
    refusal: Refused | None


def chances_of(endings: Mapping[Ending, Fraction | int]) -> dict[str, Fraction]:
    """From the weight of each ending. Raises the refusal of a line that is refused whatever is rolled."""
    refusals = [ending.refusal for ending in endings if ending.refusal]
    if len(refusals) == len(endings):
        raise refusals[0]
    weights: dict[str, Fraction | int] = defaultdict(int)
    for (seen, _), weight in endings.items():
        # Flight ends the encounter before it is known whether they follow.
        for name in seen - {"escaped"} if "pursued" in seen else seen:
            weights[name] += weight
    whole = sum(endings.values())
    return {name: Fraction(weight, whole) for name, weight in weights.items()}

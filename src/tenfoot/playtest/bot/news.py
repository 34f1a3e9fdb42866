"""What the simulated party is told of events: the facts that players are told, with no words."""

from collections.abc import Iterable
from typing import Literal

from tenfoot.knowledge.events import DISCLOSURES, Test, audience
from tenfoot.knowledge.facts import Facts, FactsOf
from tenfoot.model.events import Event
from tenfoot.model.viewer import PLAYERS

_UNHEEDED = ("roll", "searched", "nothing_found", "missed")
"""The commonest events that the party has no use for."""

TOLD: dict[type[Event], tuple[str, Test | Literal[True], FactsOf]] = {
    kind: (tag, is_told, DISCLOSURES[kind].facts)
    for kind, is_told in audience(PLAYERS).items()
    if is_told is not False and (tag := str(kind.__struct_config__.tag)) not in _UNHEEDED
}
"""For each kind of event: its tag, whether players are told of it, and what they then learn."""


def facts_in(events: Iterable[Event], wanted: str) -> list[Facts]:
    """Of each event with this tag that players are told of."""
    found = []
    for event in events:
        if type(event) in TOLD:
            tag, is_told, facts_of = TOLD[type(event)]
            if tag == wanted and (is_told is True or is_told(event)):
                found.append(facts_of(event))
    return found

"""Every sentence of the log. Each is made from an entry's facts alone, and no code reads one back."""

from tenfoot.knowledge.facts import Facts
from tenfoot.views.wording import clock, encounters, notices, party, places, table
from tenfoot.views.wording.templates import Wording, worded

WORDING: dict[str, Wording] = {
    **table.WORDING, **clock.WORDING, **party.WORDING, **places.WORDING, **encounters.WORDING, **notices.WORDING,
}  # fmt: skip
"""By the event's tag."""


def sentence_for(tag: str, facts: Facts) -> str:
    stored: str | None = facts.get("sentence")
    return worded(WORDING[tag], facts) if stored is None else stored

"""Every sentence of the log. Each is made from an entry's facts alone, and no code reads one back."""

from tenfoot.knowledge.facts import Facts
from tenfoot.views.wording import advancement, clock, encounters, notices, own_rules, party, places, sites, table, town
from tenfoot.views.wording.advice import ADVICE
from tenfoot.views.wording.templates import Wording, joined, worded

WORDING: dict[str, Wording] = {
    **table.WORDING, **clock.WORDING, **party.WORDING, **places.WORDING, **encounters.WORDING, **notices.WORDING,
    **town.WORDING, **advancement.WORDING, **sites.WORDING, **own_rules.WORDING,
}  # fmt: skip
"""By the event's tag."""


def sentence_for(tag: str, facts: Facts) -> str:
    stored: str | None = facts.get("sentence")
    return worded(WORDING[tag], facts) if stored is None else stored


def sentence_with_advice(tag: str, facts: Facts) -> str:
    """A sentence that format 1 stored has any advice in it already."""
    advice = worded(ADVICE[tag], facts) if tag in ADVICE and "sentence" not in facts else ""
    return joined(sentence_for(tag, facts), advice)

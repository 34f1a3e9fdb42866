"""The actions worth a button just now, each with its cost and its roll. Any other line can still be typed."""

from tenfoot.procedures.core.situation import Situation
from tenfoot.views.offers import encounters, exits, party, questions, room
from tenfoot.views.offers.dry_run import would_begin
from tenfoot.views.offers.offer import Offer
from tenfoot.views.view import View

__all__ = ["Offer", "offers_of"]


def offers_of(now: Situation, view: View) -> list[Offer]:
    if now.state.table.pending:
        return list(questions.answers(now))
    return [offer for offer in (*questions.newcomer(now), *_candidates(now, view)) if would_begin(now, offer.order)]


def _candidates(now: Situation, view: View) -> list[Offer]:
    state = now.state
    if state.party.over:
        return []
    if state.encounter:
        return [*encounters.in_encounter(now, state.encounter), *party.lights(now, view), *party.spells(now)]
    if state.party.outside:
        return list(party.outside(now))
    return [
        *party.passing_time(now), *party.burdens(now), *encounters.at_signs(now), *room.leads(now),
        *room.searches(now), *exits.ways_on(now), *room.things(now), *room.features(now), *room.traps(now),
        *room.walls(now), *party.lights(now, view), *party.conduct(now), *party.spells(now), *encounters.called(now),
    ]  # fmt: skip

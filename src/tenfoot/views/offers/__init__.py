"""The actions worth a button just now, each with its cost and its roll. Any other line can still be typed."""

from tenfoot.engine.game import Game
from tenfoot.views.offers import encounters, exits, party, questions, room
from tenfoot.views.offers.dry_run import would_begin
from tenfoot.views.offers.offer import Offer, Situation
from tenfoot.views.view import View

__all__ = ["Offer", "offers_of"]


def offers_of(game: Game, view: View, *, referee: bool) -> list[Offer]:
    now = Situation(game.state, game.atlas, game.rules, view, referee)
    if pending := game.state.table.pending:
        return list(questions.answers(now, pending.question))
    return [offer for offer in (*questions.newcomer(now), *_candidates(now)) if would_begin(now, offer.line)]


def _candidates(now: Situation) -> list[Offer]:
    state = now.state
    if state.party.over:
        return []
    if state.encounter:
        return [*encounters.in_encounter(now, state.encounter), *party.lights(now), *party.spells(now)]
    if state.party.outside:
        return list(party.outside(now))
    parts = (
        party.passing_time, party.burdens, encounters.at_signs, room.leads, room.searches, exits.ways_on, room.things,
        room.traps, room.walls, party.lights, party.conduct, party.spells, encounters.called,
    )  # fmt: skip
    return [offer for part in parts for offer in part(now)]

"""The actions worth a button just now, each with its cost and its roll. Any other line can still be typed."""

from tenfoot.engine.game import Game
from tenfoot.views.offers import exits, meetings, party, room
from tenfoot.views.offers.offer import Offer, Scene
from tenfoot.views.view import View

__all__ = ["Offer", "offers_of"]


def offers_of(game: Game, view: View, *, referee: bool) -> list[Offer]:
    state, scene = game.state, Scene(game.state, game.atlas, game.rules, view, referee)
    if state.pending or state.over:
        return []
    if state.encounter:
        return [*meetings.in_encounter(scene, state.encounter), *party.lights(scene), *party.spells(scene)]
    if state.outside:
        return list(party.outside(scene))
    parts = (
        party.passing_time, meetings.at_signs, room.searches, exits.ways_on, room.things, room.traps, room.walls,
        party.lights, party.conduct, party.spells, meetings.called,
    )  # fmt: skip
    return [offer for part in parts for offer in part(scene)]

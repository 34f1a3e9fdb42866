"""What happens at each moment, in order. The order is fixed here: nothing subscribes to a moment from elsewhere."""

from collections.abc import Callable
from typing import Any

from tenfoot.model.atlas import Content
from tenfoot.procedures.advancement import awards, monsters, ticks
from tenfoot.procedures.core import moments as m
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.situation import Rules
from tenfoot.procedures.doors import opening
from tenfoot.procedures.effects import on_magic, powers, triggers
from tenfoot.procedures.encounters import factions, occupants, signs
from tenfoot.procedures.movement import arrival, paces, rates
from tenfoot.procedures.own_rules.triggers import fire_triggers
from tenfoot.procedures.party import loyalty
from tenfoot.procedures.schedules import base as schedule
from tenfoot.procedures.search import base as search
from tenfoot.procedures.search import hidden
from tenfoot.procedures.senses import cues, noise
from tenfoot.procedures.sites import proposals
from tenfoot.procedures.time import clock, light, rest
from tenfoot.procedures.town import haul
from tenfoot.procedures.traps import firing

Response = Callable[[Context, Any], bool | None]
"""Does one part at a moment, and may say that the party is halted."""

MOMENTS: dict[type[m.Moment], tuple[Response, ...]] = {
    m.Arriving: (
        signs.lapse,
        arrival.cross_hazard,
        hidden.see_open_doors,
        on_magic.show_traps,
        paces.on_arriving,
        cues.on_arriving,
        cues.feel_air,
        search.on_arriving,
        occupants.meet,
        triggers.fire_features,
        fire_triggers,
        schedule.on_arriving,
    ),
    m.Crossing: (firing.on_crossing, triggers.fire_features),
    m.Leaving: (triggers.fire_features, opening.swing_shut),
    m.OpeningThing: (firing.on_opening, triggers.fire_features),
    m.LightComing: (arrival.see_room, fire_triggers),
    m.DarkFalling: (fire_triggers,),
    m.Doing: (fire_triggers,),
    m.Falling: (fire_triggers,),
    m.DayEnding: (fire_triggers,),
    m.RestFinishing: (fire_triggers,),
    m.Using: (triggers.fire_features,),
    m.Examining: (triggers.fire_features,),
    m.SearchingThing: (triggers.fire_features,),
    m.Passing: (triggers.fire_features,),
    m.Noise: (
        noise.alert_neighbours,
        occupants.wake_at_noise,
        triggers.fire_features,
        fire_triggers,
        schedule.on_noise,
    ),
    m.TurnClosing: (
        light.burn,
        clock.run_down,
        rest.tick,
        triggers.fire_features,
        cues.overhear,
        signs.lapse,
        fire_triggers,
        schedule.on_closing,
        rates.on_closing,
        rest.finish_meals,
    ),
    m.EncounterStarting: (powers.on_starting, triggers.fire_features, rest.disturb, fire_triggers),
    m.Joining: (powers.on_joining,),
    m.RoundStarting: (powers.on_round, fire_triggers),
    m.Hitting: (powers.on_hitting,),
    m.FoeHarmed: (powers.on_harm,),
    m.RoundEnding: (loyalty.on_round_ending,),
    m.EncounterEnding: (
        monsters.tally,
        rest.resume_meals,
        schedule.on_encounter_ending,
        factions.remember,
        powers.on_ending,
        triggers.fire_features,
        fire_triggers,
    ),
    m.ComingOut: (
        awards.on_coming_out,
        loyalty.after_expedition,
        fire_triggers,
    ),
    m.TimePassedOutside: (ticks.on_time_outside, proposals.on_time_passed),
    m.GoingIn: (haul.note_brought_in, awards.on_going_in),
    m.GoneIn: (light.notice_dark, fire_triggers),
}

_ONLY_UNDER: dict[Response, Callable[[Rules], object]] = {
    cues.overhear: lambda rules: rules.cues.sound,
    fire_triggers: lambda rules: rules.triggers,
    monsters.tally: lambda rules: rules.experience.gives_xp(rules.sheet),
    noise.alert_neighbours: lambda rules: rules.meeting.noise_alerts,
    opening.swing_shut: lambda rules: rules.doors.swing_shut,
    paces.on_arriving: lambda rules: rules.movement.paces,
    rates.on_closing: lambda rules: rules.movement.paces,
}
"""What some responses need of the rules. Other rules leave them out, and a turn is the quicker for it."""

_ONLY_WITH: dict[Response, Content] = {
    arrival.cross_hazard: "hazard",
    cues.feel_air: "draughts",
    firing.on_crossing: "traps",
    firing.on_opening: "traps",
    hidden.see_open_doors: "secret ways",
    occupants.meet: "occupants",
    occupants.wake_at_noise: "occupants",
    triggers.fire_features: "triggers",
}
"""What some responses need of the party's room. Most rooms have none of it."""

Responses = dict[type[m.Moment], tuple[Response, ...]]


class MomentsUnder(dict[frozenset[Content], Responses]):
    """The responses that one ruleset has a use for, by the contents of a room."""

    def __init__(self, rules: Rules) -> None:
        self._unused = {response for response, need in _ONLY_UNDER.items() if not need(rules)}

    def __missing__(self, contents: frozenset[Content]) -> Responses:
        unused = self._unused.union(response for response, need in _ONLY_WITH.items() if need not in contents)
        self[contents] = {
            moment: tuple(one for one in responses if one not in unused) for moment, responses in MOMENTS.items()
        }
        return self[contents]

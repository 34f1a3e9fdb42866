"""Features, and the effects of things and doors: all that waits in a room for a moment."""

from collections.abc import Sequence
from typing import NamedTuple

from tenfoot.model.atlas import Atlas
from tenfoot.model.causes import Cause
from tenfoot.model.dungeon import Feature, Item, Passage
from tenfoot.model.effects import Trigger
from tenfoot.model.marks import Mark, is_overland
from tenfoot.model.state import State
from tenfoot.procedures.core import moments as m
from tenfoot.procedures.core.context import Context, Origin, RollReason
from tenfoot.words import definite

_FIRED = Mark("feature", known_to="referee")
_NAMES: dict[type[m.Moment], str] = {
    m.Arriving: "arrive", m.Crossing: "cross", m.Leaving: "leave", m.OpeningThing: "open", m.Using: "use",
    m.Examining: "examine", m.SearchingThing: "search", m.Passing: "pass", m.Noise: "noise", m.TurnClosing: "turn",
    m.EncounterStarting: "encounter", m.EncounterEnding: "encounter end",
}  # fmt: skip
"""What a file calls each moment."""


class _Waiting(NamedTuple):
    key: str
    name: str
    trigger: Feature | Item | Passage


def fire_features(ctx: Context, moment: m.Moment) -> bool:
    """Those of the party's room that wait for this moment. Says whether they halt the party."""
    site = ctx.state.site
    if not (site.room in ctx.atlas.rooms_with_triggers or site.rooms or site.passages):
        return False
    state = ctx.state
    waiting = ctx.atlas.cached(_waiting_in, state, site.room, _NAMES[type(moment)])
    if not waiting or is_overland(state) or (isinstance(moment, m.EncounterEnding) and moment.outcome == "cancelled"):
        return False
    met, able = state.encounter, len(state.party.able())
    actor = moment.who.who if isinstance(moment, m.Handling) else None
    for one in waiting:
        if _awaits(one, moment) and fires(ctx, one.trigger, _FIRED, one.key):
            ctx.apply_effects(one.trigger.effects, Origin(Cause("feature", definite(one.name)), actor))
    return bool(ctx.moving_to) or state.encounter is not met or len(state.party.able()) < able


def _waiting_in(atlas: Atlas, state: State, room_id: str, on: str) -> Sequence[_Waiting]:
    room = atlas.room(state, room_id)
    waiting = [_Waiting(way.id, way.name or way.kind, way) for way in atlas.ways_out(state, room_id) if way.effects]
    waiting += [_Waiting(key, item.name, item) for key, item in atlas.items_ever(state, room) if item.effects]
    waiting += [_Waiting(key, feature.name, feature) for key, feature in atlas.features(room).items()]
    return [one for one in waiting if one.trigger.on == on]


def _awaits(one: _Waiting, moment: m.Moment) -> bool:
    trigger = one.trigger
    if not isinstance(moment, m.Handling):
        return True
    if isinstance(trigger, Feature) and not trigger.is_handled:
        return not trigger.of or trigger.of.lower() in map(str.lower, moment.names)
    return moment.key == one.key


def fires(ctx: Context, trigger: Trigger, fired: Mark, *about: object) -> bool:
    """Whether a trigger whose moment has come goes off. `fired` remembers those that do so only once."""
    if not ctx.state.party.anyone_alive() or (trigger.once and ctx.marked(fired, *about)):
        return False
    reason = RollReason("trigger", "effects", secret=True, subject=fired.key(ctx.state, about))
    if trigger.chance < 6 and not ctx.under("d6", trigger.chance, reason):
        return False
    if trigger.once:
        ctx.mark(fired, *about)
    return True

"""How the party goes: at one of the usual paces or one of the rules' own, and with or without stealth."""

from typing import Annotated, get_args

from tenfoot.errors import Refused
from tenfoot.model.events.notices.exploring import TrapsFoundIfThere, TrapsSprungIfThere
from tenfoot.model.events.places import PaceSet, StealthSet
from tenfoot.model.fields import Amount, Turns, about
from tenfoot.model.orders import Douse, SetPace, SetStealth
from tenfoot.model.state import Pace
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.moments import Arriving
from tenfoot.procedures.core.settings import Settings
from tenfoot.procedures.search.hidden import findable, reveal
from tenfoot.words import count, find, indefinite, listing, require

_USUAL: dict[str, Pace] = {pace: pace for pace in get_args(Pace)}
_USUAL |= {"fast": "rushing", "running": "rushing", "exploring": "normal", "slow": "careful"}


class OwnPace(Settings, frozen=True):
    counts_as: Annotated[Pace, about("The usual pace that it counts as. Running uses the one that is rushing.")] = (
        "normal"
    )
    feet: Annotated[Amount, about("Feet a turn, where the game counts them. 0 is the usual rate.")] = 0
    rooms: Annotated[Turns, about("Rooms a turn, where the game counts those. 0 is as usual.")] = 0
    acts: Annotated[bool, about("Whether the party can act in the same turn as a move that leaves some of it.")] = False
    maps: Annotated[bool, about("Whether the party maps as it goes.")] = True
    loud: Annotated[bool, about("Whether it is loud.")] = False
    finds_traps: Annotated[bool, about("Whether the party finds every trap that it could see, with no search.")] = False
    springs_traps: Annotated[bool, about("Whether the party springs every trap that it crosses.")] = False
    surprised: Annotated[bool, about("Whether the party is always surprised.")] = False

    def __str__(self) -> str:
        parts = [f"covers {self.feet:,} feet a turn"] if self.feet else []
        parts += [f"covers {count(self.rooms, 'room')} a turn"] if self.rooms else []
        traits = {
            "leaves time to act": self.acts,
            "maps": self.maps,
            "makes no map": not self.maps,
            "is loud": self.loud,
            "finds traps": self.finds_traps,
            "springs every trap": self.springs_traps,
            "is always surprised": self.surprised,
        }
        return listing([*parts, *(words for words, true in traits.items() if true)])


PLAIN_PACE = OwnPace()


def pace_now(ctx: Context) -> OwnPace:
    rule = ctx.rules.movement
    return rule.pace(ctx.state, rushing=ctx.rushing) if rule.paces else PLAIN_PACE


def set_pace(ctx: Context, order: SetPace) -> None:
    paces = ctx.rules.movement.paces
    own = find(order.pace, {name: name for name in paces}) or ""
    if paces and not (own or find(order.pace, _USUAL)):
        require(order.pace, paces, "pace")
    pace = paces[own].counts_as if own else require(order.pace, _USUAL, "pace")
    if pace == "rushing":
        must_allow_rushing(ctx)
    ctx.emit(PaceSet(pace, own or ctx.rules.movement.counting_as(pace)))
    if not ctx.state.party.outside:
        ctx.rules.search.notice(ctx, arriving=False)
        _find_traps(ctx)


def must_allow_rushing(ctx: Context) -> None:
    if not ctx.rules.movement.can_rush:
        raise Refused(
            "These rules have no rushing. The party is quicker on ground that it knows.",
            code="not_in_rules",
            typing='Say "go".',
        )


def on_arriving(ctx: Context, moment: Arriving) -> None:
    _find_traps(ctx)
    if moment.walked and not ctx.charted and not ctx.solo:
        pace, name = pace_now(ctx), ctx.rules.movement.pace_name(ctx.state, rushing=ctx.rushing)
        if pace.finds_traps:
            ctx.hint(TrapsFoundIfThere(name), "pace", name)
        if pace.springs_traps:
            ctx.hint(TrapsSprungIfThere(name), "pace", name)


def _find_traps(ctx: Context) -> None:
    if pace_now(ctx).finds_traps and ctx.rules.light.shows(ctx.state, ctx.room):
        for thing in findable(ctx, ("trap",)):
            reveal(ctx, thing)


def set_stealth(ctx: Context, order: SetStealth) -> None:
    rule = ctx.rules.encounters
    if order.on and not rule.stealth_every:
        raise Refused("Stealth changes nothing under these rules.", code="not_in_rules")
    if order.on and not rule.can_sneak(ctx):
        classes = f", or everyone to be {indefinite(listing(rule.stealthy, 'or'))}" if rule.stealthy else ""
        raise Refused(f"Stealth needs darkness{classes}.", code="not_in_rules", remedies=[Douse()])
    ctx.emit(StealthSet(order.on))

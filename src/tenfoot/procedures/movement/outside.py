"""Setting out, leaving the dungeon, and coming back."""

from collections.abc import Iterable

from tenfoot.errors import Refused
from tenfoot.model.coins import told, worth
from tenfoot.model.dungeon import OUTSIDE
from tenfoot.model.events.clock import LightFailed, PartyLeft, PartyReturned, TimerSet
from tenfoot.model.events.party import Banked, GearChanged
from tenfoot.model.orders import Douse, Leave, Resupply, Return, SetSolo
from tenfoot.model.party import Character
from tenfoot.model.state import MINUTES_A_DAY, Timer
from tenfoot.procedures.core.context import Turn
from tenfoot.procedures.movement.arrival import enter
from tenfoot.procedures.party import roster
from tenfoot.procedures.referee.solo import set_solo
from tenfoot.procedures.time import clock, light, rest
from tenfoot.words import count, definite, listing


def set_out(turn: Turn, party: Iterable[Character], *, solo: bool) -> None:
    """Begin a crawl."""
    if solo:
        set_solo(turn, SetSolo(True))
    for character in party:
        roster.admit(turn, character)
    if hook := turn.atlas.dungeon.hook:
        (turn.announce if solo else turn.tell_referee)(hook)
    if turn.atlas.dungeon.story:
        turn.tell_referee(turn.atlas.dungeon.story)
    _go_in(turn, turn.atlas.start)


def leave(turn: Turn, order: Leave) -> None:
    if not turn.referee:
        raise Refused('The party has to walk. Say "go out".')
    if turn.state.room != turn.atlas.start and not _by_a_way_out(turn):
        turn.tell_referee('The walk out is skipped, with its turns and checks. To play it, say "undo", then "go out".')
    step_outside(turn)


def step_outside(turn: Turn) -> None:
    turn.emit(PartyLeft())
    _count_the_haul(turn)
    for flame in list(turn.state.lights):
        if flame.lit and not flame.magical:
            light.douse(turn, Douse(flame.name))
    turn.hint("return", 'To go back in, say "return", or "return after 3 days" to recover first.')


def _count_the_haul(turn: Turn) -> None:
    coins, metals = turn.state.coins_carried(), turn.state.metals
    things = [loot for loot in turn.state.loot if loot.is_treasure]
    if haul := told(coins, metals) + [definite(loot.name) for loot in things]:
        total = worth(coins, metals) + sum(loot.value for loot in things)
        price = f"{total:,} gp" if any(metals.values()) else count(total, "coin")
        in_all = f", worth {price}{' in all' * bool(haul[1:])}" if total != coins or (metals and haul[1:]) else ""
        turn.announce(f"It brings out {listing(haul)}{in_all}.")


def come_back(turn: Turn, order: Return) -> None:
    state, length = turn.state, turn.rules.turn.minutes
    minutes = order.span.in_minutes(length)
    turns = minutes // length
    clock.end_timers(turn, turns)
    for timer in list(state.timers) if turns else ():
        turn.emit(TimerSet(Timer(timer.name, timer.left - turns, timer.secret, timer.effect, timer.owner, timer.room)))
    for glow in list(state.lights):
        if glow.lit and glow.left is not None and glow.left <= turns:
            turn.emit(LightFailed(glow.name))
    in_town = minutes >= MINUTES_A_DAY
    coins = state.coins_carried()
    things = tuple(loot.name for loot in state.loot if loot.is_treasure)
    if in_town and (coins or things):
        turn.emit(Banked(coins, things, dict(state.metals)))
    rest.recover(turn, minutes)
    turn.emit(PartyReturned(minutes))
    turn.mark("returned", state.turn + 1)
    if short := _shortfall(turn):
        wants = ", ".join(f"{one.name} {count(number, gear)}" for one, gear, number in short)
        turn.tell_referee(f'Fresh supplies are on offer ({wants}). Say "resupply" to take them.')
    _go_in(turn, state.room if _by_a_way_out(turn) else turn.atlas.start)


def _by_a_way_out(turn: Turn) -> bool:
    return any(OUTSIDE in (way.start, way.end) for way in turn.atlas.passages(turn.state, turn.state.room))


def resupply(turn: Turn, order: Resupply) -> None:
    if not (turn.state.outside or turn.marked("returned") == turn.state.turn + 1):
        raise Refused('There are no supplies to be had in here. Say "leave" first.')
    short = _shortfall(turn)
    if not short:
        raise Refused("Everyone has all that they set out with.")
    for one, gear, number in short:
        turn.emit(GearChanged(one.who, gear, one.kit[gear], number))
    light.set_out(turn)


def _shortfall(turn: Turn) -> list[tuple[Character, str, int]]:
    wanted = (
        (one, gear, full - one.gear.get(gear, 0)) for one in turn.state.living() for gear, full in one.kit.items()
    )
    return [want for want in wanted if want[2] > 0]


def _go_in(turn: Turn, room: str) -> None:
    light.set_out(turn)
    exits = turn.atlas.known_exits(turn.state, room)
    enter(turn, room, next((way for way in exits if way.passage.beyond(room) == OUTSIDE), None))

"""Running away."""

from tenfoot.errors import Refused
from tenfoot.model.atlas import Exit
from tenfoot.model.dungeon import OUTSIDE, Passage
from tenfoot.model.events.encounters import Hunted, Pursued
from tenfoot.model.orders import Flee
from tenfoot.procedures.core.actors import choose, use_up
from tenfoot.procedures.core.checks import Never, Trial
from tenfoot.procedures.core.context import Turn, Why
from tenfoot.procedures.doors import opening
from tenfoot.procedures.doors.exits import add_exit, exit_named, labelled, no_such_exit
from tenfoot.procedures.encounters import running
from tenfoot.procedures.fights.base import play_round
from tenfoot.procedures.movement.arrival import enter
from tenfoot.procedures.movement.outside import step_outside
from tenfoot.procedures.movement.rates import Leg
from tenfoot.procedures.party import treasure
from tenfoot.procedures.traps import firing
from tenfoot.words import count, listing


def flee(turn: Turn, order: Flee) -> None:
    rule, state = turn.rules.meeting, turn.state
    leader = choose(turn, order.who, rule.escape.rating)
    way = None if state.outside else _way_out(turn, order.target)
    if way and not state.door(way.passage).open and not opening.try_handle(turn, way, leader):
        return
    if not state.able():
        return
    away = _gets_away(turn, order)
    if not (away or rule.pursuit):
        turn.announce("The party is caught before it can get away.")
        play_round(turn, party_acts=False)
        return
    running.end(turn, "fled", pursued=not away)
    if way is None:
        return
    turn.spent = turn.spent or "moving"
    if not away:
        _pursue(turn, rule.pursuit)
    if way.passage.id != state.came_by:
        firing.cross(turn, heedless=True, afresh=True)
    beyond = way.passage.beyond(state.room)
    if beyond == OUTSIDE:
        step_outside(turn)
    elif state.living():
        opening.leave_behind(turn)
        enter(turn, beyond, way, Leg(hazardous=bool(turn.atlas.room(state, beyond).hazard)))


def _pursue(turn: Turn, turns: int) -> None:
    every, until = turn.rules.encounters.loud_every, turn.state.turn + 1 + turns
    checks = f"encounters are checked every {'turn' if every == 1 else count(every, 'turn')}" if every else ""
    turn.emit(Pursued(until, turns, listing(filter(None, (checks, turn.rules.search.when_pursued())))))
    turn.emit(Hunted(until, turns, by_pursuers=True))


def _way_out(turn: Turn, typed: str) -> Exit:
    if way := exit_named(turn, typed or "back"):
        return way
    if turn.charted:
        raise no_such_exit(turn, typed or "back")
    return add_exit(turn, Passage(turn.state.room, "", kind="opening", **(labelled(typed.lower()) if typed else {})))


def _gets_away(turn: Turn, order: Flee) -> bool:
    rule, encounter = turn.rules.meeting, running.current(turn)
    monster = encounter.band.monster
    if order.bait == "food":
        use_up(turn, "provision")
        turn.announce("The party drops some food.")
    elif order.bait == "treasure" and not treasure.scatter(turn):
        raise Refused("The party has no treasure to drop.")
    if not encounter.round and (encounter.foes_surprised or encounter.band.temper not in rule.chase):
        turn.announce("They do not give chase.")
        return True
    speed = turn.rules.movement.speed(turn.rules, turn.state)
    if not encounter.round and isinstance(rule.escape, Never) and speed and speed > monster.speed:
        turn.announce("The party outruns them.")
        return True
    tempting = order.bait == ("treasure" if monster.clever else "food")
    if tempting and rule.bait and turn.under("d6", rule.bait, Why("bait", "encounter.evade", secret=True)):
        turn.announce(f"They stop for the {order.bait}.")
        return True
    if order.bait:
        turn.announce(f"They pass the {order.bait} by.")
    runner = choose(turn, order.who, rule.escape.rating)
    skill = turn.rules.fight.figures_for(encounter.band).get("skill", 0)
    return rule.escape.attempt(turn, runner, Trial("escape", "encounter.flee", against=skill))

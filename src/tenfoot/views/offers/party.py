"""What the party can do wherever it is: pass time, tend its lights and change its conduct."""

from tenfoot.model.orders import Duration
from tenfoot.procedures.core.actors import on_paper, stock
from tenfoot.procedures.time.light import fuel_for
from tenfoot.views.offers.offer import Offer, Offers, Situation, turns


def passing_time(now: Situation) -> Offers:
    state, rules = now.state, now.rules
    yield Offer("time", "wait", "Next turn", turns(1))
    yield Offer("time", "rest", "Rest", turns(max(1, rules.rest.turns - state.party.rested)))
    for timer in state.party.timers:
        if timer.effect == "dying" and (patient := state.by_id(timer.owner)):
            yield Offer("signs", f"tend {patient.name}", f"Tend {patient.name}", turns(1), shared=True)
    yield Offer("signs", "resupply", "Resupply", turns(0))


def burdens(now: Situation) -> Offers:
    """One character who cannot move holds up the whole party, until they put something down."""
    state = now.state
    for one in state.party.able():
        if now.rules.sheet.overloaded(state, one):
            things = [loot.name for loot in state.party.loot if loot.carrier == one.id and not loot.banked]
            for thing in dict.fromkeys([*things, *["coins"] * bool(one.coins), *filter(one.gear.get, one.gear)]):
                yield Offer("signs", f"{one.name}: drop {thing}", f"{one.name} drops {thing}", turns(0))


def conduct(now: Situation) -> Offers:
    state, rules = now.state, now.rules
    yield Offer("conduct", "go out", "Head for the way out")
    yield Offer("conduct", "noise", "Make a noise", turns(0))
    if _carries(now, "provision"):
        yield Offer("conduct", "eat", "Eat", turns(1), shared=True)
    yield Offer(
        "conduct", "sleep", "Sleep", turns(Duration(minutes=rules.rest.sleep_minutes).in_turns(rules.turn.minutes))
    )
    paces = ("normal", "careful", *(("careless", "rushing") if rules.movement.rooms_rushed() else ()))
    for pace in paces:
        if pace != state.party.pace:
            yield Offer("conduct", f"pace {pace}", f"{pace.title()} pace")
    if state.party.stealth:
        yield Offer("conduct", "stealth off", "Stop sneaking")
    elif rules.encounters.can_sneak(rules, state):
        yield Offer("conduct", "stealth on", "Sneak")
    if now.referee and rules.session.escape_table:
        yield Offer("referee", "end session", "End the session")


def lights(now: Situation) -> Offers:
    state, rule = now.state, now.rules.light
    for light in state.party.lights:
        verb = "douse" if light.lit else "light"
        yield Offer("light", f"{verb} {light.name}", verb.title(), about=light.name)
    if not rule.tracked:
        return
    # A light is wanted at once in the dark, and when the last one is seen to be low.
    urgent = all(light.gauge == "low" for light in now.view.lights if light.lit)
    for kind in rule.sources():
        held = [light for light in state.party.lights if light.kind == kind]
        if _carries(now, kind) and _carries(now, fuel_for(kind)):
            left = (
                f"{stock(state.party.members, fuel_for(kind))} left"
                if stock(state.party.members, fuel_for(kind))
                else ""
            )
            if kind == "lantern" and held:
                yield Offer("light", "refill", "Refill lantern", left, likely=urgent)
            elif all(light.lit for light in held):
                yield Offer("light", f"light {kind}", f"Light {kind}", left, likely=urgent)


def spells(now: Situation) -> Offers:
    rules, able = now.rules, now.state.party.able()
    for name, spell in rules.magic.spells.items():
        casters = [one for one in able if not (spell.classes and one.calling) or one.calling in spell.classes]
        if any(not (rules.magic.slots and rules.sheet.holds(one)) or rules.rest.slots_left(one) for one in casters):
            yield Offer("spell", f"cast {name}", name.title(), "a slot" if rules.magic.slots else "", str(spell))


def outside(now: Situation) -> Offers:
    yield Offer("outside", "return", "Go back in", "at once")
    yield Offer("outside", "return after 1 day", "Return tomorrow", "1 day")
    yield Offer("outside", "return after 1 week", "Return next week", "7 days")
    yield Offer("outside", "resupply", "Resupply", turns(0))
    if hours := now.rules.encounters.travel_hours:
        yield Offer("outside", f"travel {hours}", "Travel", f"{hours} hours")


def _carries(now: Situation, gear: str) -> bool:
    party = now.state.party.members
    return stock(party, gear) > 0 or on_paper(now.rules, party)

"""What the party can do wherever it is: pass time, tend its lights and change its conduct."""

from typing import get_args

from tenfoot.model import orders as o
from tenfoot.model.coins import GOLD, sum_in_words
from tenfoot.model.effects import OpenEffect
from tenfoot.model.orders import Duration
from tenfoot.model.party import Character
from tenfoot.model.state import MINUTES_A_DAY, Pace
from tenfoot.procedures.core.actors import has, stock
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.effects.spells import Spell, worst_hurt_first
from tenfoot.procedures.fights.base import plays_rounds
from tenfoot.procedures.sites import restocking
from tenfoot.procedures.time.light import fuel_for
from tenfoot.procedures.town.kits import wants
from tenfoot.procedures.town.rules import keeps_accounts
from tenfoot.procedures.town.shares import to_share
from tenfoot.procedures.town.shop import is_valuable
from tenfoot.views.offers.offer import Offer, Offers
from tenfoot.views.phrasing import duration
from tenfoot.views.view import View
from tenfoot.words import capital

_WEEK = Duration(minutes=7 * MINUTES_A_DAY)


def passing_time(now: Situation) -> Offers:
    state = now.state
    yield Offer("time", o.Wait(), "Next turn")
    yield Offer("time", o.Rest(Duration()), "Rest")
    for timer in state.party.timers:
        if timer.effect == "dying" and (patient := state.by_id(timer.owner)):
            yield Offer("signs", o.Tend(patient.name), f"Tend {patient.name}", shared=True)
    yield Offer("signs", o.Resupply(), "Resupply")


def burdens(now: Situation) -> Offers:
    """One character who cannot move holds up the whole party, until they put something down."""
    state = now.state
    for one in state.party.able():
        if now.rules.sheet.overloaded(state, one):
            things = [loot.name for loot in state.party.loot if loot.carrier == one.id and not loot.banked]
            drops: dict[str, o.Order] = {thing: o.Drop(thing, who=one.name) for thing in things}
            if one.coins:
                drops["coins"] = o.DropCoins(who=one.name)
            drops |= {gear: o.Drop(gear, who=one.name) for gear, held in one.gear.items() if held}
            for thing, order in drops.items():
                yield Offer("signs", order, f"{one.name} drops {thing}")


def conduct(now: Situation) -> Offers:
    state, rules = now.state, now.rules
    yield Offer("conduct", o.Go("out"), "Head for the way out")
    yield Offer("conduct", o.MakeNoise(), "Make a noise")
    yield Offer("conduct", o.Eat(), "Eat", shared=True)
    yield Offer("conduct", o.Sleep(), "Sleep")
    yield from _paces(now)
    if rules.encounters.skips:
        yield Offer("conduct", o.Wait(Duration(minutes=rules.turn.minutes)), "Skip some minutes", roll="one check")
    if state.party.stealth:
        yield Offer("conduct", o.SetStealth(False), "Stop sneaking")
    else:
        yield Offer("conduct", o.SetStealth(True), "Sneak")
    if rules.session.escape_table:
        yield Offer("referee" if now.referee else "conduct", o.EndSession(), "End the session")


def _paces(now: Situation) -> Offers:
    rule = now.rules.movement
    usual = get_args(Pace) if rule.can_rush else ("normal", "careful")
    for name in rule.paces or usual:
        if name != (rule.pace_name(now.state) or now.state.party.pace):
            yield Offer("conduct", o.SetPace(name), f"{capital(name)} pace", roll=str(rule.paces.get(name, "")))


def lights(now: Situation, view: View) -> Offers:
    state, rule = now.state, now.rules.light
    for light in state.party.lights:
        order, label = (o.Douse(light.name), "Douse") if light.lit else (o.Kindle(light.name), "Light")
        yield Offer("light", order, label, subject=light.name)
    if not rule.tracked:
        return
    # A light is wanted at once in the dark, and when the last one is seen to be low.
    urgent = all(light.gauge == "low" for light in view.lights if light.lit)
    at_hand = [kind for kind in rule.sources() if has(now, kind) and has(now, fuel_for(kind))]
    if not (view.lit or at_hand or state.party.lights):  # Its refusal says why, and has the remedy.
        yield Offer("signs", o.Kindle(), "Make a light")
    for kind in at_hand:
        held = [light for light in state.party.lights if light.kind == kind]
        fuel = fuel_for(kind)
        spare = stock(state.party.members, fuel)
        left = "" if not spare else f"{spare} left" if fuel == kind else f"{spare} {fuel} left"
        if kind == "lantern" and held:
            yield Offer("light", o.Kindle(kind, refill=True), "Refill lantern", left, likely=urgent)
        elif all(light.lit for light in held):
            yield Offer("light", o.Kindle(kind), f"Light {kind}", left, likely=urgent)


def spells(now: Situation) -> Offers:
    rule = now.rules.magic
    cost = ", ".join(filter(None, ("a slot" if rule.slots else "", "no attack" if plays_rounds(now) else "")))
    for name, spell in rule.spells.items():
        if spell.heals_harm and (patients := _patients(now)):
            for one in patients:
                does = "; ".join(filter(None, (str(spell), _health_left(now, one))))
                yield Offer("spell", o.Cast(name, one.name), f"{name.title()}: {one.name}", cost, does)
            continue
        targets = _doors(now, spell)
        if len(targets) < 2:
            yield Offer("spell", o.Cast(name, next(iter(targets), "")), name.title(), cost, str(spell))
            continue
        for target, title in targets.items():
            yield Offer("spell", o.Cast(name, target), f"{name.title()}: {title}", cost, str(spell))


def _patients(now: Situation) -> list[Character]:
    """Anyone on paper may be hurt."""
    sheet = now.rules.sheet
    return [
        one for one in worst_hurt_first(now) if not sheet.holds(one) or sheet.lost(one, sheet.health) or one.fatigue
    ]


def _health_left(now: Situation, who: Character) -> str:
    sheet = now.rules.sheet
    if not (lost := sheet.lost(who, sheet.health)):
        return ""
    left = who.figures[sheet.health]
    return f"{who.name} has {left} of {left + lost} {sheet.health}"


def _doors(now: Situation, spell: Spell) -> dict[str, str]:
    """Those that a spell could be for, each with its title."""
    state = now.state
    if OpenEffect() in spell.all_effects() and now.charted and not state.party.outside:
        known = now.knowledge
        doors = (way for way in known.exits(state.site.room) if way.known and not known.door(way.passage).open)
        return {way.name: way.noun for way in doors}
    return {}


def in_town(now: Situation) -> Offers:
    if not keeps_accounts(now):
        return
    party, sheet = now.state.party, now.rules.sheet
    selling = any(map(is_valuable, party.loot))
    if worth := to_share(now):
        label = "Sell and share" if selling else "Share out"
        yield Offer("town", o.Share(sell_first=selling), label, sum_in_words(worth, now.rules.town.coin))
    else:  # The prize is sold only by name, and may be all that the party has to live on.
        for prize in (loot for loot in party.loot if loot.prize and loot.value and not loot.banked):
            fetches = sum_in_words(GOLD * prize.value, now.rules.town.coin)
            yield Offer("town", o.Sell(prize.name), "Sell the prize", fetches, roll=prize.name)
    hurt = any(sheet.lost(one, sheet.health) for one in party.living())
    # A party that has just reached a new dungeon lacks only what it ate on the road, which is no reason for a week.
    needed = hurt or (bool(now.state.site.visited) and bool(wants(now, party.living())))
    yield Offer("town", o.Stay(_WEEK, resupply=True), "A week in town", likely=needed)


def outside(now: Situation) -> Offers:
    if journey := now.state.journey:
        label = "Travel on" if journey.hours_left else "Arrive"
        yield Offer("outside", o.TravelOn(), label, duration(60 * journey.hours_left))
        yield Offer("outside", o.TurnBack(), "Turn back", duration(60 * journey.hours_gone))
        return
    going, returning = ("Go back in", "Return") if now.state.site.visited else ("Go in", "Go in")
    if now.referee and restocking.due(now):
        yield Offer("outside", o.RestockAndReturn(), "Restock and go back in")
        yield Offer("outside", o.Return(Duration()), "Go back in, unrestocked", likely=False)
    else:
        yield Offer("outside", o.Return(Duration()), going)
    yield Offer("outside", o.Return(Duration(minutes=MINUTES_A_DAY)), f"{returning} tomorrow")
    # With accounts to keep, "A week in town" is the way to spend one.
    yield Offer("outside", o.Return(_WEEK), f"{returning} next week", likely=not keeps_accounts(now))
    yield Offer("outside", o.Resupply(), "Resupply")
    yield Offer("outside", o.CheckLoyalty(), "Do the hirelings stay?")
    if hours := now.rules.encounters.travel_hours:
        yield Offer("outside", o.Travel(hours), "Travel")

"""What can be done about monsters: before, during and instead of an encounter."""

from tenfoot.model import orders as o
from tenfoot.model.state import Encounter
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.encounters.flight import baits
from tenfoot.views.offers.offer import Offer, Offers, roll_of, turns


def in_encounter(now: Situation, encounter: Encounter) -> Offers:
    rules = now.rules
    rule = rules.meeting
    if encounter.temper != "attacks":
        roll = f"{rule.reaction} reaction" if rule.talks_by_reaction else roll_of(now, rule.talk)
        yield Offer("encounter", o.Talk(), "Talk", roll="no roll" if encounter.temper == "friendly" else roll)
    held = any(map(rules.sheet.holds, now.state.party.living()))
    if held and encounter.number:
        yield Offer("encounter", o.Fight(), "Fight", "1 round")
        yield Offer("encounter", o.Fight(to_the_end=True), "Fight it out", "to the end")
        for order, label in rules.fight.tactics:
            yield Offer("encounter", order, label, likely=False)
    elif now.solo:
        yield Offer("encounter", o.Fight(), "Fight", "on paper")
    yield Offer(
        "encounter",
        o.Flee(),
        "Flee",
        roll="if faster than them" if rule.escapes_by_speed else roll_of(now, rule.escape),
    )
    if rule.bait:
        for bait in baits(now):
            yield Offer(
                "encounter", o.Flee(bait=bait), f"Flee, dropping {bait}", roll=f"{rule.bait}-in-6", likely=False
            )
    if not now.state.party.outside:
        for way in now.atlas.known_exits(now.state, now.state.site.room):
            yield Offer("exit", o.Flee(way.name), f"Flee {way.name}", subject=way.name, likely=False)
    if now.referee:
        cost = turns(rule.takes_turn)
        yield Offer("encounter", o.EndEncounter(), "Settled on paper", cost, "they are gone")
        yield Offer("encounter", o.EndEncounter("won"), "Won on paper", cost, "a loud fight", likely=not held)
        yield Offer("encounter", o.EndEncounter("peace"), "Part in peace", cost, likely=False)
        yield Offer("encounter", o.EndEncounter("cancelled"), "Call it off", turns(0), likely=False)


def at_signs(now: Situation) -> Offers:
    roll = roll_of(now, now.rules.solo.hide) if now.solo else ""
    yield Offer("signs" if now.state.party.sign else "conduct", o.Hide(), "Hide", turns(1), roll)
    if now.state.party.sign:
        yield Offer("signs", o.Seek(), "Seek them out", turns(0))


def called(now: Situation) -> Offers:
    if now.referee:
        yield Offer("referee", o.CallCheck(), "Extra check")
        yield Offer("referee", o.CallEncounter(), "Wandering monster now")
        yield Offer("referee", o.Alarm(), "Raise the alarm")
        yield Offer("referee", o.Leave(), "Put the party outside")

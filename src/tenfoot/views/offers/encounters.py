"""What can be done about monsters: before, during and instead of an encounter."""

from collections.abc import Iterator

from tenfoot.model.state import Encounter
from tenfoot.procedures.core.actors import on_paper, stock
from tenfoot.procedures.core.checks import Never
from tenfoot.views.offers.offer import Offer, Offers, Situation, turns


def in_encounter(now: Situation, encounter: Encounter) -> Offers:
    rules, band = now.rules, encounter.band
    rule = rules.meeting
    if band.temper != "attacks":
        roll = f"{rule.reaction} reaction" if isinstance(rule.talk, Never) else now.roll(rule.talk)
        yield Offer("encounter", "talk", "Talk", roll="no roll" if band.temper == "friendly" else roll)
    held = any(map(rules.sheet.holds, now.state.party.living()))
    if held and band.number:
        yield Offer("encounter", "fight", "Fight", "1 round")
        yield Offer("encounter", "fight on", "Fight it out", "to the end")
        for line, label in rules.fight.tactics:
            yield Offer("encounter", line, label, likely=False)
    elif now.state.table.solo:
        yield Offer("encounter", "fight", "Fight", "on paper")
    yield Offer(
        "encounter",
        "flee",
        "Flee",
        roll="if faster than them" if isinstance(rule.escape, Never) else now.roll(rule.escape),
    )
    for bait in _baits(now) if rule.bait else ():
        line = f"flee dropping {bait}"
        yield Offer("encounter", line, f"Flee, dropping {bait}", roll=f"{rule.bait}-in-6", likely=False)
    for way in now.atlas.known_exits(now.state, now.state.site.room) if not now.state.party.outside else ():
        yield Offer("exit", f"flee {way.name}", f"Flee {way.name}", about=way.name, likely=False)
    if now.referee:
        cost = turns(rule.takes_turn)
        yield Offer("encounter", "end encounter", "Settled on paper", cost, "they are gone")
        yield Offer("encounter", "end encounter won", "Won on paper", cost, "a loud fight", likely=not held)
        yield Offer("encounter", "end encounter peace", "Part in peace", cost, likely=False)
        yield Offer("encounter", "cancel encounter", "Call it off", turns(0), likely=False)


def _baits(now: Situation) -> Iterator[str]:
    state = now.state
    paper = on_paper(now.rules, state.party.members)
    if paper or stock(state.party.members, "provision"):
        yield "food"
    if (
        paper
        or any(one.coins for one in state.party.living())
        or any(not (it.banked or it.key) for it in state.party.loot)
    ):
        yield "treasure"


def at_signs(now: Situation) -> Offers:
    roll = now.roll(now.rules.solo.hide) if now.state.table.solo else ""
    yield Offer("signs" if now.state.party.sign else "conduct", "hide", "Hide", turns(1), roll)
    if now.state.party.sign:
        yield Offer("signs", "seek", "Seek them out", turns(0))


def called(now: Situation) -> Offers:
    if now.referee:
        yield Offer("referee", "check", "Extra check")
        yield Offer("referee", "encounter", "Wandering monster now")
        yield Offer("referee", "alarm", "Raise the alarm")
        yield Offer("referee", "leave", "Put the party outside")

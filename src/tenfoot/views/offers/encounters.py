"""What can be done about monsters: before, during and instead of an encounter."""

from collections.abc import Iterator

from tenfoot.model.state import Encounter
from tenfoot.procedures.core.actors import on_paper, stock
from tenfoot.procedures.core.checks import Never
from tenfoot.views.offers.offer import Offer, Offers, Scene, turns


def in_encounter(scene: Scene, encounter: Encounter) -> Offers:
    rules, band = scene.rules, encounter.band
    rule = rules.meeting
    if band.temper != "attacks":
        roll = f"{rule.reaction} reaction" if isinstance(rule.talk, Never) else scene.roll(rule.talk)
        yield Offer("encounter", "talk", "Talk", roll="no roll" if band.temper == "friendly" else roll)
    held = any(map(rules.sheet.holds, scene.state.living()))
    if held and band.number:
        yield Offer("encounter", "fight", "Fight", "1 round")
        yield Offer("encounter", "fight on", "Fight it out", "to the end")
        for line, label in rules.fight.tactics:
            yield Offer("encounter", line, label, likely=False)
    elif scene.state.solo:
        yield Offer("encounter", "fight", "Fight", "on paper")
    yield Offer(
        "encounter",
        "flee",
        "Flee",
        roll="if faster than them" if isinstance(rule.escape, Never) else scene.roll(rule.escape),
    )
    for bait in _baits(scene) if rule.bait else ():
        line = f"flee dropping {bait}"
        yield Offer("encounter", line, f"Flee, dropping {bait}", roll=f"{rule.bait}-in-6", likely=False)
    for way in scene.atlas.known_exits(scene.state, scene.state.room) if not scene.state.outside else ():
        yield Offer("exit", f"flee {way.name}", f"Flee {way.name}", about=way.name, likely=False)
    if scene.referee:
        cost = turns(rule.takes_turn)
        yield Offer("encounter", "end encounter", "Settled on paper", cost, "they are gone")
        yield Offer("encounter", "end encounter won", "Won on paper", cost, "a loud fight", likely=not held)
        yield Offer("encounter", "end encounter peace", "Part in peace", cost, likely=False)
        yield Offer("encounter", "cancel encounter", "Call it off", turns(0), likely=False)


def _baits(scene: Scene) -> Iterator[str]:
    state = scene.state
    paper = on_paper(scene.rules, state.party)
    if paper or stock(state.party, "provision"):
        yield "food"
    if paper or any(one.coins for one in state.living()) or any(not (it.banked or it.key) for it in state.loot):
        yield "treasure"


def at_signs(scene: Scene) -> Offers:
    roll = scene.roll(scene.rules.solo.hide) if scene.state.solo else ""
    yield Offer("signs" if scene.state.sign else "conduct", "hide", "Hide", turns(1), roll)
    if scene.state.sign:
        yield Offer("signs", "seek", "Seek them out", turns(0))


def called(scene: Scene) -> Offers:
    if scene.referee:
        yield Offer("referee", "check", "Extra check")
        yield Offer("referee", "encounter", "Wandering monster now")
        yield Offer("referee", "alarm", "Raise the alarm")
        yield Offer("referee", "leave", "Put the party outside")

"""What can be done about monsters: before, during and instead of an encounter."""

from tenfoot.model import orders as o
from tenfoot.model.atlas import room_title
from tenfoot.model.state import Encounter
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.encounters import signs
from tenfoot.procedures.encounters.bestiary import look_up
from tenfoot.procedures.encounters.flight import baits
from tenfoot.procedures.encounters.lairs import neighbours_of_party
from tenfoot.procedures.encounters.running import would_part
from tenfoot.procedures.referee.solo import may_agree
from tenfoot.views.offers.dry_run import would_begin
from tenfoot.views.offers.offer import Offer, OfferGroup, Offers
from tenfoot.words import capital, listing, plural

_LEVELS_OFFERED = 11
"""From this level a cleric of the built-in rules destroys all that can be turned."""


def in_encounter(now: Situation, encounter: Encounter) -> Offers:
    rules = now.rules
    if not encounter.number:
        yield from _names_for_them(now, "encounter")
    if encounter.temper != "attacks":
        yield Offer("encounter", o.Talk(), "Talk")
    held = any(map(rules.sheet.holds, now.state.party.living()))
    if held and encounter.number:
        yield Offer("encounter", o.Fight(), "Fight", "1 round")
        yield Offer("encounter", o.Fight(to_the_end=True), "Fight it out", "to the end")
    elif now.solo:
        yield Offer("encounter", o.Fight(), "Fight", "on paper")
    yield from _turning(now, encounter)
    trapped = rules.fight.holds_party(now, encounter)
    for order, label in rules.fight.tactics:
        leaving = isinstance(order, o.Withdraw)
        if leaving or (held and encounter.number):
            yield Offer("encounter", order, label, "" if leaving else "1 round", likely=leaving and trapped)
    if not trapped:
        yield from _flight(now)
    if would_part(encounter) and (now.referee or now.solo):
        yield Offer("encounter", o.EndEncounter("peace"), "Part in peace")
    elif may_agree(now, encounter):
        yield Offer("encounter", o.EndEncounter("peace"), "They agree", roll="if you meet their terms")
    if now.referee:
        for one in now.state.party.members:
            yield Offer("encounter", o.Block(one.name), f"Block {one.name}")
        yield Offer("encounter", o.CheckLoyalty(), "Test loyalty", likely=False)
        yield Offer("encounter", o.EndEncounter(), "Settled on paper", roll="they go for good")
        yield Offer("encounter", o.EndEncounter("won"), "Won on paper", roll="a loud fight", likely=not held)
        if not would_part(encounter):
            yield Offer("encounter", o.EndEncounter("peace"), "Part in peace", likely=False)
        yield Offer("encounter", o.EndEncounter("cancelled"), "Call it off", likely=False)


def _turning(now: Situation, encounter: Encounter) -> Offers:
    """Players always have it among the other ways, since its coming to the fore would tell them what they face."""
    undead = now.knowledge.secret(any(group.number and group.monster.undead for group in encounter.groups))
    yield Offer("encounter", o.TurnUndead(), "Turn undead", likely=bool(undead))
    if undead and not would_begin(now, o.TurnUndead()):  # A cleric on paper has a level that only the table knows.
        for level in range(1, _LEVELS_OFFERED + 1):
            yield Offer("turning", o.TurnUndead(level), f"Level {level}", likely=False)


def _flight(now: Situation) -> Offers:
    rule = now.rules.meeting
    yield Offer("encounter", o.Flee(), "Flee", roll="if faster than them" if rule.escapes_by_speed else "")
    if rule.bait:
        for bait in baits(now):
            yield Offer("encounter", o.Flee(bait=bait), f"Flee, dropping {bait}", likely=False)
    if now.state.party.outside:
        return
    ways = now.atlas.known_exits(now.state, now.state.site.room)
    # After a slide or a teleporter there is no way back, so flight is by another or not at all.
    cut_off = now.charted and not would_begin(now, o.Flee())
    for nth, way in enumerate(ways):
        label = f"Flee {way.name}" if way.passage.side else f"Flee by {way.title}"
        if cut_off and not nth:
            yield Offer("encounter", o.Flee(way.name), label)
        else:
            yield Offer("exit", o.Flee(way.name), label, subject=way.name, likely=False)


def _names_for_them(now: Situation, group: OfferGroup) -> Offers:
    """With no table, the referee says what is met. Those who live nearby are the likeliest."""
    if not now.referee:
        return
    for room, occupants in neighbours_of_party(now):
        kind = look_up(now, occupants.monster)
        called = o.CallEncounter((o.CalledGroup(occupants.monster, occupants.number, lair=room.id),))
        yield Offer(group, called, capital(kind.monster.plural or plural(kind.name)), roll=f"from {room_title(room)}")
    yield Offer(group, o.CallEncounter(from_stock=True), "Any wanderer", roll="from the stock table")


def hidden(now: Situation) -> Offers:
    if now.referee and not now.state.party.outside:
        for name in dict.fromkeys(group.monster for group in now.atlas.hidden(now.state, now.room)):
            yield Offer("monster", o.Reveal(name), "Reveal", roll="they are met", subject=name, unfound=True)
        for name in dict.fromkeys(group.monster for group in now.atlas.sleepers(now.state, now.room)):
            yield Offer("sleeper", o.Reveal(name), "Wake", roll="they are met", subject=name, unfound=True)


def at_signs(now: Situation) -> Offers:
    sign = now.state.party.sign
    yield Offer("signs" if sign else "conduct", o.Hide(), "Hide")
    if sign:
        yield Offer("signs", o.Seek(), "Seek them out")
    if signs.awaits_name(now):
        yield from _names_for_them(now, "signs")


def called(now: Situation) -> Offers:
    if now.referee:
        yield Offer("referee", o.CallCheck(), "Extra check")
        if now.atlas.occupied(now.state, now.room):  # As when they have been left in peace.
            names = listing(dict.fromkeys(group.monster for group in now.atlas.awake(now.state, now.room).values()))
            yield Offer("monster", o.CallEncounter(), "Meet them", subject=names or "monsters")
        else:
            yield Offer("referee", o.CallEncounter(), "Wandering monster now")
        yield Offer("referee", o.Alarm(), "Raise the alarm")
        yield Offer("referee", o.CheckLoyalty(), "Test the hirelings’ loyalty")
        yield Offer("referee", o.Leave(), "Put the party outside")

"""What can be searched, taken, used and disarmed in the room."""

import re

from tenfoot.model import orders as o
from tenfoot.model.dungeon import WALLS
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.party.treasure import stands_open
from tenfoot.procedures.traps.disarming import by_full_name, roll_to_disarm
from tenfoot.views.offers.offer import Offer, Offers, possible

_WORD = re.compile(r"\w{2,40}")
_MANY = 3
"""So many things earn a button for all of them."""


def searches(now: Situation) -> Offers:
    for order, label, check in now.rules.search.of_room():
        if possible(now, check):
            yield Offer("search", order, label, shared=True)
    if not now.charted:
        if possible(now, now.rules.search.of_things()):
            yield Offer("search", o.Search(target="chest"), "Search a chest", likely=False, shared=True)
        yield Offer("search", o.OpenDoor("chest"), "Open a chest", likely=False)


def leads(now: Situation) -> Offers:
    for tell in now.rules.search.leads(now):
        yield Offer("signs", o.Examine(target=" ".join(_WORD.findall(tell)[:40])), "Examine the tell", roll=tell)


def walls(now: Situation) -> Offers:
    check, by_stretch = now.rules.search.of_walls()
    if not possible(now, check):
        return
    everyone = "everyone" if now.rules.turn.together else ""
    for side in WALLS:
        label = "Search 10 feet" if by_stretch else "Search"
        yield Offer("wall", o.Search("secrets", side), label, subject=side, shared=True)
        if by_stretch and everyone and len(now.state.party.able()) > 1:
            yield Offer("wall", o.Search("secrets", side, who=everyone), "Everyone searches", subject=side)
    if by_stretch and now.charted:
        sweep = o.Search("secrets", sweep=True, who=everyone)
        yield Offer("search", sweep, "Sweep every wall", likely=False)


def things(now: Situation) -> Offers:
    for key, item in now.knowledge.things(now.room).items():
        if item.hidden and key not in now.state.site.found:
            yield Offer("thing", o.Reveal(item.name), "Reveal", subject=item.name, unfound=True)
            continue
        yield Offer("thing", o.Take(item.name), "Open" if item.fixed else "Take", subject=item.name)
        if now.solo and item.lore and not item.value:
            yield Offer("thing", o.Examine(target=item.name), "Examine", subject=item.name)
        if possible(now, now.rules.search.of_things()) and not stands_open(now, key, item):
            yield Offer("thing", o.Search(target=item.name), "Trap check", subject=item.name, shared=True)
        if not item.only_coins:  # Every thing has it, so that it gives none away.
            yield Offer("thing", o.Use(item.name), "Use", subject=item.name, likely=False)


def all_things(now: Situation) -> Offers:
    things = {key: item for key, item in now.knowledge.things(now.room).items() if not stands_open(now, key, item)}
    hidden = sum(item.hidden and key not in now.state.site.found for key, item in things.items())
    if hidden >= _MANY:
        yield Offer("all things", o.Reveal(things=True), "Reveal all")
    if len(things) - hidden >= _MANY:
        yield Offer("all things", o.Take(), "Take all")


def features(now: Situation) -> Offers:
    for key, feature in now.knowledge.features(now.room).items():
        if not feature.hidden or key in now.state.site.found:
            yield Offer("feature", o.Use(feature.name), "Use", subject=feature.name)
            yield Offer("feature", o.Examine(target=feature.name), "Examine", subject=feature.name)
            yield Offer("feature", o.Search(target=feature.name), "Search", subject=feature.name, likely=False)
        else:
            yield Offer("feature", o.Reveal(feature.name), "Reveal", subject=feature.name, unfound=True)


def traps(now: Situation) -> Offers:
    state, rule = now.state, now.rules.traps
    check = roll_to_disarm(now)
    if not now.charted and possible(now, check, or_on_paper=True):
        yield Offer("search", o.Disarm(), "Disarm a trap", likely=False, shared=True)
    if not now.charted and now.referee:
        for name, stock in rule.stock.items():
            yield Offer("referee", o.Spring(name), f"Spring {name}", roll=stock.damage, likely=False)
    known = now.knowledge.traps(now.room)
    for full_name, trap in by_full_name(now.atlas, state, known).items():
        name = trap.trap.name
        said = full_name if sum(name in other.trap.name for other in known) > 1 else name
        if trap.id in state.site.found:
            if possible(now, check, or_on_paper=True):
                yield Offer("trap", o.Disarm(said), "Disarm", subject=name, shared=True)
            yield Offer("trap", o.Spring(said), "Risk it", subject=name, likely=False)
            yield Offer(
                "trap", o.PayCost(said), "Pay its cost", roll="suffer it on purpose", subject=name, likely=False
            )
        else:
            yield Offer("trap", o.Reveal(name), "Reveal", subject=name, unfound=True)
            yield Offer("trap", o.Spring(said), "Spring", subject=name, unfound=True, likely=False)

"""What can be searched, taken and disarmed in the room."""

import re

from tenfoot.model.dungeon import WALLS
from tenfoot.procedures.traps.disarming import by_full_name, roll_to_disarm
from tenfoot.views.offers.dry_run import dry_run
from tenfoot.views.offers.offer import Offer, Offers, Situation, turns

_WORD = re.compile(r"\w{2,40}")


def searches(now: Situation) -> Offers:
    for words, label, check in now.rules.search.of_room():
        if now.possible(check):
            yield Offer("search", f"search {words}".strip(), label, turns(1), now.roll(check), shared=True)
    check, takes_turn = now.rules.search.of_things()
    if not now.view.charted and now.possible(check):
        yield Offer("search", "search chest", "Search a chest", turns(takes_turn), now.roll(check), likely=False)


def leads(now: Situation) -> Offers:
    for tell in now.rules.search.leads(dry_run(now)):
        yield Offer("signs", f"examine {' '.join(_WORD.findall(tell)[:40])}", "Examine the tell", turns(1), tell)


def walls(now: Situation) -> Offers:
    check, by_stretch = now.rules.search.of_walls()
    for side in WALLS if now.possible(check) else ():
        line, roll = f"search {side} wall", now.roll(check)
        yield Offer("wall", line, "Search 10 feet" if by_stretch else "Search", turns(1), roll, side, shared=True)
        if by_stretch and now.rules.turn.together and len(now.state.party.able()) > 1:
            yield Offer("wall", f"everyone: {line}", "Everyone searches", turns(1), roll, side)
    if by_stretch and now.view.charted and now.possible(check):
        line = "everyone: search walls" if now.rules.turn.together else "search walls"
        yield Offer("search", line, "Sweep every wall", "many turns", now.roll(check), likely=False)


def things(now: Situation) -> Offers:
    state, atlas = now.state, now.atlas
    room, (check, takes_turn) = atlas.room(state, state.site.room), now.rules.search.of_things()
    in_sight = atlas.items_in_sight(state, room)
    for key, item in atlas.items(state, room).items():
        if key in in_sight and now.view.place and item.name in now.view.place.items:
            yield Offer("thing", f"take {item.name}", "Take", turns(0), about=item.name)
            if state.table.solo and item.lore and not item.value:
                yield Offer("thing", f"examine {item.name}", "Examine", about=item.name)
            if now.possible(check):
                line, cost, roll = f"search {item.name}", turns(takes_turn), now.roll(check)
                yield Offer("thing", line, "Trap check", cost, roll, item.name, shared=True)
        elif now.referee:
            yield Offer("thing", f"reveal {item.name}", "Reveal", about=f"{item.name} (hidden)")


def traps(now: Situation) -> Offers:
    state, rule = now.state, now.rules.traps
    check, cost = roll_to_disarm(now.rules, state), turns(rule.disarm_takes_turn)
    if not now.view.charted:
        if now.possible(check):
            yield Offer("search", "disarm", "Disarm a trap", cost, now.roll(check), likely=False, shared=True)
        for name in rule.stock if now.referee and state.party.able() else ():
            yield Offer("referee", f"spring {name}", f"Spring {name}", roll=rule.stock[name].damage, likely=False)
    here = now.atlas.traps(state, now.atlas.room(state, state.site.room))
    known = [trap for trap in here if now.referee or trap.id in state.site.found]
    for full_name, trap in by_full_name(now.atlas, state, known).items():
        name = trap.trap.name
        said = full_name if sum(name in other.trap.name for other in known) > 1 else name
        if trap.id in state.site.found:
            if now.possible(check) and not rule.resists(trap.trap):
                yield Offer("trap", f"disarm {said}", "Disarm", cost, now.roll(check), name, shared=True)
            yield Offer("trap", f"spring {said}", "Risk it", turns(0), about=name, likely=False)
            yield Offer("trap", f"pay {said}", "Pay its cost", "suffer it on purpose", about=name, likely=False)
        else:
            yield Offer("trap", f"reveal {name}", "Reveal", about=f"{name} (unfound)")
            yield Offer("trap", f"spring {said}", "Spring", about=f"{name} (unfound)", likely=False)

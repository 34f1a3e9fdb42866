"""What a reader must be told before any figure: that much of the dungeon went unseen, and why."""

from collections.abc import Iterator, Mapping

from tenfoot.model.dungeon import Dungeon
from tenfoot.playtest.barriers import CUT_SHORT, Barrier, BarrierKind, Unseen
from tenfoot.playtest.delve import Plan
from tenfoot.playtest.exits_wanted import exits_wanted, rooms_named
from tenfoot.words import listing

_MOST_BARRIERS = 4
_WORTH_NAMING = 0.1
"""The share of the unseen rooms for which a barrier must answer."""

_WHAT_HAPPENED: dict[BarrierKind, str] = {
    "secret": "The secret {way} went unfound",
    "locked": "The locked {way} was never opened",
    "barred": "The {way} stayed barred",
    "stuck": "The stuck {way} was never forced",
    "trap": "A trap turned the party back at the {way}",
    "monsters": "Monsters barred the way to the {way}",
    "given up": "The party could not get past the {way}",
    "effect": "The party never set off the effect that is the only way on",
    "no exits": "No exit led any further",
    "time": "Time ran out",
    "light": "The light ran short",
    "hurt": "The party was too hurt to go on",
    "wiped": "The party was wiped out",
    "left": "The party chose to go home",
    "unfinished": "The simulated party got stuck",
}


def cautions(plan: Plan, unseen: Mapping[str, Unseen], endings: Mapping[str, Mapping[str, float]]) -> list[str]:
    """For each result by its label. The barriers named are those of the one that saw most, as they stop all.

    `endings` has the share of each one's delves that ended in each way.
    """
    lines, rooms = [], len(plan.dungeon.rooms)
    whose = {label: f" ({label})" if len(unseen) > 1 else "" for label in unseen}
    if shares := {label: one.share for label, one in unseen.items() if one.much}:
        amounts = listing(f"{share:.0%}{whose[label]}" for label, share in shares.items())
        lines.append(
            f"Much of the dungeon went unseen: on average {amounts} of its {rooms:,} rooms. "
            "The figures describe only the part that was played."
        )
        best = min(shares, key=shares.__getitem__)
        first, *rest = unseen[best].barriers[:_MOST_BARRIERS]
        named = [first, *(one for one in rest if one.rooms_lost >= _WORTH_NAMING * shares[best] * rooms)]
        lines += [barrier_in_words(plan, one, endings[best], whose[best]) for one in named if one.kind != "no exits"]
    barriers = next(iter(unseen.values())).barriers
    lines += [exits_wanted(plan.dungeon, one.rooms) for one in barriers if one.kind == "no exits"]
    return [*lines, *_dangers_left_out(plan.dungeon), *actions_left_out(plan)]


def actions_left_out(plan: Plan) -> Iterator[str]:
    """Of the rules' own actions, those that differ between the variants. A program's player may well take them."""
    rulesets = [one.rules.actions for one in plan.variants if not one.style.has_player]
    names = dict.fromkeys(name for actions in rulesets for name in actions)
    if changed := [f'"{name}"' for name in names if any(one.get(name) != rulesets[0].get(name) for one in rulesets)]:
        yield (
            "Simulated parties take none of a ruleset's own actions, "
            f"so these figures say nothing of {listing(changed, 'or')}."
        )


def _dangers_left_out(dungeon: Dungeon) -> Iterator[str]:
    if rooms := [room.id for room in dungeon.rooms if any(one.trap or one.occupants for one in room.suggestions)]:
        yield (
            f"The words of {rooms_named(rooms)} suggest traps or monsters that have not been accepted, and so play no "
            "part. Accept or dismiss them in the editor."
        )


def barrier_in_words(plan: Plan, barrier: Barrier, endings: Mapping[str, float], whose: str = "") -> str:
    way = next((way for way in plan.dungeon.passages if way.id == barrier.passage), None)
    what = _WHAT_HAPPENED[barrier.kind].format(way=way and f"{way.kind} between {way.start} and {way.end}")
    if barrier.kind == "time" and plan.turns:
        what = "The evening ended"
    how_often = _how_often(barrier.delves)
    if barrier.passage:
        return f"{what} in {how_often}{whose}. Behind it: {rooms_named(barrier.rooms)}."
    lost = barrier.rooms_lost / barrier.delves
    # A delve may end so with no way on left to take, and the report counts those among its endings.
    ended = _how_often(sum(endings[ending] for ending, kind in CUT_SHORT.items() if kind == barrier.kind))
    if barrier.kind in CUT_SHORT.values() and ended != how_often:
        return (
            f"{what} in {ended}{whose}. "
            f"In {how_often} that was with a way on still to take, and about {lost:,.0f} of the rooms to see."
        )
    return f"{what} in {how_often}{whose}, with about {lost:,.0f} of the rooms still to see."


def _how_often(share: float) -> str:
    return "every delve" if share == 1 else f"{min(max(share, 0.01), 0.99):.0%} of delves"

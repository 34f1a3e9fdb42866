"""The outcomes that have odds, each named from the events that show it, and which of them a line is about."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, get_args

from tenfoot.model import orders as o
from tenfoot.model.effects import Temper
from tenfoot.model.events import Event, clock, encounters, party, places, table
from tenfoot.model.events.notices.party import LuckyFind

MEANINGS = {
    "opened": "a door is opened, or its lock is picked",
    "found": "something hidden is found",
    "lucky_find": "a search earns a lucky find",
    "heard": "something is heard",
    "disarmed": "the trap is disarmed",
    "success": "the roll succeeds, or the answer is yes",
    "hidden": "the party hides",
    "peace": "they part in peace",
    "escaped": "the party gets clean away",
    "pursued": "the party gets away, but is pursued",
    "caught": "the party is caught",
    "won": "the fight is won, or the monsters run",
    "slain": "a monster falls",
    "morale": "a monster's morale breaks",
    "encounter": "an encounter begins",
    "signs": "there are signs of an encounter",
    "surprised": "the party is surprised",
    "monsters_surprised": "the monsters are surprised",
    **{f"reaction_{temper}": f'their temper is "{temper}"' for temper in get_args(Temper)},
    "tell": "a tell is noticed",
    "trap": "a trap fires",
    "harmed": "someone in the party is hurt",
    "down": "someone in the party goes down",
    "death": "someone in the party dies",
    "wipe": "the whole party dies",
    "fatigue": "someone tires",
    "light_out": "a light goes out",
    "dark": "the party is left in the dark",
    "refused": "the line is refused",
}
"""In the order in which they are reported."""

Naming = Mapping[type[Event], Callable[[Any], Mapping[str, object]]]
"""For a kind of event, the outcomes that it may show, each with whether it does."""

_ALWAYS: Naming = {
    places.DoorOpened: lambda e: {"opened": True},
    places.DoorMoved: lambda e: {"opened": e.door.open},
    places.DoorUnlocked: lambda e: {"opened": e.picked},
    places.Found: lambda e: {"found": True},
    LuckyFind: lambda e: {"lucky_find": True},
    places.Listened: lambda e: {"heard": e.heard},
    places.TellNoticed: lambda e: {"tell": True},
    places.TrapFired: lambda e: {"trap": True},
    places.TrapDisarmed: lambda e: {"disarmed": True},
    encounters.EncounterBegan: lambda e: {"encounter": True},
    encounters.GroupJoined: lambda e: {"encounter": True},
    encounters.SignNoticed: lambda e: {"signs": True},
    encounters.PartyHid: lambda e: {"hidden": True},
    encounters.Pursued: lambda e: {"pursued": e.turns},
    encounters.FoeFled: lambda e: {"morale": True},
    encounters.EncounterEnded: lambda e: {
        "peace": e.outcome == "peace",
        "escaped": e.outcome == "fled",
        "won": e.outcome in ("won", "routed"),
        "morale": e.outcome == "routed",
    },
    party.Harmed: lambda e: {"harmed": e.amount and not e.who.is_foe},
    party.Wounded: lambda e: {"harmed": not e.who.is_foe},
    party.Fell: lambda e: {"down": not e.who.is_foe},
    party.Died: lambda e: {"slain": e.who.is_foe, "death": not e.who.is_foe},
    clock.CrawlEnded: lambda e: {"wipe": True},
    clock.LightFailed: lambda e: {"light_out": True, "dark": e.dark},
}
_REACTIONS: Naming = {encounters.Reacted: lambda e: {f"reaction_{e.temper}": True}}
_SURPRISE: Naming = {
    encounters.EncounterBegan: lambda e: {
        "encounter": True,
        "surprised": e.encounter.party_surprised,
        "monsters_surprised": e.encounter.foes_surprised,
    }
}
_TOTALS: Naming = {table.Rolled: lambda e: {f"total {e.total}": e.passed is None, "success": e.passed}}

_SCENERY = frozenset(
    {"create", "cue", "distance", "hp", "improve", "monster", "reaction", "restock", "sign", "surprise"}
)
"""The purposes whose rolls of scenery are not followed, unless the line is about them."""


class Focus(NamedTuple):
    """What is wanted of a line, and so what need not be followed."""

    aims: tuple[str, ...] = ()
    """What the line is for. These are reported even when they have no chance."""
    naming: Naming = _ALWAYS
    idle: frozenset[str] = _SCENERY
    until: type[Event] | None = None
    """An event that decides all that is wanted, and ends the branch."""
    onward: bool = False
    """Whether only an encounter stops the line. Each outcome is then also given by its turn, as "dark@2"."""
    through_fight: bool = False
    """Whether a fight goes on to its end, where play would stop at a death or a question."""


_MEETING = Focus((), {**_ALWAYS, **_REACTIONS, **_SURPRISE}, _SCENERY - {"reaction", "surprise"})
_FOCUS: dict[type[o.Order], Focus] = {
    **dict.fromkeys((o.OpenDoor, o.ForceDoor, o.PickLock, o.BreakLock, o.BashDoor), Focus(("opened",))),
    **dict.fromkeys((o.Search, o.Examine), Focus(("found",))),
    **dict.fromkeys((o.CallEncounter, o.Seek), _MEETING),
    o.Listen: Focus(("heard",)),
    o.Disarm: Focus(("disarmed",)),
    o.Spring: Focus(("trap",)),
    o.Act: Focus(),
    o.Attempt: Focus(("success",)),
    o.Ask: Focus(("success",), _TOTALS),
    o.Fight: Focus(("won",)),
    o.Talk: Focus(("peace",), {**_ALWAYS, **_REACTIONS}, _SCENERY - {"reaction"}, encounters.EncounterBegan),
    o.Flee: Focus(
        ("escaped",), {**_ALWAYS, encounters.RoundBegan: lambda e: {"caught": True}}, until=encounters.RoundBegan
    ),
    **dict.fromkeys((o.Return, o.Stay), Focus(idle=_SCENERY | {"heal"})),
}


def focus_of(orders: Sequence[o.Order]) -> Focus:
    focuses = [_focus_of(order) for order in orders]
    if len(focuses) == 1:
        return focuses[0]
    return Focus(
        tuple(dict.fromkeys(aim for focus in focuses for aim in focus.aims)),
        {kind: names for focus in focuses for kind, names in focus.naming.items()},
        # One order's noise may bring signs of something that arrives as another's turn closes.
        frozenset.intersection(*(focus.idle for focus in focuses)) - {"sign"},
    )


def _focus_of(order: o.Order) -> Focus:
    if isinstance(order, o.RollDice) and order.dice:
        return Focus(naming=_TOTALS)
    if isinstance(order, o.Listen) and order.around:
        return Focus(("heard",), idle=_SCENERY - {"cue"})
    return next((_FOCUS[kind] for kind in type(order).__mro__ if kind in _FOCUS), Focus())

"""The line that someone would type for an order, for the history and for `Offer.line`. Nothing reads it back."""

from collections.abc import Callable, Iterable
from typing import Any

from tenfoot.engine.language import controls, in_play
from tenfoot.model import orders as o
from tenfoot.model.coins import in_words
from tenfoot.model.dungeon import WALLS
from tenfoot.model.orders import Order
from tenfoot.model.state import MINUTES_A_DAY
from tenfoot.words import count


def line_for(orders: Iterable[Order]) -> str:
    parts = []
    for order in orders:
        words = " ".join(str(word) for word in _ALL_WRITERS[type(order)](order) if word not in ("", None))
        parts.append(f"{order.who}: {words}" if order.who else words)
    return "; ".join(parts)


def _if(condition: object, words: object) -> object:
    return words if condition else ""


def _length(span: o.Duration) -> str:
    if not span.minutes:
        return str(span.turns or "")
    units = {"week": 7 * MINUTES_A_DAY, "day": MINUTES_A_DAY, "hour": 60, "minute": 1}
    return next(count(span.minutes // size, unit) for unit, size in units.items() if not span.minutes % size)


def _so_many(number: int, gear: str) -> str:
    """As it would be typed, so "1 tools" is not "1 set of tools"."""
    return f"1 {gear}" if number == 1 else count(number, gear)


def _stride(order: o.Stride) -> tuple[object, ...]:
    far = count(order.feet, "foot") if order.feet else count(order.rooms, "room")
    return (
        "run" if order.running else "go",
        order.target,
        _if(order.back, "back"),
        far,
        _if(order.hazardous, "hazardous"),
    )


def _at_door(verb: str) -> Callable[[o.AtDoor], tuple[object, ...]]:
    return lambda it: (verb, it.target, _if(it.again, "again"), _if(it.skill, f"with {it.skill}"))


def _search(verb: str) -> Callable[[o.Search], tuple[object, ...]]:
    def words(order: o.Search) -> tuple[object, ...]:
        if order.sweep:
            where = "walls" if order.aim == "secrets" else "floor"
        elif order.wall:
            where = f"{order.wall} wall {order.stretch or ''}".strip() if order.wall in WALLS else order.wall
        else:
            where = f"{order.target} for {order.aim}" if order.target and order.aim else order.target or order.aim
        return verb, where, _if(order.again, "again"), _if(order.skill, f"with {order.skill}")

    return words


def _group(group: o.CalledGroup) -> str:
    leader, level = _if(group.leader, f" led by {group.leader}"), _if(group.level, f" level {group.level}")
    return f"{group.number} {group.monster}{leader}{level}{_if(group.stats, f' ({group.stats})')}"


def _groups(groups: tuple[o.CalledGroup, ...]) -> str:
    return " and ".join(map(_group, groups))


def _faction(groups: tuple[o.CalledGroup, ...]) -> object:
    return f"faction {groups[0].faction}" if groups and groups[0].faction else ""


def _enlist(order: o.Enlist) -> tuple[object, ...]:
    verb = "create" if order.rolled else "add hireling" if order.hireling else "add character"
    entries = (f"{key.replace(' ', ':')}={value}" for key, value in order.sheet)
    return verb, order.name, _if(order.calling, f"class={order.calling}"), *entries


def _session(order: o.TimeSession) -> tuple[object, ...]:
    if order.at:
        hour, minute = order.at
        if order.either_half or hour > 12:
            return ("session ends", f"{hour}:{minute:02}")
        return ("session ends", f"{hour % 12 or 12}:{minute:02} {'am' if hour < 12 else 'pm'}")
    return "session", _if(order.extend, "extend"), order.minutes or "off"


def _timer_left(order: o.SetTimerLeft) -> tuple[object, ...]:
    left = _length(o.Duration(order.turns, order.minutes))
    return ("set", order.target, left) if left else ("cancel", order.target)


def _reply(order: controls.Reply) -> tuple[object, ...]:
    if order.way:
        return "choose", order.way
    if order.is_total:
        return ("roll" if order.value is None else order.value,)
    return ("yes" if order.value else "no",)


def _table(order: o.UseTable) -> tuple[object, ...]:
    return "table", order.source or "none", _if(order.place, f"for {order.place}"), order.level, order.room


def _ending(order: o.EndEncounter) -> tuple[object, ...]:
    if order.outcome == "cancelled":
        return ("cancel encounter",)
    return "end encounter", _if(order.outcome != "settled", order.outcome)


def _visit(order: o.Visit) -> tuple[object, ...]:
    size = f"{order.rooms} rooms{_if(order.level, f' level {order.level}')}"
    where = {"generated": f"generated {size}", "unmapped": f"unmapped {order.name}"}.get(order.kind, order.name)
    journey = f"in {_length(o.Duration(minutes=60 * order.hours))}" if order.hours else "at once"
    return "visit", where, _if(order.hours is not None, journey)


def _refill(order: o.ChangeRefill) -> tuple[object, ...]:
    if not order.groups:
        return "restock without", order.room
    return "restock", order.room, "with", _groups(order.groups), _faction(order.groups)


def _just(words: str) -> Callable[[Order], tuple[object, ...]]:
    return lambda it: (words,)


WRITERS: dict[type[Order], Callable[[Any], tuple[object, ...]]] = {
    o.Wait: lambda it: ("spend", it.doing) if it.doing else ("wait", _if(it.span != o.Duration(1), _length(it.span))),
    o.Rest: lambda it: ("rest", _length(it.span)),
    o.Sleep: _just("sleep"),
    o.Eat: _just("eat"),
    o.Tend: lambda it: ("tend", it.patient),
    o.SetTimer: lambda it: ("timer", it.name, it.rolled or _length(it.span), _if(it.secret, "secret")),
    o.TimeSession: _session,
    o.EndSession: _just("end session"),
    o.Pause: _just("pause"),
    o.Resume: _just("resume"),
    o.SetDay: lambda it: ("set day", it.day),
    o.SetHour: lambda it: ("set hour", "{}:{:02}".format(*it.at)),
    o.Go: lambda it: (
        "run" if it.running else "go",
        ", ".join((it.target, *it.onward)),
        _if(it.new_way, "by a new way"),
    ),
    o.Stride: _stride,
    o.Act: lambda it: ("act", it.action, "again" if it.again else it.target),
    o.SetCounter: lambda it: ("set", it.target, str(it.value)),
    o.Reset: lambda it: ("reset", it.target),
    o.SetPace: lambda it: ("pace", it.pace),
    o.SetStealth: lambda it: ("stealth", "on" if it.on else "off"),
    o.MakeNoise: _just("noise"),
    o.Leave: _just("leave"),
    o.Return: lambda it: (
        "return",
        _if(it.span != o.Duration(), "after"),
        _length(it.span),
        _if(it.span.turns, "turns"),
        _if(it.room, f"to {it.room}"),
    ),
    o.Resupply: _just("resupply"),
    o.Stay: lambda it: ("town", _length(it.span), _if(it.span.turns, "turns"), _if(it.resupply, "and resupply")),
    o.Buy: lambda it: ("buy", _so_many(it.number, it.gear), _if(it.price, f"for {it.price}")),
    o.Sell: lambda it: ("sell", it.target, _if(it.price, f"for {it.price}")),
    o.Spend: lambda it: ("pay", it.money, _if(it.on, f"for {it.on}")),
    o.Share: lambda it: ("share", it.money, _if(it.to, f"with {it.to}"), _if(it.sell_first, "after selling")),
    o.Pool: lambda it: ("pool", it.money),
    o.Stow: _just("stow"),
    o.Fetch: lambda it: ("fetch", it.thing or it.money),
    o.SetKit: lambda it: ("kit", _so_many(it.number, it.gear)),
    o.Hire: lambda it: ("hire", it.name, _if(it.calling, f"as {it.calling}")),
    o.Bury: lambda it: ("bury", it.target),
    o.Travel: lambda it: ("travel", it.hours),
    o.TravelOn: _just("travel on"),
    o.TurnBack: _just("travel back"),
    o.Visit: _visit,
    o.Restock: _just("restock"),
    o.RestockAndReturn: _just("restock and return"),
    o.DeclineRestocking: _just("restock none"),
    o.LeaveDoorOpen: lambda it: ("restock without", f"door {it.door}" if it.door else "doors"),
    o.OpenDoor: _at_door("open"),
    o.CloseDoor: _at_door("close"),
    o.SpikeDoor: _at_door("spike"),
    o.UnlockDoor: _at_door("unlock"),
    o.PickLock: _at_door("pick"),
    o.ForceDoor: _at_door("force"),
    o.BreakLock: _at_door("break"),
    o.BashDoor: _at_door("bash"),
    o.Inspect: _at_door("look at"),
    o.Listen: lambda it: ("listen around",) if it.around else _at_door("listen")(it),
    o.Search: _search("search"),
    o.Examine: _search("examine"),
    o.Disarm: lambda it: (
        "disarm",
        it.target,
        _if(it.on, f"on the {it.on}"),
        _if(it.again, "again"),
        _if(it.allowed, "allowed"),
    ),
    o.Spring: lambda it: ("spring", it.target, _if(it.again, "again")),
    o.PayCost: lambda it: ("pay", it.target, _if(it.again, "again")),
    o.Take: lambda it: ("take", it.target),
    o.Use: lambda it: ("use", it.target),
    o.Drop: lambda it: ("drop", it.target if it.gear or it.number == 1 else f"{it.number} {it.target}"),
    o.DropCoins: lambda it: ("drop", "coins" if it.coins is None else in_words(it.coins, dict(it.metals))),
    o.GiveCoins: lambda it: ("give", it.target, in_words(it.coins, dict(it.metals))),
    o.Kindle: lambda it: ("refill",) if it.refill else ("light", it.target) if it.target else ("relight",),
    o.Douse: lambda it: ("douse", it.target),
    o.Cast: lambda it: (
        "cast",
        it.spell,
        it.span and f"for {_length(it.span)}",
        _if(it.rolled, f"for {it.rolled}"),
        _if(it.target, f"on {it.target}"),
    ),
    o.Talk: _just("talk"),
    o.Fight: lambda it: ("fight", _if(it.to_the_end, "on"), _if(it.luck, "with luck")),
    o.Flee: lambda it: ("flee", it.target, _if(it.bait, f"dropping {it.bait}")),
    o.Withdraw: _just("withdraw"),
    o.Block: lambda it: ("block", it.target),
    o.EndEncounter: _ending,
    o.TurnUndead: lambda it: ("turn undead", _if(it.level, f"level {it.level}")),
    o.RemoveFoe: lambda it: ("remove", it.target, _if(it.fled, "fled")),
    o.SetAttitude: lambda it: ("set faction", it.faction, it.temper),
    o.CheckLoyalty: lambda it: ("loyalty", it.target),
    o.AddBestiary: lambda it: ("add bestiary", it.source),
    o.Hide: _just("hide"),
    o.Seek: _just("seek"),
    o.CallEncounter: lambda it: (
        "encounter",
        "stock" if it.from_stock else _groups(it.groups),
        _if(it.in_lair, "in lair"),
        _faction(it.groups),
    ),
    o.SetDisguise: lambda it: ("set disguise", it.disguise or "off", _if(it.group, f"for group {it.group + 1}")),
    o.SetLevel: lambda it: ("set level", it.level, _if(it.group, f"for group {it.group + 1}")),
    o.CallCheck: _just("check"),
    o.Alarm: _just("alarm"),
    o.Enlist: _enlist,
    o.NewParty: lambda it: ("create party", _if(it != o.NewParty(), it.size)),
    o.Rename: lambda it: ("rename", it.target, "to", it.name),
    o.Dismiss: lambda it: ("remove", it.target),
    o.Marshal: lambda it: ("order", ", ".join(it.names)),
    o.Harm: lambda it: ("harm", it.target, it.amount),
    o.Heal: lambda it: ("heal", it.target, it.amount, _if(it.magical, "magic")),
    o.Give: lambda it: ("give", it.target, it.number, it.gear),
    o.Carry: lambda it: ("carry", it.number, it.gear),
    o.Afflict: lambda it: ("condition", it.target, it.condition),
    o.Cure: lambda it: ("cure", it.target, it.condition),
    o.Attempt: lambda it: (
        "test",
        it.figure,
        _if(it.edge, f"{it.edge:+}"),
        _if(it.difficulty, f"against {it.difficulty}"),
        _if(it.advantage != "neither", f"with {it.advantage}"),
    ),
    o.Award: lambda it: ("award", it.target, it.xp, _if(it.each, "each")),
    o.AwardTick: lambda it: ("award", it.target, "a tick in", it.skill),
    o.Improve: lambda it: ("improve", ", ".join(it.skills)),
    o.EditSheet: lambda it: ("set", it.target, it.entry, it.value),
    o.SetAlive: lambda it: ("set", it.target, "alive" if it.alive else "dead"),
    o.SetDoor: lambda it: ("set", it.target, it.state),
    o.SetLightLeft: lambda it: ("set", it.target, it.turns) if it.turns else ("cancel", it.target),
    o.SetTimerLeft: _timer_left,
    o.AddParty: lambda it: ("add party", it.source),
    o.AddRoom: lambda it: ("add room", it.number, it.side, it.name),
    o.AddDoor: lambda it: ("add door", it.door, _if(it.secret, "secret"), _if(it.to, f"to {it.to}")),
    o.Describe: lambda it: ("describe", it.part, it.target, f"{it.key}={it.value}"),
    o.EditDungeon: _just("edit the dungeon"),
    o.SetRoom: lambda it: ("set room", it.room, "instead" if it.instead else ""),
    o.NameRoom: lambda it: ("name", it.number, it.name),
    o.Reveal: lambda it: ("reveal", "all things" if it.things else it.target),
    o.Note: lambda it: ("note", it.text),
    o.AmendNote: lambda it: ("amend", it.number, it.text),
    o.Tell: lambda it: ("whisper" if it.to else "tell", it.to, it.text),
    o.SetDice: lambda it: ("dice", it.mode),
    o.Ask: lambda it: ("ask", _if(it.likelihood != "even", it.likelihood), it.question),
    o.UseTable: _table,
    o.UsePrices: lambda it: ("prices", it.source),
    o.ChangeRules: lambda it: ("rules", it.source) if it.source else ("set", it.setting, it.value),
    in_play.TypedGift: lambda it: ("give", it.target, it.words),
    in_play.TypedEntry: lambda it: ("set", it.target, it.words),
    controls.Reply: _reply,
    controls.Undo: lambda it: ("undo", _if(it.lines > 1, it.lines)),
    controls.Redo: lambda it: ("redo", _if(it.lines > 1, it.lines)),
    controls.Override: lambda it: ("override", *(f"{name}={total}" for name, total in it.rolls.items())),
}
"""A page may send any of these."""

_ALL_WRITERS: dict[type[Order], Callable[[Any], tuple[object, ...]]] = WRITERS | {
    o.AddOccupants: lambda it: ("add monster", _groups(it.groups), _faction(it.groups), "in", it.room),
    o.ChangeRefill: _refill,
    o.AddTrap: lambda it: ("add trap", it.stock, _if(it.name, f"as {it.name}"), it.on and f"on {it.on.words}"),
    o.AddTreasure: lambda it: ("add treasure", it.treasure.words, _if(it.hidden, "hidden")),
}
"""With those that hold what a reader has made, which a page sends as a form."""

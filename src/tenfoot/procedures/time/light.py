"""Light: what burns, for how long, and what the dark does."""

from collections.abc import Collection, Iterator
from datetime import datetime, timedelta
from typing import Annotated, Literal

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.dungeon import Room
from tenfoot.model.events.clock import LightChanged, LightFailed, LightLow
from tenfoot.model.events.notices.exploring import HowToRelight
from tenfoot.model.events.table import Modifier
from tenfoot.model.fields import Figure, Name, Positive, Turns, about
from tenfoot.model.marks import Mark, is_overland
from tenfoot.model.orders import Douse, Kindle
from tenfoot.model.party import Character, gear_name
from tenfoot.model.state import Light, State
from tenfoot.procedures.core.actors import has, lacking, stock, supplies_on_paper, use_up
from tenfoot.procedures.core.context import Context, RollKind
from tenfoot.procedures.core.moments import DarkFalling, GoneIn, LightComing, TurnClosing
from tenfoot.procedures.core.settings import RuleTexts, Settings, ruling
from tenfoot.procedures.encounters import disguises
from tenfoot.procedures.time.real_time import later
from tenfoot.words import capital, count, find, indefinite, listing, require

MAX_LIGHTS = 50

_WARNED = Mark("low", known_to="referee", scope="crawl")


class Lighting(Settings, frozen=True):
    tracked: Annotated[bool, ruling("Whether light is kept track of at all.")] = True
    lasts: Annotated[
        Literal["turns", "minutes", "event"],
        about(
            "What a light's life is counted in. It is turns, or real minutes. With event, only a roll puts a light out."
        ),
    ] = "turns"
    torch: Annotated[Positive, about("How long a torch burns.")] = 6
    lantern: Annotated[Positive, ruling("How long a lantern burns on a flask of oil.")] = 24
    others: Annotated[
        dict[str, Positive], about("Other lights and how long they burn. Give them like { candle = 3 }.")
    ] = {}
    first: Annotated[Name, about("The light that a party sets out with.")] = "torch"
    warning: Annotated[Turns, about("How long a light has left when the warning comes.")] = 1
    relight: Annotated[bool, about("Whether the last light is replaced from stock without asking.")] = False
    shown: Annotated[
        Literal["exact", "vague", "hidden"], ruling("What players are told of how long their light will last.")
    ] = "exact"
    dark_penalty: Annotated[Figure, about("The change to the party's rolls in the dark.")] = 0
    dark_spares_listening: Annotated[bool, ruling("Whether listening is spared what the dark does to rolls.")] = True
    dark_halves_speed: Annotated[bool, about("Whether the party moves at half speed in the dark.")] = False
    dark_forbids: Annotated[
        tuple[Literal["attack", "search"], ...], about("What cannot be done at all by someone who cannot see.")
    ] = ()
    infravision: Annotated[tuple[Name, ...], about("The classes that see in the dark.")] = ()
    untimed: Annotated[tuple[Name, ...], about("The lights that only an effect puts out, whatever the others do.")] = ()
    shared: Annotated[bool, about("Whether a new light has only what is left to one that is burning.")] = False
    uses: Annotated[dict[str, Positive], about("How many uses each light has. Give them like { torch = 3 }.")] = {}
    used_by: Annotated[
        Literal["lighting", "effects", "turns"],
        about("What takes a use. It is each lighting, each effect that burns it, or each end of the light's turns."),
    ] = "lighting"
    dark_disadvantage: Annotated[bool, about("Whether the dark gives disadvantage on rolls.")] = False

    @property
    def veiled(self) -> bool:
        return self.shown != "exact"

    def lit(self, state: State) -> bool:
        for light in state.party.lights:
            if light.lit:
                return True
        return not self.tracked or is_overland(state)

    def blind(self, state: State, who: Character) -> bool:
        return not self.lit(state) and not (who.dark_sight or who.calling in self.infravision)

    def shows(self, state: State, room: Room) -> bool:
        """Whether anyone can see what the room looks like."""
        if room.glow or self.lit(state):
            return True
        return not all(self.blind(state, one) for one in state.party.living() or state.party.members)

    def forbids(self, state: State, who: Character, action: str) -> bool:
        return action in self.dark_forbids and self.blind(state, who)

    def hinders(self, state: State, who: Character, roll_kind: RollKind) -> bool:
        return not (roll_kind == "listen" and self.dark_spares_listening) and self.blind(state, who)

    def penalties(self, state: State, who: Character, roll_kind: RollKind) -> list[Modifier]:
        return [("darkness", self.dark_penalty)] if self.dark_penalty and self.hinders(state, who, roll_kind) else []

    def sources(self) -> dict[str, int]:
        return {"torch": self.torch, "lantern": self.lantern, **self.others}

    def is_timed(self, kind: str) -> bool:
        return self.lasts != "event" and kind not in map(str.lower, self.untimed)

    def uses_once_lit(self, uses: int | None) -> int | None:
        return uses - 1 if uses and self.used_by == "lighting" else uses

    def mistakes(self, callings: Collection[str]) -> Iterator[tuple[tuple[str, ...], str]]:
        if self.used_by == "turns" and self.lasts != "turns":
            yield ("used_by",), 'these lights do not burn by turns. Give lasts = "turns".'
        for key, names in (("untimed", self.untimed), ("uses", self.uses)):
            for name in names:
                if name.lower() not in self.sources():
                    yield (key,), f'there is no light "{name}". Choose {listing(self.sources(), "or")}.'

    def explain(self) -> RuleTexts:
        if not self.tracked:
            yield "light.sources", "Light is not tracked."
            return
        unit = "real minute" if self.lasts == "minutes" else "turn"
        burning = listing(
            f"{indefinite(name)} for {count(span, unit)}"
            for name, span in self.sources().items()
            if self.is_timed(name)
        )
        lasting = "A light burns until a roll puts it out." if self.lasts == "event" else f"Lights burn: {burning}."
        yield "light.sources", f"{lasting} A lantern burns oil. A doused light keeps what it had left."
        if self.untimed and self.lasts != "event":
            yield "light.sources", f"{capital(indefinite(listing(self.untimed, 'or')))} burns until a roll puts it out."
        if self.shared:
            yield "light.sources", "A new light shares the time that is left to one that is burning."
        for name, uses in self.uses.items():
            lasts = f"can be lit {count(uses, 'time')}" if self.used_by == "lighting" else f"has {count(uses, 'use')}"
            flask = " on a flask of oil" if fuel_for(name) == "oil" else ""
            yield "light.uses", f"{capital(indefinite(name))} {lasts}{flask}."
        if self.uses and self.used_by == "turns":
            yield "light.uses", "Each use lasts for the turns that the light is given."
        if self.shown != "exact":
            yield "light.sources", f"How long a light has left is {self.shown} for the players."
        but = " but listening" if self.dark_spares_listening else ""
        effects = [f"is at {self.dark_penalty} on all its rolls{but}"] if self.dark_penalty else []
        effects += [f"has disadvantage on attacks, saves and all checks{but}"] if self.dark_disadvantage else []
        effects += ["moves at half speed"] if self.dark_halves_speed else []
        effects += [f"cannot {action}" for action in self.dark_forbids]
        if effects:
            yield "light.dark", f"In the dark the party {listing(effects)}."
        if self.infravision:
            yield "light.dark", f"These see without light: {listing(self.infravision)}."


def kindle(ctx: Context, order: Kindle) -> None:
    """Light a doused light again, or else a fresh one."""
    rule, lights = ctx.rules.light, ctx.state.party.lights
    if not rule.tracked:
        raise Refused(
            "These rules do not track light.", code="not_in_rules", typing='To track it, say "set light.tracked true".'
        )
    doused = {light.name: light for light in lights if not light.lit}
    typed = gear_name(order.target)
    if not order.refill and (old := find(typed, doused) if typed else next(iter(doused.values()), None)):
        until = later(ctx.now, timedelta(seconds=old.seconds)) if old.seconds and ctx.now else None
        relit = replace(old, lit=True, until=until, seconds=0, uses=rule.uses_once_lit(old.uses))
        ctx.emit(LightChanged(_sharing(ctx, relit), "relit", veiled=rule.veiled))
        shed(ctx)
        return
    kind = require(typed, {name: name for name in rule.sources()}, "light") if typed else _at_hand(ctx)
    if kind is None:
        raise lacking("The party has nothing left to burn.", ctx.state.party.living()[0], "torch", 3)
    _light_fresh(ctx, kind, refill=order.refill)
    shed(ctx)


def shed(ctx: Context) -> None:
    """A new light shows the party its room, and what it has met."""
    ctx.happen(LightComing())
    disguises.show_unseen(ctx)


def douse(ctx: Context, order: Douse) -> None:
    burning = {light.name: light for light in ctx.state.party.lights if light.lit}
    if not burning:
        raise Refused("No light is burning.", code="nothing_there")
    every = order.target.lower() in ("", "all", "lights")
    for light in list(burning.values()) if every else [require(order.target, burning, "burning light")]:
        seconds = _seconds_left(light, ctx.now)
        ctx.emit(LightChanged(replace(light, lit=False, until=None, seconds=seconds), "doused"))
    notice_dark(ctx)


def notice_dark(ctx: Context, moment: GoneIn | None = None) -> None:
    if ctx.rules.triggers and not (ctx.rules.light.lit(ctx.state) or ctx.room.glow):
        ctx.happen(DarkFalling())


def set_out(ctx: Context) -> None:
    """A party goes in with a light burning, if it has one."""
    if not ctx.rules.light.lit(ctx.state) and (ctx.state.party.lights or _at_hand(ctx)):
        kindle(ctx, Kindle())


def burn(ctx: Context, moment: TurnClosing) -> None:
    """After a turn, warn of lights that run low and put out those that are spent."""
    rule = ctx.rules.light
    for light in ctx.state.party.lights:
        if not light.lit or (light.left != 0 and light.left != rule.warning):
            continue
        uses_to_come = (light.uses or 1) - 1 if rule.used_by == "turns" else 0
        if light.left == 0 and uses_to_come:
            renewed = replace(light, uses=uses_to_come, left=rule.sources().get(light.kind, 1))
            ctx.emit(LightChanged(renewed, "burned", veiled=rule.veiled))
        elif light.left == 0:
            fail(ctx, light)
        elif not uses_to_come:
            ctx.emit(LightLow(light.name, rule.shown == "hidden"))


def burn_by_the_clock(ctx: Context, now: datetime) -> None:
    """Do the same for lights that last by real minutes."""
    rule = ctx.rules.light
    for light in ctx.state.party.lights:
        if not (light.lit and light.until):
            continue
        if now >= light.until:
            fail(ctx, light)
        elif now >= light.until - timedelta(minutes=rule.warning) and ctx.first_time(
            _WARNED, light.name, light.until.isoformat()
        ):
            ctx.emit(LightLow(light.name, rule.shown == "hidden"))


def pause(ctx: Context, at: datetime) -> None:
    """Lights that last by real minutes do not burn between sessions."""
    for light in ctx.state.party.lights:
        if light.lit and light.until:
            ctx.emit(LightChanged(replace(light, until=None, seconds=_seconds_left(light, at)), "paused"))


def resume(ctx: Context, now: datetime) -> None:
    for light in ctx.state.party.lights:
        if light.lit and light.seconds:
            burning = replace(light, until=later(now, timedelta(seconds=light.seconds)), seconds=0)
            ctx.emit(LightChanged(burning, "resumed", veiled=ctx.rules.light.veiled))


def _seconds_left(light: Light, now: datetime | None) -> int:
    return max(1, int((light.until - now).total_seconds())) if light.until and now else light.seconds


def wear_down(ctx: Context) -> None:
    """Take a use from each burning light that has any."""
    for light in [one for one in ctx.state.party.lights if one.lit and one.uses is not None]:
        if light.uses and light.uses > 1:
            ctx.emit(LightChanged(replace(light, uses=light.uses - 1), "burned", veiled=ctx.rules.light.veiled))
        else:
            fail(ctx, light)


def fail(ctx: Context, light: Light, *, put_out: bool = False) -> None:
    """One that is only `put_out` is kept, if it can be lit again."""
    rule = ctx.rules.light
    uses = (light.uses or 0) if put_out and rule.used_by == "lighting" else 0
    last = light.lit and rule.tracked and not any(other.lit and other is not light for other in ctx.state.party.lights)
    doused = any(not other.lit for other in ctx.state.party.lights)
    spare = last and rule.relight and bool(uses or doused or _at_hand(ctx))
    ctx.emit(LightFailed(light.name, dark=last and not spare and not ctx.state.party.outside, uses=uses))
    if spare:
        kindle(ctx, Kindle())
    elif last:
        ctx.darkened = True
        ctx.hint(HowToRelight(), "relight")
        notice_dark(ctx)


def free_name(state: State, kind: str) -> str:
    if len(state.party.lights) >= MAX_LIGHTS:
        raise Refused(
            f"The party has {MAX_LIGHTS} lights, which is the limit.",
            code="out_of_range",
            typing='Remove one with "cancel".',
        )
    taken = {light.name for light in state.party.lights}
    names = (kind if number == 1 else f"{kind} {number}" for number in range(1, MAX_LIGHTS + 1))
    return next(name for name in names if name not in taken)


def _light_fresh(ctx: Context, kind: str, *, refill: bool = False) -> None:
    rule, state = ctx.rules.light, ctx.state
    same = [light for light in state.party.lights if light.kind == kind]
    refill = refill and bool(same)
    if (
        kind == "lantern"
        and not refill
        and not supplies_on_paper(ctx)
        and len(same) >= stock(state.party.members, kind)
    ):
        if same:
            raise Refused("Every lantern is alight already.", code="lacks_gear", remedies=[Kindle(kind, refill=True)])
        raise Refused("The party has no lantern.", code="lacks_gear")
    name = min(same, key=lambda light: light.left or 0).name if refill else free_name(state, kind)
    use_up(ctx, fuel_for(kind))
    span = rule.sources()[kind]
    light = Light(name, kind, uses=rule.uses_once_lit(rule.uses.get(kind)))
    if rule.is_timed(kind) and rule.lasts == "minutes" and ctx.now:
        light.until = later(ctx.now, timedelta(minutes=span))
    elif rule.is_timed(kind):  # With no real time to go by, a turn stands for its own length.
        light.left = -(-span // ctx.rules.turn.minutes) if rule.lasts == "minutes" else span
    ctx.emit(LightChanged(_sharing(ctx, light), "refilled" if refill else "lit", fuel_for(kind), rule.veiled))


def _sharing(ctx: Context, light: Light) -> Light:
    """Where lights share a timer, it has only what is left to another."""
    if not (ctx.rules.light.shared and ctx.rules.light.is_timed(light.kind)):
        return light
    for other in ctx.state.party.lights:
        if other.lit and not other.magical and other.name != light.name and (other.left or other.until):
            return replace(light, left=other.left, until=other.until)
    return light


def _at_hand(ctx: Context) -> str | None:
    """The kind of light to reach for: the last used, if there is fuel for it."""
    rule = ctx.rules.light
    sources = rule.sources()
    for kind in (ctx.state.party.last_light, rule.first, *sources):
        if kind in sources and has(ctx, kind) and ((fuel := fuel_for(kind)) == kind or has(ctx, fuel)):
            return kind
    return None


def fuel_for(kind: str) -> str:
    return "oil" if kind == "lantern" else kind

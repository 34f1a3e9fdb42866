"""Effects of the rules' own that wait for a moment, wherever the party is."""

from typing import Annotated, Literal

from tenfoot.model.causes import Cause
from tenfoot.model.fields import InSix, Positive, about, limits
from tenfoot.model.marks import Mark, is_overland
from tenfoot.procedures.core import moments as m
from tenfoot.procedures.core.context import Context, Origin, RollReason
from tenfoot.procedures.own_rules.happenings import Happening
from tenfoot.words import listing

Cue = Literal[
    "turn", "arrive", "noise", "dark", "light", "rest", "encounter", "round", "encounter end", "go in", "come out",
    "fight end", "day", "down", "bash", "cast", "eat", "force", "listen", "pick", "search",
]  # fmt: skip

CUE_MEANINGS: dict[Cue, str] = {
    "turn": "a turn ends",
    "arrive": "the party walks into a room",
    "noise": "a turn becomes loud",
    "dark": "the party is left in the dark",
    "light": "a light is lit",
    "rest": "a rest is finished",
    "encounter": "an encounter begins",
    "round": "a round of a fight begins",
    "encounter end": "an encounter ends",
    "fight end": "an encounter that came to blows ends",
    "go in": "the party goes into the dungeon",
    "come out": "the party comes out",
    "day": "24 hours have passed",
    "down": "one of the party falls, but lives",
    "bash": "someone spends a turn bashing a door",
    "cast": "someone casts a spell",
    "eat": "someone eats",
    "force": "someone tries to force a door",
    "listen": "someone listens",
    "pick": "someone tries a lock",
    "search": "someone searches",
}
_CUES: dict[type[m.Moment], Cue] = {
    m.TurnClosing: "turn", m.Arriving: "arrive", m.Noise: "noise", m.DarkFalling: "dark", m.LightComing: "light",
    m.RestFinishing: "rest", m.EncounterStarting: "encounter", m.RoundStarting: "round",
    m.EncounterEnding: "encounter end", m.GoneIn: "go in", m.Falling: "down",
}  # fmt: skip

_TIMES = Mark("trigger", known_to="party", scope="crawl")


class RuleTrigger(Happening, frozen=True, kw_only=True):
    on: Annotated[tuple[Cue, ...], limits(min_length=1), about("The moments that it waits for.")] = ("turn",)
    every: Annotated[Positive, about("How many of those it takes. With 4, it happens at every fourth.")] = 1
    chance: Annotated[InSix, about("The chance in 6 that it then happens.")] = 6

    def __str__(self) -> str:
        moments = listing((CUE_MEANINGS[cue] for cue in self.on), "or")
        opening = f"when {moments}" if self.every == 1 else f"once in every {self.every} times that {moments}"
        chance = f", on {self.chance}-in-6" if self.chance < 6 else ""
        return f"{opening}{self.conditions()}{chance}, {self.outcome() or 'the table is told'}"


def fire_triggers(ctx: Context, moment: m.Moment) -> bool:
    """Says whether they halt the party."""
    if not (cue := _cue_of(ctx, moment)):
        return False
    cues = {cue, "fight end"} if isinstance(moment, m.EncounterEnding) and moment.fought else {cue}
    met, actor = ctx.state.encounter, moment.who.who if isinstance(moment, m.Doing | m.Falling) else None
    for name, trigger in ctx.rules.triggers.items():
        if not cues.isdisjoint(trigger.on) and ctx.state.party.anyone_alive() and _goes_off(ctx, name, trigger):
            trigger.befall(ctx, Origin(Cause("other", name), actor, f"trigger.{name}"), "save")
    return bool(ctx.moving_to) or ctx.state.encounter is not met


def _cue_of(ctx: Context, moment: m.Moment) -> Cue | None:
    match moment:
        case m.ComingOut():
            return "come out"
        case m.DayEnding():
            return "day"
        case _ if is_overland(ctx.state):
            return None
        case m.Doing():
            return moment.deed
        case m.Noise(first=False) | m.Arriving(walked=False) | m.EncounterEnding(outcome="cancelled"):
            return None
        case m.Arriving() if moment.room.kind != "room":
            return None
    return _CUES[type(moment)]


def _goes_off(ctx: Context, name: str, trigger: RuleTrigger) -> bool:
    if not trigger.is_allowed(ctx):
        return False
    if trigger.every > 1:
        times = (ctx.marked(_TIMES, name) + 1) % trigger.every
        ctx.mark(_TIMES, name, to=times)
        if times:
            return False
    reason = RollReason("trigger", f"trigger.{name}", secret=True, subject=name)
    return trigger.chance == 6 or ctx.under("d6", trigger.chance, reason)

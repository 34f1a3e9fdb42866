"""Actions that a ruleset adds, such as foraging: a cost, a roll and effects."""

from collections.abc import Collection, Iterator
from typing import Annotated, Literal

from tenfoot.errors import Refused
from tenfoot.model.atlas import Exit
from tenfoot.model.causes import Cause
from tenfoot.model.effects import Effect, OpenEffect, ShutEffect, nested
from tenfoot.model.events.notices.own_rules import ActionTaken
from tenfoot.model.fields import Name, Positive, Text, Turns, about
from tenfoot.model.marks import Mark
from tenfoot.model.orders import Act, AtDoor
from tenfoot.model.party import Character
from tenfoot.procedures.core import costs
from tenfoot.procedures.core.actors import choose
from tenfoot.procedures.core.context import Context, Origin
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.core.tries import Tries, describe_tries, note_try, tried, unskilled
from tenfoot.procedures.doors.exits import door_meant, must_shut
from tenfoot.procedures.own_rules.happenings import Happening
from tenfoot.procedures.senses.noise import make_noise
from tenfoot.words import capital, count, listing, require, sentence

Where = Literal["dungeon", "door", "encounter", "outside", "anywhere"]

_WHERE: dict[Where, str] = {
    "dungeon": "while exploring", "door": "at a door", "encounter": "in an encounter", "outside": "outside",
    "anywhere": "anywhere",
}  # fmt: skip
_TRIED = Mark("action tried", known_to="party")
_TURNS_SPENT = Mark("action turns", known_to="party")


class OwnAction(Happening, frozen=True, kw_only=True):
    help: Annotated[Text, about("What it is for, in a sentence.")] = ""
    where: Annotated[Where, about("Where it can be done.")] = "dungeon"
    turns: Annotated[Turns, about("The turns that it takes. Outside or in an encounter it takes none.")] = 1
    costs: Annotated[dict[str, Positive], about("What it takes off the sheet. Give it like { stamina = 1 }.")] = {}
    uses: Annotated[dict[str, Positive], about("The gear that it uses up. Give it like { spike = 2 }.")] = {}
    tool: Annotated[Name, about("Gear without which it cannot be done.")] = ""
    loud: Annotated[bool, about("Whether it is loud.")] = False
    tries: Annotated[Tries, about("How often one character may try it in one room, or at one door.")] = "any"

    def needs(self) -> tuple[str, ...]:
        return tuple(self.costs)

    def mistakes(self, callings: Collection[str]) -> Iterator[tuple[tuple[str, ...], str]]:
        if self.failure and self.check.automatic:
            yield ("failure",), 'with no roll it cannot fail. Give the action a "check".'
        if self.where != "door" and any(_names_no_door(effect) for effect, _ in nested(self.all_effects())):
            yield ("where",), 'an effect opens or shuts a door, and names none. Make this "door".'

    @property
    def outlay(self) -> list[str]:
        """What it costs besides time."""
        return costs.cost_in_words(self.costs, self.uses)

    def __str__(self) -> str:
        takes = listing([count(self.turns, "turn") if self.turns else "no turn", *self.outlay])
        parts = [f"it is done {_WHERE[self.where]}{self.conditions()}", f"It takes {takes}"]
        parts[-1] += f", with {self.tool}" if self.tool else ""
        parts[-1] += ", and is loud" if self.loud else ""
        parts += [f"Then {outcome}"] if (outcome := self.outcome()) else []
        return ". ".join(parts)

    def text(self) -> str:
        return f"{sentence(self.help)} {capital(str(self))}.{describe_tries(self.tries)}".strip()


def _names_no_door(effect: Effect) -> bool:
    return isinstance(effect, OpenEffect | ShutEffect) and not effect.passage


def fits_here(now: Situation, action: OwnAction) -> bool:
    state = now.state
    fits = {"encounter": state.encounter, "outside": state.party.outside and not state.encounter, "anywhere": True}
    return bool(fits.get(action.where, now.exploring))


def split_name(names: Collection[str], typed: str) -> tuple[str, str] | None:
    """The longest of the names that some words begin with, and the rest of the words."""
    words = typed.split()
    for length in range(len(words), 0, -1):
        if (name := " ".join(words[:length]).lower()) in names:
            return name, " ".join(words[length:])
    return None


def act(ctx: Context, order: Act) -> Act | None:
    """One turn of an action. Its cost is paid, and its roll made, in the last."""
    name, words = _meant(ctx, order)
    action = ctx.rules.actions[name]
    if not (fits_here(ctx, action) and action.is_allowed(ctx)):
        rule = f"{capital(name)} is done {_WHERE[action.where]}{action.conditions()}."
        raise Refused(rule + action.count_in_the_way(ctx), code="unavailable")
    way = _door(ctx, name, order, words)
    place = f"{name}/{way.passage.id if way else ctx.state.site.room}"
    who = choose(ctx, order.who, action.check.rating, lambda one: _objection(ctx, name, place, one))
    costs.must_have(ctx, who, ({action.tool: 1} if action.tool else {}) | action.uses)
    turns = action.turns if ctx.exploring else 0
    if turns:
        ctx.spend(who)
    done = ctx.marked(_TURNS_SPENT, place, who.id) + 1
    ctx.mark(_TURNS_SPENT, place, who.id, to=done if done < turns else 0)
    if not order.turns:
        ctx.announce(ActionTaken(who.who, name, way.title if way else ""))
    if done >= turns:
        _finish(ctx, name, place, who, way)
    if action.loud:
        make_noise(ctx)
    return Act(name, again=bool(way), turns=turns - done, who=who.name if who.id else "") if done < turns else None


def _finish(ctx: Context, name: str, place: str, who: Character, way: Exit | None) -> None:
    action, cause = ctx.rules.actions[name], Cause("action", name)
    note_try(ctx, _TRIED, place, who, action.tries)
    costs.pay(ctx, who, action.costs, action.uses, cause)
    action.befall(ctx, Origin(cause, who.who, f"action.{name}", door=way.passage.id if way else ""), "check")


def _meant(ctx: Context, order: Act) -> tuple[str, str]:
    if not (actions := ctx.rules.actions):
        raise Refused("These rules add no actions of their own.", code="not_in_rules")
    first, _, rest = order.action.partition(" ")
    name, words = split_name(actions, order.action) or (require(first, {one: one for one in actions}, "action"), rest)
    return name, order.target or words


def _door(ctx: Context, name: str, order: Act, words: str) -> Exit | None:
    if ctx.rules.actions[name].where != "door":
        if words:
            raise Refused(f'{capital(name)} is not done to anything, such as "{words}".', code="not_understood")
        return None
    again = order.again or words.lower() == "again"
    way = must_shut(door_meant(ctx, AtDoor("" if again else words, again), open=True))
    if ctx.state.site.door(way.passage).broken:
        raise Refused(f"{capital(way.title)} is in pieces.", code="already_so")
    return way


def _objection(ctx: Context, name: str, place: str, who: Character) -> Refused | None:
    action = ctx.rules.actions[name]
    if not action.is_for(who):
        return Refused(f"{capital(name)} is {action.whom_it_is_for()}, and so not for {who.name}.", code="cannot_act")
    if not action.check.open_to(who):
        return unskilled(who, "at that", f"action.{name}")
    return costs.short_of(ctx, who, action.costs) or tried(ctx, _TRIED, place, who, action.tries, "that here")

"""Searching in the open: a skill for one stated aim, or Luck for everything at once."""

from collections.abc import Iterable
from typing import Annotated

from tenfoot.errors import Refused
from tenfoot.model.events.notices.party import LuckyFind
from tenfoot.model.events.places import SearchArea, Searched
from tenfoot.model.fields import Name, about
from tenfoot.model.marks import Mark
from tenfoot.model.orders import Aim, Search
from tenfoot.model.party import Character
from tenfoot.procedures.core.actors import choose
from tenfoot.procedures.core.checks import Check, CheckRequest, Luck, Skill
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.settings import RuleTexts, ruling
from tenfoot.procedures.effects.table_rows import roll_fortune
from tenfoot.procedures.search.base import Searching, WayToSearch
from tenfoot.procedures.search.hidden import KINDS, conclude, findable, thing_meant, too_dark
from tenfoot.words import find, listing

_LUCK = Luck(offered=False)

_LUCKY_FIND = Mark("lucky find", known_to="party")


class Aimed(Searching, frozen=True, tag="aimed"):
    """A skill roll for a stated aim, or a Luck test for every aim."""

    traps: Annotated[tuple[Name, ...], about("The skills that find traps.")] = ()
    treasure: Annotated[tuple[Name, ...], about("The skills that find treasure.")] = ()
    secrets: Annotated[tuple[Name, ...], about("The skills that find secret doors.")] = ()
    lucky_find: Annotated[Name, about("The table for a lucky search where there is nothing. Empty is none.")] = ""
    once_a_room: Annotated[bool, ruling("Whether a room gives only one lucky find.")] = False

    def search(self, ctx: Context, order: Search) -> None:
        if order.skill.lower() == "luck":
            self._by_luck(ctx, order)
            return
        aim: Aim = order.aim or ("secrets" if order.wall else "traps" if order.target else "")
        if not aim:
            raise Refused(
                "A search needs an aim: traps, treasure or secrets.",
                code="ambiguous",
                typing='Or say "search with luck".',
                remedies=[way.order for way in self.of_room()],
            )
        thing, title = thing_meant(ctx, order.target) if order.target else ("", "")
        fitting = self._skills()[aim]
        used = find(order.skill, {name: name for name in (*self.traps, *self.treasure, *self.secrets)})
        if used and used not in fitting:
            raise Refused(
                f"{used.title()} does not find {aim}. Use {listing(map(str.title, fitting), 'or')}, or Luck.",
                code="not_in_rules",
            )
        check = Skill(fitting)
        who = choose(ctx, order.who, check.rating, lambda one: too_dark(ctx, one))
        ctx.spend(who)
        ctx.emit(Searched(who.who, area=SearchArea("thing", title) if title else None, aim=aim))
        passed = check.attempt(ctx, who, CheckRequest("search", "search.skill", skill=order.skill))
        conclude(ctx, findable(ctx, KINDS[aim]), KINDS[aim], passed=passed, searched=thing)

    def of_room(self) -> Iterable[WayToSearch]:
        for aim, skills in self._skills().items():
            yield WayToSearch(Search(aim), f"Find {aim}", Skill(skills))
        yield WayToSearch(Search(skill="luck"), "Trust to Luck", _LUCK)

    def thorough(self) -> tuple[Search, ...]:
        return tuple(Search(aim) for aim in self._skills())

    def of_things(self) -> Check:
        return Skill(self.traps)

    def of_walls(self) -> tuple[Check, bool]:
        return Skill(self.secrets), False

    def _skills(self) -> dict[Aim, tuple[str, ...]]:
        return {"traps": self.traps, "treasure": self.treasure, "secrets": self.secrets}

    def _by_luck(self, ctx: Context, order: Search) -> None:
        who = choose(ctx, order.who, _LUCK.rating, lambda one: too_dark(ctx, one))
        ctx.spend(who)
        ctx.emit(Searched(who.who, manner="luck"))
        passed = _LUCK.attempt(ctx, who, CheckRequest("luck", "search.luck"))
        ctx.verdict("found", passed)
        there = findable(ctx, KINDS[""])
        if not (passed and not there and self._lucky_find(ctx, who)):
            conclude(ctx, there, KINDS[""], passed=passed)

    def _lucky_find(self, ctx: Context, who: Character) -> bool:
        room = ctx.state.site.room
        if not self.lucky_find or (self.once_a_room and ctx.marked(_LUCKY_FIND, room)):
            return False
        if not (ctx.charted or ctx.solo) and ctx.ask("Is there anything hidden here to find?"):
            return False
        ctx.mark(_LUCKY_FIND, room)
        roll_fortune(ctx, self.lucky_find, RollReason("table", "search.lucky-find"), who, LuckyFind)
        return True

    def needs(self) -> tuple[str, ...]:
        return ("skill", "luck")

    def tables_called(self) -> tuple[str, ...]:
        return (self.lucky_find,) if self.lucky_find else ()

    def explain(self) -> RuleTexts:
        yield "search.skill", "A search takes a turn and one aim. Any other skill needs the referee's leave."
        for aim, skills in self._skills().items():
            yield "search.skill", f"For {aim}: {Skill(skills)}."
        yield "search.luck", "A character may Test their Luck instead, and search for all three at once."
        if self.lucky_find:
            yield "search.lucky-find", "A lucky search of a room with nothing to find earns a roll on Lucky Find."
        if self.lucky_find and self.once_a_room:
            yield "search.lucky-find", "A room gives only one."

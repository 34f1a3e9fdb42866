"""Searching with no roll: every hidden thing shows a tell, and a turn spent on the tell reveals it."""

from typing import Annotated

from tenfoot.errors import Refused
from tenfoot.model.atlas import side_title
from tenfoot.model.dungeon import WALLS
from tenfoot.model.events.notices.exploring import TellExamined, TellIfThere, TellPointsTo, TellsAreFree
from tenfoot.model.events.places import SearchArea, Searched, TellNoticed
from tenfoot.model.fields import InSix, Text, about
from tenfoot.model.orders import Examine, Search
from tenfoot.procedures.core.actors import choose
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.settings import RuleTexts, ruling
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.referee import solo
from tenfoot.procedures.search.base import Searching
from tenfoot.procedures.search.hidden import (
    KINDS,
    TELL_SEEN,
    Hidden,
    find_nothing,
    hidden_here,
    recall_trap,
    reveal,
    thing_meant,
    too_dark,
    unfound_here,
)
from tenfoot.words import sentence

_LONGEST_NAME = 3
"""Words. More than this is a tell being quoted, which would not read as a thing."""


class Tells(Searching, frozen=True, tag="tells"):
    """No roll: hidden things give tells, and examining a tell reveals the thing."""

    careless: Annotated[InSix, ruling("The chance in 6 that a rushing or careless party sees each tell.")] = 2
    trap_tell: Annotated[Text, about("The tell of a trap that has none.")] = "The dust here lies oddly."
    door_tell: Annotated[Text, about("The tell of a secret door that has none.")] = "Part of a wall rings hollow."
    treasure_tell: Annotated[Text, about("The tell of hidden treasure that has none.")] = (
        "Something here has been moved and put back."
    )

    def notice(self, ctx: Context, *, arriving: bool, hurried: bool = False) -> bool:
        careful = not hurried and ctx.state.party.pace in ("normal", "careful")
        if not ctx.charted and arriving and ctx.state.site.came_by:
            if careful:
                ctx.hint(TellsAreFree(), "tells")
            else:
                seen = ctx.under("d6", self.careless, RollReason("tell", "tells.rushing", secret=True))
                ctx.verdict("tell", seen)
                ctx.tell_referee(TellIfThere(seen))
        if not (careful or arriving):
            return False
        noticed = False
        for thing in self._untold(ctx):
            if careful or ctx.under("d6", self.careless, RollReason("tell", "tells.rushing", True, thing.id)):
                self._show(ctx, thing)
                noticed = True
        return noticed

    def search(self, ctx: Context, order: Search) -> None:
        who = choose(ctx, order.who, objection=lambda one: too_dark(ctx, one))
        ctx.spend(who)
        looked_at = order.target or (side_title(order.wall) if order.wall else "room")
        looked_at = "spot" if len(looked_at.split()) > _LONGEST_NAME else looked_at
        ctx.emit(Searched(who.who, area=SearchArea("thing", f"the {looked_at.removeprefix('the ')}"), manner="closely"))
        for thing in self._untold(ctx):
            self._show(ctx, thing)
        kinds = KINDS["secrets" if order.wall else order.aim]
        there = [thing for thing in hidden_here(ctx) if thing.kind in kinds]
        there = [
            t for t in there if not (order.wall and t.way) or t.way.passage.side_from(ctx.state.site.room) == order.wall
        ]
        words = set(order.target.lower().split()) - {"the", "a", "of", "on", "in", "room", "tell"}

        def likeness(thing: Hidden) -> int:
            find = thing.find
            wall = "wall" if thing.way and find.where in WALLS else ""
            known_by = " ".join((self._tell(thing), find.name, find.on_title, find.where, wall, *find.looks)).lower()
            return sum(word in known_by for word in words)

        ctx.verdict("found", True)
        named = _things_named(ctx, order)
        if guards := [thing for thing in hidden_here(ctx) if thing.trap and thing.trap.guards in named]:
            reveal(ctx, guards[0])
        elif there and (not words or any(map(likeness, there))):
            reveal(ctx, max(there, key=likeness))
        elif any(recall_trap(ctx, thing) for thing in named):
            return
        elif ctx.charted:
            find_nothing(ctx)
        else:
            ctx.tell_referee(TellExamined())

    def examine(self, ctx: Context, order: Examine) -> None:
        solo.study(ctx, order.target)  # The thing may be a tell as well, so the search goes on.
        self.search(ctx, order)

    def thorough(self) -> tuple[Search, ...]:
        return ()

    def leads(self, now: Situation) -> list[str]:
        untold = self._untold(now)
        return list(dict.fromkeys(self._tell(thing) for thing in hidden_here(now) if thing not in untold))

    def _untold(self, now: Situation) -> list[Hidden]:
        untold = [key for key in unfound_here(now) if not now.marked(TELL_SEEN, now.state.site.room, key)]
        return [thing for thing in hidden_here(now) if thing.id in untold] if untold else []

    def _tell(self, thing: Hidden) -> str:
        stock = {"trap": self.trap_tell, "door": self.door_tell, "item": self.treasure_tell}
        return sentence(thing.tell or stock[thing.kind])

    def _show(self, ctx: Context, thing: Hidden) -> None:
        ctx.emit(TellNoticed(TELL_SEEN.key(ctx.state, (ctx.state.site.room, thing.id)), words=self._tell(thing)))
        ctx.tell_referee(TellPointsTo(thing.kind, thing.name))
        ctx.interrupt("tell")

    def explain(self) -> RuleTexts:
        yield (
            "tells.careful",
            "A careful party sees a tell for every hidden thing, with no roll, and stops at it once.",
        )
        yield "tells.examine", "A turn spent examining a tell reveals what it points to."
        yield "tells.rushing", f"A rushing or careless party sees each tell on {self.careless}-in-6."


def _things_named(ctx: Context, order: Search) -> list[str]:
    """The ids of the thing or door that is searched, or of the doors in the wall that is."""
    state = ctx.state
    if order.wall or order.target.lower() == "door":
        ways = (way.passage for way in ctx.atlas.known_exits(state, state.site.room))
        return [way.id for way in ways if order.wall in ("", way.side_from(state.site.room))]
    try:
        return [thing_meant(ctx, order.target)[0]] if order.target else []
    except Refused:  # The words may be those of a tell.
        return []

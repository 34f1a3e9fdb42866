"""Solo play: the rolls that stand in for a referee's judgement."""

from typing import Annotated

from tenfoot.errors import Refused
from tenfoot.model.dungeon import Dungeon, Item
from tenfoot.model.events.notices.table import OracleAnswered, Said
from tenfoot.model.events.table import SoloSet
from tenfoot.model.fields import InSix, Positive
from tenfoot.model.marks import Mark
from tenfoot.model.orders import Ask, Likelihood, SetSolo
from tenfoot.model.state import Encounter, MonsterGroup
from tenfoot.model.state.site import group_key
from tenfoot.procedures.core.checks import Chance, Check
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.settings import RuleTexts, Settings, ruling
from tenfoot.procedures.core.situation import Situation
from tenfoot.words import capital, count, find, sentence

_HEARD_OUT = Mark("heard out", known_to="referee")
_WANTS_KNOWN = Mark("wants known", known_to="party", scope="encounter")


class Solo(Settings, frozen=True):
    even: Annotated[InSix, ruling("The chance in 6 that a question gets a yes.")] = 3
    likely: Annotated[InSix, ruling("The chance in 6 of a yes for a likely thing.")] = 5
    unlikely: Annotated[InSix, ruling("The chance in 6 of a yes for an unlikely thing.")] = 1
    hide: Annotated[Check, ruling("The roll to hide the party in solo play.")] = Chance(4)
    judged: Annotated[Check, ruling("The roll that stands in for the referee's judgement in solo play.")] = Chance(3)
    amateur: Annotated[Check, ruling("The roll to disarm a trap in solo play, when nobody has the skill.")] = Chance(1)
    patience: Annotated[Positive, ruling("The tries at talking in one encounter, in solo play.")] = 2

    def chance(self, likelihood: Likelihood) -> int:
        return {"even": self.even, "likely": self.likely, "unlikely": self.unlikely}[likelihood]

    def oracle(self, ctx: Context, question: str, likelihood: Likelihood = "even") -> bool:
        yes = ctx.under("d6", self.chance(likelihood), RollReason("ask", "solo.ask"))
        ctx.announce(OracleAnswered(question, yes))
        return yes

    def explain(self) -> RuleTexts:
        leaning = f"{self.likely}-in-6 if it is likely, and {self.unlikely}-in-6 if it is unlikely"
        yield "solo.ask", f"A question gets a yes on {self.even}-in-6: {leaning}."
        yield "solo.hide", f"In solo play, hiding the party takes {self.hide}."
        yield "solo.talk", f"In solo play, monsters hear no more after {count(self.patience, 'failed talk')}."
        yield "solo.talk", "Those who are friendly or open to talk part in peace with no roll, until a blow is struck."
        yield "solo.judged", f"In solo play, what a referee would judge is {self.judged}."
        yield "solo.disarm", f"In solo play, a party with no skill at traps disarms one on {self.amateur}."
        yield "solo.told", "In solo play, draughts and happenings are told, and a missing table is the stock one."


def ask(ctx: Context, order: Ask) -> None:
    question = order.question.rstrip("?.! ")
    if question.lower() in ("", "likely", "unlikely"):
        raise Refused(
            "Ask a question.", code="not_understood", typing='For example, "ask likely is the water safe to drink".'
        )
    ctx.rules.solo.oracle(ctx, f"{capital(question)}?", order.likelihood)


def study(ctx: Context, typed: str) -> bool:
    """With no referee to rule on a curio, a close look tells what it does. Says whether this was one."""
    state, room = ctx.state, ctx.room
    if not (state.table.solo and ctx.rules.light.shows(state, room)):
        return False
    item = find(typed, {item.name: item for item in ctx.atlas.items_in_sight(state, room).values()})
    return item is not None and tell_lore(ctx, item)


def tell_lore(ctx: Context, item: Item) -> bool:
    if told := bool(ctx.solo and item.lore):
        ctx.announce(Said(sentence(item.lore)))
    return told


def hear_out(ctx: Context, group: MonsterGroup) -> None:
    """The first words with a room's occupants bring out what they want."""
    occupants = ctx.atlas.written(ctx.state, group) if ctx.solo else None
    if not (occupants and occupants.wants):
        return
    if ctx.first_time(_HEARD_OUT, group_key(group.home, group.nth)):
        ctx.announce(Said(sentence(occupants.wants)))
    ctx.mark(_WANTS_KNOWN, to=1)


def may_agree(now: Situation, encounter: Encounter) -> bool:
    """Whether the party has heard what they want, and no blow has been struck. The player judges if it is met."""
    return bool(now.solo and now.marked(_WANTS_KNOWN)) and not encounter.round


def set_solo(ctx: Context, order: SetSolo) -> None:
    if order.on:
        must_need_no_referee(ctx.atlas.dungeon)
    ctx.emit(SoloSet(order.on))


def must_need_no_referee(dungeon: Dungeon) -> None:
    if not dungeon.rooms:
        raise Refused(
            "Solo play needs a dungeon, since there is no referee to say what is in each room.", code="needs_map"
        )
    if dungeon.partial:
        raise Refused(
            "This adventure needs a referee, since its book has more than is entered. "
            "Enter its exits in the editor, and mark it complete there.",
            code="needs_map",
        )

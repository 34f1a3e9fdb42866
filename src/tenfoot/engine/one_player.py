"""What the player of one character may do. An order that is not listed here is refused them."""

from msgspec.structs import replace

from tenfoot.dice.sources import Question
from tenfoot.engine.language.controls import Query, Reply
from tenfoot.engine.language.in_play import TypedAttempt, TypedGift, TypedWhisper
from tenfoot.engine.language.lines import Line
from tenfoot.errors import Refused
from tenfoot.model import orders as o
from tenfoot.model.orders import Order
from tenfoot.model.viewer import Viewer
from tenfoot.procedures.core.actors import EVERYONE, member, must_play
from tenfoot.procedures.core.context import Context

_EVEN_WHEN_DEAD: frozenset[type[Order]] = frozenset((o.Note, o.AmendNote, o.RollDice))
AT_ONCE: frozenset[type[Order]] = _EVEN_WHEN_DEAD | {
    o.Attempt, TypedAttempt, o.Carry, o.Give, o.GiveCoins, TypedGift, o.Drop, o.DropCoins,
    o.Buy, o.Spend, o.Pool, o.Fetch, o.SetKit, o.Resupply, o.Improve,
}  # fmt: skip
"""These take no time and cost only the character, so they need no word from the referee."""
DECLARED: frozenset[type[Order]] = frozenset((
    o.Wait, o.Eat, o.Tend, o.Search, o.Examine, o.Disarm, o.Spring, o.PayCost, o.Take, o.Use, o.Listen, o.Inspect,
    o.OpenDoor, o.CloseDoor, o.SpikeDoor, o.UnlockDoor, o.PickLock, o.ForceDoor, o.BreakLock, o.BashDoor,
    o.Kindle, o.Douse, o.Cast, o.Talk, o.Fight, o.Withdraw, o.TurnUndead, o.Act,
))  # fmt: skip
"""These bear on the whole party, so at a seat they are declared, and the referee plays them."""


def as_their_own(ctx: Context, order: Order) -> Order:
    """A player who has one character acts as that character, and never for the whole party."""
    if order.referee_only:
        raise Refused("Only the referee can do that.", code="referee_only")
    if not (type(order) in AT_ONCE or type(order) in DECLARED) or order.who.lower() in EVERYONE:
        raise Refused("That is for the whole party to decide. Tell the referee.", code="not_yours")
    who = member(ctx, order.who) if order.who else ctx.state.by_id(ctx.viewer.character or 0)
    if who is None:
        raise Refused("Your character is no longer in the party.", code="not_yours")
    must_play(ctx, who)
    if who.dead and type(order) not in _EVEN_WHEN_DEAD:
        raise Refused(f"{who.name} is dead.", code="cannot_act")
    if isinstance(order, o.Attempt) and (order.edge or order.difficulty or order.advantage != "neither"):
        raise Refused("Only the referee can make a test easier or harder.", code="referee_only")
    return replace(order, who=who.name)


def must_be_theirs(question: Question, viewer: Viewer) -> None:
    if not viewer.plays(question.character):
        raise Refused(f"That is for {question.player}'s player, or the referee.", code="not_yours")


def must_need_no_referee(line: Line, viewer: Viewer) -> None:
    """Refuse what cannot be said from the players' link: a seat, or the screen that they share."""
    for order in line.orders:
        if isinstance(order, Reply | Query):
            continue
        if viewer.character is None:
            raise Refused(
                "Tell the referee what your character does. This screen takes only answers and rolls.",
                code="referee_only",
            )
        if type(order) in DECLARED:
            raise Refused("Declare that, and the referee will play it with the turn.", code="referee_only")


def is_private(line: Line, viewer: Viewer) -> bool:
    """Whether it is only words between the referee and one player, which nobody else may be able to notice."""
    if line.orders[0].when != "always":  # As for most lines.
        return False
    match line.orders:
        case [o.Note()]:
            return viewer.character is not None
        case [o.Tell(to=name)]:
            return bool(name)
        case [o.AmendNote() | TypedWhisper()]:
            return True
    return False

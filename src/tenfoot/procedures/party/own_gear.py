"""A player keeps the count of their own character's gear, as they would on paper."""

from tenfoot.errors import Refused
from tenfoot.model.amounts import item_from
from tenfoot.model.coins import COPPERS
from tenfoot.model.orders import Carry
from tenfoot.model.party import gear_name
from tenfoot.procedures.core.actors import member
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.party.treasure import change_gear
from tenfoot.words import count

MAX_KINDS = 100
MAX_NAME = 100


def carry(ctx: Context, order: Carry) -> None:
    if not (ctx.referee or ctx.viewer.character):
        raise Refused("Only the referee, or a character's own player, can do that.", code="referee_only")
    if not order.who:
        raise Refused("That needs a character.", code="not_understood", typing='For example, "Ada: carry 3 torches".')
    who = member(ctx, order.who)
    gear = order.gear if order.gear in who.gear else gear_name(order.gear)
    if order.number == (held := who.gear.get(gear, 0)):
        raise Refused(f"{who.name} has {count(held, gear)} already.", code="already_so")
    if not held:
        _must_be_new_gear(gear, len(who.gear))
    change_gear(ctx, who, gear, order.number - held)


def _must_be_new_gear(gear: str, kinds_held: int) -> None:
    if not 0 < len(gear) <= MAX_NAME or kinds_held >= MAX_KINDS:
        raise Refused(
            f"A sheet holds {MAX_KINDS} kinds of gear, each with a name of 1 to {MAX_NAME} characters.",
            code="out_of_range",
        )
    if gear in COPPERS or item_from(gear).value or item_from(f"2 {gear}").coins:
        raise Refused("Money and treasure are not gear. The referee hands those out.", code="referee_only")

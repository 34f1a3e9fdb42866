"""An offer's cost, roll and actor. They come from a rehearsal, so no button has a rule of its own to get wrong."""

import re
from collections.abc import Hashable
from fractions import Fraction

from msgspec.structs import replace

from tenfoot.dice.notation import parse
from tenfoot.engine.odds.player_state import as_known
from tenfoot.engine.odds.position import Position
from tenfoot.engine.rehearsal import PlannedRoll, Rehearsal, rehearse
from tenfoot.errors import Refused
from tenfoot.model import orders as o
from tenfoot.model.coins import sum_in_words
from tenfoot.model.dungeon import OUTSIDE
from tenfoot.model.orders import Order
from tenfoot.procedures.core.actors import EVERYONE
from tenfoot.procedures.core.costs import cost_in_words
from tenfoot.procedures.core.situation import Situation
from tenfoot.views.entries import words_of
from tenfoot.views.offers.offer import Offer
from tenfoot.views.offers.remedies import offers_for, remedies_for
from tenfoot.views.phrasing import duration
from tenfoot.words import count, listing

_NOT_REHEARSED = (o.Correction, o.Fight, o.Enlist, o.SetPace, o.SetStealth, o.Kindle, o.Douse)
"""They take no time, and have no roll or actor to show."""
_SHARES = {
    Fraction(1, 4): "a quarter of a turn", Fraction(1, 3): "a third of a turn", Fraction(1, 2): "half a turn",
    Fraction(2, 3): "two thirds of a turn", Fraction(3, 4): "three quarters of a turn",
}  # fmt: skip
_ROLLS_FOR = {"stuck": "stuck on {}", "bait": "{} to stop them", "trigger": "trap fires on {}"}


class Rehearser:
    """Rehearses orders as one viewer knows things to stand, so that no figure depends on a secret."""

    def __init__(self, now: Situation) -> None:
        self._now = now
        self._positions: dict[Hashable, Position] = {}

    def with_figures(self, offer: Offer) -> Offer:
        # With no undead known to be there, a turning has nothing to be rehearsed on.
        if isinstance(offer.order, _NOT_REHEARSED) or (isinstance(offer.order, o.TurnUndead) and not offer.likely):
            return offer
        try:
            found = rehearse(self._position(offer.order), offer.order)
        except Refused as refusal:
            # Players may know too little for it to begin, as of whether a key fits.
            return replace(offer, why_not=refusal.reason) if self._now.referee else offer
        offer = replace(offer, cost=offer.cost or self._cost(offer, found))
        if offer.is_personal or offer.order.who:
            offer = replace(offer, actor="" if offer.order.who in EVERYONE else found.actor)
        if offer.is_move or offer.group in ("outside", "town", "spell"):
            return offer  # Any roll is for a door or an encounter on the way, or for what a spell does.
        if found.futile and not found.roll:
            remedies = remedies_for(self._now, found.futile)
            return replace(offer, why_not=words_of(found.futile), remedies=remedies)
        if found.roll and not found.roll.can_succeed:
            return self._hopeless(offer)
        roll = roll_words(found.roll) if found.roll else "the table decides" if found.asks else offer.roll
        return replace(offer, roll=roll)

    def _position(self, order: Order) -> Position:
        now = self._now
        if now.referee:
            return Position(now.state, now.atlas, now.rules)
        # What a player's state holds depends only on the kind of order, and on whether it is a long walk.
        kind = (type(order), order == o.Go("out"))
        if kind not in self._positions:
            self._positions[kind] = as_known(now, [order], None)
        return self._positions[kind]

    def _cost(self, offer: Offer, found: Rehearsal) -> str:
        now, (fewest, most) = self._now, found.turns
        if found.caught:  # Players only suppose so, since they cannot know the monsters' speed.
            return ""
        if found.goes_further:
            return f"over {count(fewest, 'turn')}" if fewest else "a long way"
        if isinstance(offer.order, o.Act):
            return ", ".join([_time(found.time), *now.rules.actions[offer.order.action].outlay])
        if outlay := self._outlay(found):
            return f"{duration(found.minutes)}, {outlay}" if found.minutes else outlay
        if offer.group in ("outside", "town"):
            return duration(found.minutes)
        if offer.is_move and found.held and not found.feet:
            return "only tries it"
        counts_feet = offer.is_move and now.rules.movement.speed(now) is not None
        if offer.is_move and offer.subject and not self._length_known(offer.subject):
            return "new ground" if counts_feet else f"up to {_time(found.time)}"
        if counts_feet and found.feet:
            feet = f"{found.feet} ft{' (a guess)' if found.guessed else ''}"
            return feet + (f", {'up to ' if fewest < most else ''}{count(most, 'turn')}" if most else "")
        if isinstance(offer.order, o.BashDoor) and (each := cost_in_words(now.rules.doors.bash_costs, {})):
            return f"{_time(found.time)}, {listing(each)} a turn"
        return f"up to {_time(found.time)}" if fewest < most else _time(found.time)

    def _outlay(self, found: Rehearsal) -> str:
        costs = [sum_in_words(found.coppers, self._now.rules.town.coin)] if found.coppers else []
        costs += [count(found.provisions, "provision")] if found.provisions else []
        return ", ".join([*costs, "short of money"] if found.short else costs)

    def _length_known(self, exit_name: str) -> bool:
        now = self._now
        way = next(way for way in now.atlas.exits(now.state, now.state.site.room) if way.name == exit_name)
        return now.knowledge.length_known(way.passage) or OUTSIDE in (way.passage.start, way.passage.end)

    def _hopeless(self, offer: Offer) -> Offer:
        now = self._now
        if now.rules.light.lit(now.state):
            return replace(offer, why_not="The roll cannot succeed.")
        return replace(offer, why_not="It cannot succeed in the dark.", remedies=offers_for(now, [o.Kindle()]))


def roll_words(roll: PlannedRoll) -> str:
    has_target = roll.at_least is not None or roll.at_most is not None
    if has_target and (twice := re.fullmatch("2(d[0-9]+)k([hl])1", roll.dice)):
        better = (twice[2] == "h") == (roll.at_least is not None)
        return f"{roll_words(replace(roll, dice=twice[1]))}, {'advantage' if better else 'disadvantage'}"
    sides = parse(roll.dice).one_die
    if roll.opposed:
        return f"{roll.dice}, opposed"
    if roll.at_least is not None:
        return f"{roll.dice} ≥ {roll.at_least}"
    if roll.at_most is None:
        return f"{roll.dice} {'for how many' if roll.purpose == 'amount' else roll.purpose}"
    if sides == 100:
        return f"{min(roll.at_most, 100)}%"
    chance = f"{min(roll.at_most, sides)}-in-{sides}" if 0 < sides < 20 else f"{roll.dice} ≤ {roll.at_most}"
    return _ROLLS_FOR.get(roll.purpose, "{}").format(chance)


def _time(turns: Fraction) -> str:
    if turns.denominator == 1:
        return count(int(turns), "turn") if turns else "no turn"
    if turns > 1:
        return f"over {count(int(turns), 'turn')}"
    return _SHARES.get(turns) or f"{turns} of a turn"

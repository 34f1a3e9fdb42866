"""What players mean to do with the turn. Nothing happens until the referee plays their declarations as one line."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tenfoot.engine.game import Game
from tenfoot.engine.language.lines import Line
from tenfoot.engine.language.sent import read_sent
from tenfoot.engine.one_player import DECLARED
from tenfoot.errors import Refused
from tenfoot.model import orders as o
from tenfoot.model.orders import Order
from tenfoot.model.party import Character
from tenfoot.model.state import State
from tenfoot.model.viewer import REFEREE
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.fights.base import plays_rounds
from tenfoot.views.offers import Offer, offers_of
from tenfoot.views.offers.dry_run import refusal_of
from tenfoot.views.view import View
from tenfoot.words import harmless

MAX_WORDS = 200
"""The characters in a declaration in a player's own words."""


class Occasion(Struct, frozen=True):
    """When and where something was declared."""

    turn: int
    place: tuple[str, str]
    """The ids of the dungeon and the room."""
    round: int | None
    """None with no encounter."""

    @classmethod
    def of(cls, state: State) -> "Occasion":
        return cls(state.turn, (state.site_id, state.site.room), state.encounter.round if state.encounter else None)


class Declaration(Struct, frozen=True):
    label: str
    occasion: Occasion
    order: str = ""
    """An offer's order, as JSON. With none, the label is the player's own words."""


class Task(NamedTuple):
    """A declaration as it now stands."""

    who: Character
    label: str
    order: Order
    why_not: str
    """Why it cannot be played, if it cannot."""


def can_declare(now: Situation) -> bool:
    who = now.state.by_id(now.viewer.character or 0)
    return bool(who and who.able and _takes_turns(now.state))


def _takes_turns(state: State) -> bool:
    """Outside the dungeon, only an encounter does."""
    return bool(state.encounter) or not state.party.outside


def declarable(now: Situation, view: View) -> list[Offer]:
    """What one character's player could declare, each with the figures that it has for that character."""
    offers = offers_of(now, view) if can_declare(now) else []
    own = (offer for offer in offers if _is_one_characters(offer.order) and not offer.why_not)
    named = (replace(offer, label="Keep watch") if offer.order == o.Wait() else offer for offer in own)
    return list({offer.order: offer for offer in named}.values())


def _is_one_characters(order: Order) -> bool:
    """Fighting on, or with Luck, would choose for the others too."""
    return type(order) in DECLARED and (order == o.Fight() or not isinstance(order, o.Fight))


def title_of_task(offer: Offer) -> str:
    subject = {"wall": f"{offer.about} wall", "door": "a new door"}.get(offer.group, offer.about)
    return f"{offer.label}: {subject}" if subject else offer.label


def declaration_of(now: Situation, view: View, *, line: str, words: str) -> Declaration:
    """From the line of an offer, or else a player's own words.

    It is played on the referee's authority, so no other line will do: "take 500 gp" would then be taken as read.
    """
    if not can_declare(now):
        raise Refused("Your character cannot take a turn just now.", code="cannot_act")
    if line:
        offer = next((offer for offer in declarable(now, view) if offer.line == line), None)
        if offer is None:
            raise Refused("That is not on offer just now. Put it in your own words.", code="unavailable")
        return Declaration(title_of_task(offer), Occasion.of(now.state), msgspec.json.encode(offer.order).decode())
    if not 0 < len(words := harmless(" ".join(words.split()))) <= MAX_WORDS:
        raise Refused(f"Write what your character does, in up to {MAX_WORDS} characters.", code="out_of_range")
    return Declaration(words, Occasion.of(now.state))


def task_of(now: Situation, who: Character, declared: Declaration) -> Task | None:
    """None once it is too old to be worth showing."""
    stale = _why_stale(now, declared.occasion)
    if not _takes_turns(now.state) or (stale and abs(now.state.turn - declared.occasion.turn) > 1):
        return None
    order = _order_of(declared, who)
    return Task(who, declared.label, order, stale or _why_refused(now, who, order))


def _why_stale(now: Situation, then: Occasion) -> str:
    present = Occasion.of(now.state)
    if present.place != then.place:
        return "The party has moved since."
    if (present.round is None) != (then.round is None):
        return "An encounter has begun since." if then.round is None else "That encounter is over."
    if present.round != then.round:
        return "That was for another round."
    # Where the party does one thing a turn, a declaration waits for a turn of its own.
    return "That was for another turn." if present.turn != then.turn and now.rules.turn.together else ""


def _why_refused(now: Situation, who: Character, order: Order) -> str:
    if not who.able:
        return f"{who.name} is {who.status} and cannot act."
    refusal = None if isinstance(order, o.Tell) or now.state.table.pending else refusal_of(now, order)
    return refusal.reason if refusal else ""


def _order_of(declared: Declaration, who: Character) -> Order:
    if declared.order:
        return replace(read_sent([msgspec.json.decode(declared.order)]).orders[0], who=who.name)
    if declared.occasion.round is None:
        return o.Wait(doing=declared.label, who=who.name)
    # An encounter has no turn to spend, so the words go into the story for the referee to rule on.
    return o.Tell(f"{who.name} tries this: {declared.label}")


def makes_a_round(now: Situation, tasks: Sequence[Task]) -> bool:
    """Monsters that are attacking have their round whatever is declared. Others have none until someone fights."""
    if any(isinstance(task.order, o.Fight) and not task.why_not for task in tasks):
        return True
    return bool(now.state.encounter and now.state.encounter.temper == "attacks" and plays_rounds(now))


def line_of_tasks(tasks: Sequence[Task], *more: Order) -> Line:
    """However many of them fight, it is one round."""
    orders = (o.Fight() if isinstance(task.order, o.Fight) else task.order for task in tasks)
    return read_sent(msgspec.json.decode(msgspec.json.encode(list(dict.fromkeys((*orders, *more))))))


def line_of_everyone(game: Game, tasks: Sequence[Task]) -> Line:
    """With the round that they make, unless they end the encounter before it."""
    if makes_a_round(game.situation(REFEREE), tasks):
        with suppress(Refused):
            game.try_out(line := line_of_tasks([_in_a_round(task) for task in tasks], o.Fight()))
            return line
    return line_of_tasks(tasks)


def _in_a_round(task: Task) -> Task:
    """A player's own words then take the place of their character's attack."""
    return task._replace(order=replace(task.order, done_by=task.who.name)) if isinstance(task.order, o.Tell) else task


def sifted(game: Game, tasks: Sequence[Task]) -> list[Task]:
    """The same tasks, with a reason against each that an earlier one would spoil, as by taking the same thing."""
    settled: list[Task] = []
    for task in sorted(tasks, key=lambda task: task.order.last):
        try:
            if not task.why_not:
                game.try_out(line_of_tasks([*(one for one in settled if not one.why_not), task]))
        except Refused as refusal:
            settled.append(task._replace(why_not=refusal.reason))
        else:
            settled.append(task)
    return settled
